create table s (id int, t varchar);

insert into s values (1, '12.345'), (2, ' -1.5e1 '), (3, 'abc'), (4, ''), (5, '1e40'), (6, null);

select try_to_number(t), try_to_decimal(t, 10, 2), try_to_numeric(t, 1), try_to_double(t), try_cast(t as varchar(3)) from s order by id;
----
12 | 12.35 | NULL | 12.345 | NULL
-15 | -15.00 | NULL | -15 | NULL
NULL | NULL | NULL | NULL | abc
NULL | NULL | NULL | NULL | (empty)
NULL | NULL | NULL | 1e40 | NULL
NULL | NULL | NULL | NULL | NULL

select to_number(t) from s where id = 3;
---- error 100038 Numeric value 'abc' is not recognized

select 2.5::int, (-2.5)::int, 2.5::float::int, 0.05::number(3,1), true::int, 2::boolean, 0.0::float::boolean, to_double('-inf'),
  to_boolean('Yes'), try_to_boolean('off'), try_to_boolean('maybe'), to_number(1.25, 5, 1), 'é1'::varchar(2);
----
3 | -3 | 3 | 0.1 | 1 | true | false | -inf | true | false | NULL | 1.3 | é1

select 99.95::number(3,1);
---- error 100046 '99.95' is out of range

select 'NaN'::float::int;
---- error 100046

select 'abcd'::varchar(3);
---- error 100078 String 'abcd' is too long

select try_cast(1.5 as int);
---- error 1044 TRY_CAST

select current_date::int;
---- error 1044

select to_char(-0.05), to_varchar(true), to_char(log(3, 4)), to_char(1e20::float), to_char(0.00001::float), to_char(100::float), to_char(x'0AFF'),
  to_char(x'4869', 'utf-8'), to_char(x'4869', 'base64'), to_binary('0aff'), to_binary('SGk=', 'BASE64'), to_binary('é', 'UTF-8'), try_to_binary('xyz');
----
-0.05 | true | 1.261859507 | 1e+20 | 1e-05 | 100 | 0AFF | Hi | SGk= | 0AFF | 4869 | C3A9 | NULL

select to_char(x, '">"$99.0"<"'), to_char(x, '">"B9,999.0"<"'), to_char(x, 'TME'), to_char(x, 'TM9'), to_char(x, '0XXX'), to_char(x, 'S0xxx')
from values (-12.391), (0), (0.1), (3987) v(x) order by x;
----
>-$12.4< | >   -12.4< | -1.2391E1 | -12.391 | FFF4 | -000c
>  $0.0< | >      .0< | 0E0 | 0.000 | 0000 | +0000
>  $0.1< | >      .1< | 1E-1 | 0.100 | 0000 | +0000
> $##.#< | > 3,987.0< | 3.987E3 | 3987.000 | 0F93 | +0f93

select to_char(-7, '(S99)'), to_char(-7, '(99S)'), to_char(-7, '(MI99)'), to_char(12, '(99MI)'), to_char(1234.56::float, '(999,999.999)'),
  to_char(1234.56, 'FM999,999.999'), to_char(1.2, 'S000,000.000'), to_char(1234, 'FM9d999EE'), to_char(0.00999, 'FM9.0EEEE'),
  to_char(0.25, 'TM9%'), to_char(1234567.891, 'TM9(2,3)');
----
( -7) | ( 7-) | (- 7) | (12 ) | (   1,234.56 ) | 1,234.56 | +000,001.200 | 1.234E3 | 1.0E-02 | 25% | 1,234,567.89

select to_number('$3,741.72', '$9,999.99', 6, 2), to_number('12345.67', '999,999.99', 8, 2), to_decimal('ae5', 'XXX'), to_number('102-', 'MI999|999MI'),
  to_decimal('- 0.1', 'TM9', 9, 2), try_to_number('12,345.67', '000,000.00'), try_to_number('1,23,456', '999,999'), to_double('1.5e3', '9.9EE'),
  try_to_number('1234', 'FX9,999'), to_number('25%', '99%', 3, 2);
----
3741.72 | 12345.67 | 2789 | -102 | -0.10 | NULL | NULL | 1500 | NULL | 0.25

select to_decimal('ae5', 'XX');
---- error Can't parse 'ae5' as number with format 'XX'

select to_char(1, '9Q');
---- error Bad format model

select try_to_date(t) from values (1, '2024-02-29'), (2, '2023-02-29'), (3, '17-dec-1980'), (4, '12/17/1980'), (5, ' 2024-1-5 '), (6, '2024/01/05'),
  (7, 'Jan 5, 2024'), (8, '2024-01-05T23:59:59+14:00'), (9, '31536000'), (10, '01-02-2019'), (11, '12/17/80'), (12, '17/12/1980') v(id, t) order by id;
