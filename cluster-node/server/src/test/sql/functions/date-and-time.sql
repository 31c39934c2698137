create table t (id int, d date, ts timestamp_ntz);

insert into t values (1, '2024-01-31', '2024-01-31 13:05:09.123456789'), (2, '1969-12-28', '1969-12-31 23:59:59.5'), (3, '9999-01-01', '0001-03-01 00:00:00');

select year(d), quarter(d), month(d), day(d), dayofyear(d), dayofweek(d), dayofweekiso(d), week(d), weekiso(d), yearofweek(d), yearofweekiso(d),
  dayname(d), monthname(d)
from t order by id;
----
2024 | 1 | 1 | 31 | 31 | 3 | 3 | 5 | 5 | 2024 | 2024 | Wed | Jan
1969 | 4 | 12 | 28 | 362 | 0 | 7 | 52 | 52 | 1969 | 1969 | Sun | Dec
9999 | 1 | 1 | 1 | 1 | 5 | 5 | 53 | 53 | 9998 | 9998 | Fri | Jan

select hour(ts), minute(ts), second(ts), date_part(ns, ts), extract(epoch from ts), date_part('epoch_millisecond', ts), extract(year from ts) from t order by id;
----
13 | 5 | 9 | 123456789 | 1706706309 | 1706706309123 | 2024
23 | 59 | 59 | 500000000 | -1 | -500 | 1969
0 | 0 | 0 | 0 | -62130499200 | -62130499200000 | 1

select date_trunc(year, d), date_trunc('quarter', d), trunc(d, 'week'), date_trunc(hour, d), date_trunc(mm, ts), date_trunc(minute, ts),
  last_day(d), last_day(d, year), last_day(d, 'week')
from t where id < 3 order by id;
----
2024-01-01 | 2024-01-01 | 2024-01-29 | 2024-01-31 | 2024-01-01 00:00:00 | 2024-01-31 13:05:00 | 2024-01-31 | 2024-12-31 | 2024-02-04
1969-01-01 | 1969-10-01 | 1969-12-22 | 1969-12-28 | 1969-12-01 00:00:00 | 1969-12-31 23:59:00 | 1969-12-31 | 1969-12-31 | 1969-12-28

select dateadd(month, 1, d), dateadd(week, -1, d), dateadd(hour, 25, d), timestampadd(year, 1, ts), timeadd(ms, 500, ts), d + 1, 1 + d, d - 31,
  d - '1970-01-01'::date, d + interval '1 month, 1 day', ts - interval '90' day
from t where id < 3 order by id;
----
2024-02-29 | 2024-01-24 | 2024-02-01 01:00:00 | 2025-01-31 13:05:09.123456789 | 2024-01-31 13:05:09.623456789 | 2024-02-01 | 2024-02-01 | 2023-12-31 | 19753 | 2024-03-01 | 2023-11-02 13:05:09.123456789
1970-01-28 | 1969-12-21 | 1969-12-29 01:00:00 | 1970-12-31 23:59:59.5 | 1970-01-01 00:00:00 | 1969-12-29 | 1969-12-29 | 1969-11-27 | -4 | 1970-01-29 | 1969-10-02 23:59:59.5

select add_months('2016-02-29'::date, 1), dateadd(month, 1, '2016-02-29'::date), dateadd(day, 1, '2016-02-29'), dateadd(hour, 3, '22:30'::time),
  next_day('2024-01-31'::date, 'Wednesday'), previous_day('2024-01-31'::date, 'fr'), months_between('2019-03-31'::date, '2019-02-28'::date),
  months_between('2019-03-01 02:00'::timestamp, '2019-02-15 01:00'::timestamp);
----
2016-03-31 | 2016-03-29 | 2016-03-01 00:00:00 | 01:30:00 | 2024-02-07 | 2024-01-26 | 1.000000 | 0.549731

-- Differences count the boundaries that are crossed.
select datediff(year, ts, '1970-01-01'), datediff(quarter, ts, '1970-04-01'), datediff(week, d, ts), timestampdiff(second, ts, '1970-01-01'),
  datediff(ms, ts, '1970-01-01'), datediff(day, ts, d), timediff(hour, '01:59'::time, '02:00'::time)
from t where id = 2;
----
1 | 2 | 1 | 1 | 500 | -3 | 1