----
2024-02-29
NULL
1980-12-17
1980-12-17
2024-01-05
2024-01-05
2024-01-05
2024-01-05
1971-01-01
NULL
NULL
NULL

select to_date('20240115');
---- error 100040 is ambiguous

select to_date('2024-13-01');
---- error 100040 Date '2024-13-01' is not recognized

select to_date('20240115', 'YYYYMMDD'), to_date('31.01.69', 'DD.MM.YY'), to_date('31.01.70', 'DD.MM.YY'), to_date('5/1/2024', 'DD/MM/YYYY|AUTO'), date(86400),
  to_time('4:01 pm'), time('12:00:00.5 AM'), to_time('13.05', 'HH24.MI'), try_to_time('24:00'), '10:00:00.987'::time(1), to_time('2024-01-05 07:08:09'::timestamp);
----
2024-01-15 | 2069-01-31 | 1970-01-31 | 2024-01-05 | 1970-01-02 | 16:01:00 | 00:00:00.5 | 13:05:00 | NULL | 10:00:00.9 | 07:08:09

alter session set timezone = 'America/Los_Angeles';

select to_timestamp_ntz(t), to_timestamp_ltz(t), to_timestamp_tz(t) from values (1, '2013-04-28 20:57:01.123456789 +0700'), (2, '2013-01-28T20'),
  (3, 'Thu, 21 Dec 2000 04:01:07 PM +0200'), (4, 'Mon Jul 08 18:09:51 +0000 2013'), (5, '1487654321321'), (6, '9999-12-31 23:59:59Z') v(id, t) order by id;
----
2013-04-28 20:57:01.123456789 | 2013-04-28 06:57:01.123456789 -0700 | 2013-04-28 20:57:01.123456789 +0700
2013-01-28 20:00:00 | 2013-01-28 20:00:00 -0800 | 2013-01-28 20:00:00 -0800
2000-12-21 16:01:07 | 2000-12-21 06:01:07 -0800 | 2000-12-21 16:01:07 +0200
2013-07-08 18:09:51 | 2013-07-08 11:09:51 -0700 | 2013-07-08 18:09:51 +0000
2017-02-21 05:18:41.321 | 2017-02-20 21:18:41.321 -0800 | 2017-02-20 21:18:41.321 -0800
9999-12-31 23:59:59 | 9999-12-31 15:59:59 -0800 | 9999-12-31 23:59:59 +0000

select to_timestamp(1.5), to_timestamp(1500, 3), to_timestamp_ltz(0), to_timestamp('04/05/2013 01:02:03 PM', 'mm/dd/yyyy hh12:mi:ss am'),
  try_to_timestamp('x'), try_to_timestamp_ntz('2013', 'YYYY'), try_to_timestamp_ltz('2013-02-30'), try_to_timestamp_tz('2013 -0330', 'YYYY TZHTZM');
----
1970-01-01 00:00:01.5 | 1970-01-01 00:00:01.5 | 1969-12-31 16:00:00 -0800 | 2013-04-05 13:02:03 | NULL | 2013-01-01 00:00:00 | NULL | 2013-01-01 00:00:00 -0330

create table z (v timestamp_tz);

insert into z values ('2024-07-01 01:30:00.987 +0200');

select v::date, v::time(0), v::timestamp_ntz, v::timestamp_ltz, v::timestamp_ltz::date, v::timestamp_tz(1), v::date::timestamp_tz, v::varchar,
  v = '2024-06-30 23:30:00.987Z', v::date < v::timestamp_ntz
from z;
----
2024-07-01 | 01:30:00 | 2024-07-01 01:30:00.987 | 2024-06-30 16:30:00.987 -0700 | 2024-06-30 | 2024-07-01 01:30:00.9 +0200 | 2024-07-01 00:00:00 -0700 | 2024-07-01 01:30:00.987 +0200 | true | true

select to_char(v, 'mm/dd/yyyy, hh24:mi hours'), to_char(v, 'DY DD MON YY HH12 AM'), to_char(v, 'MMMM D, YYYY "at" H:MI'), to_char(v, 'SS.FF TZH:TZM'),
  to_char(v::date), to_char(v::time), to_char(v::timestamp_ntz)
from z;
----
07/01/2024, 01:30 hours | Mon 01 Jul 24 01 AM | July 1, 2024 at 1:30 | 00.987000000 +02:00 | 2024-07-01 | 01:30:00 | 2024-07-01 01:30:00.987

alter session set date_input_format = 'DD/MM/YYYY', date_output_format = 'MON DD', timestamp_type_mapping = 'TIMESTAMP_LTZ';

select to_char('05/02/2013'::date), to_timestamp(0);
----
Feb 05 | 1969-12-31 16:00:00 -0800