select time_slice('2019-02-28'::date, 4, 'MONTH'), time_slice('2019-02-28'::date, 4, 'MONTH', 'END'), time_slice('2018-08-01'::date, 2, 'WEEK'),
  time_slice('2019-02-28 12:34:56'::timestamp, 8, 'HOUR'), time_slice('1960-06-01'::date, 15, 'year');
----
2019-01-01 | 2019-05-01 | 2018-07-23 | 2019-02-28 08:00:00 | 1955-01-01

select date_from_parts(2010, 1, 100), date_from_parts(2004, 0, 0), time_from_parts(0, 100, 0, 5), time_from_parts(25, 0, -1), timestamp_from_parts(2013, 4, 5, 12, 0, -3600),
  timestamp_ntz_from_parts('2013-04-05'::date, '12:00'::time), timestamp_ltz_from_parts(2013, 4, 5, 12, 0, 0), timestamp_tz_from_parts(2013, 4, 5, 12, 0, 0, 0, 'America/Los_Angeles');
----
2010-04-10 | 2003-11-30 | 01:40:00.000000005 | 00:59:59 | 2013-04-05 11:00:00 | 2013-04-05 12:00:00 | 2013-04-05 12:00:00 +0000 | 2013-04-05 12:00:00 -0700

select current_date() = current_timestamp()::date, sysdate() = getdate()::timestamp_ntz, current_time(0) = localtimestamp::time(0), year(current_date) > 2020;
----
true | true | true | true

select dateadd(year, 1e15, d) from t;
---- error out of range

select dateadd(fortnight, 1, d) from t;
---- error is not a valid date/time component

select year('10:00'::time);
---- error is not a valid date/time component

select d + interval '1.5 days' from t;
---- error whole amounts

select ts + 1 from t;
---- error 1044

alter session set week_start = 3;

select dayofweek(d), week(d), yearofweek(d), date_trunc(week, d), datediff(week, '2017-01-01', d), weekiso(d)
from (select column1::date d from values ('2016-12-30'), ('2017-01-03'), ('2017-01-04')) order by d;
----
3 | 53 | 2016 | 2016-12-28 | 0 | 52
7 | 53 | 2016 | 2016-12-28 | 0 | 1
1 | 1 | 2017 | 2017-01-04 | 1 | 1

alter session set week_start = 1, week_of_year_policy = 1;

select week(d), yearofweek(d) from (select column1::date d from values ('2016-12-31'), ('2017-01-01'), ('2017-01-02')) order by d;
----
53 | 2016
1 | 2017
2 | 2017

-- In Los Angeles, 2021-03-14 had 23 hours, and 2021-11-07 had two of the hour from 01:00.
alter session set timezone = 'America/Los_Angeles';

create table z (id int, l timestamp_ltz, v timestamp_tz);

insert into z values (1, '2021-03-13 12:00', '2021-03-13 12:00'), (2, '2021-11-07 01:30 -0800', '2021-11-07 01:30 -0330');

select dateadd(day, 1, l), dateadd(hour, 24, l), date_trunc(hour, l), date_trunc(day, l), datediff(hour, date_trunc(day, l), dateadd(day, 1, l)), hour(l) from z order by id;
----
2021-03-14 12:00:00 -0700 | 2021-03-14 13:00:00 -0700 | 2021-03-13 12:00:00 -0800 | 2021-03-13 00:00:00 -0800 | 35 | 12
2021-11-08 01:30:00 -0800 | 2021-11-08 01:30:00 -0800 | 2021-11-07 01:00:00 -0800 | 2021-11-07 00:00:00 -0700 | 26 | 1

select dateadd(month, 1, v), date_trunc(hour, v), date_part(tzh, v), date_part(tzm, v), convert_timezone('asia/kolkata', v),
  convert_timezone('America/New_York', 'UTC', v::timestamp_ntz)
from z order by id;
----
2021-04-13 12:00:00 -0800 | 2021-03-13 12:00:00 -0800 | -8 | 0 | 2021-03-14 01:30:00 +0530 | 2021-03-13 17:00:00
2021-12-07 01:30:00 -0330 | 2021-11-07 01:00:00 -0330 | -3 | -30 | 2021-11-07 10:30:00 +0530 | 2021-11-07 05:30:00

select convert_timezone('Mars/Olympus', l) from z;
---- error Unknown timezone: 'Mars/Olympus'
