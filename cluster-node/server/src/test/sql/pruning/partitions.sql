-- @skip-script unpruned It counts the partitions that are read.
-- 2024 has 366 days, so each of the twelve partitions holds 31 of them, but for the last.
create table day max_partition_rows = 31 as
select n, dateadd(day, n, '2024-01-01'::date) as d, d::timestamp as ts, 'k' || lpad(n, 3, '0') as code, iff(n = 100, null, n) as holed
from (select seq4() as n from table(generator(rowcount => 366)));

create view last_scan as
select partitions_scanned, bytes_scanned from table(information_schema.query_history()) where query_id = last_query_id();

select count(*) from day where year(d) = 2024 and month(d) = 1;
----
31

select partitions_scanned <= 1 from last_scan;
----
true

select n from day where date(ts) = '2024-12-24';
----
358

select partitions_scanned from last_scan;
----
1

select sum(n) from day where to_char(d, 'YYYY-MM') = '2024-01';
----
465

select partitions_scanned from last_scan;
----
1

select count(*) from day where ts > (select max(ts) from (select '2024-12-20'::timestamp as ts union all select null));
----
11

select partitions_scanned from last_scan;
----
1

select count(*) from day join (values ('2024-01-03'::date), ('2024-01-20'::date)) as opening (d)
on date(day.ts) between opening.d and opening.d + 2;
----
6

select partitions_scanned from last_scan;
----
1

select sum(n) from day where code like 'k00%' or n in (70, 71) or holed is null;
----
286

select partitions_scanned from last_scan;
----
3

-- A filter reaches the scan through subqueries, unions and grouping.
select total from (select n, sum(holed) as total from (select n, holed from day union all select n, 1 from day) group by n) where n = 40;
----
41

select partitions_scanned from last_scan;
----
2

-- It crosses a join's equality.
select b.code from day a left join day b on a.n = b.n where a.n = 200;
----
k200

select partitions_scanned from last_scan;
----
2

select count(*), count(holed), min(d), max(code), max(holed) from day;
----
366 | 365 | 2024-01-01 | k365 | 365

select partitions_scanned, bytes_scanned from last_scan;
----
0 | 0

-- Once rows are deleted, the bounds are no longer answers.
delete from day where n in (0, 100, 365);

select count(*), count(holed), min(d), max(code), max(holed) from day;
----
363 | 363 | 2024-01-02 | k364 | 364

create table nothing (n int);

select count(*), count(n), min(n) from nothing;
----
0 | 0 | NULL

-- A partition that spans New Year holds two years and two months, but only two of their four pairs.
create table winter as select column1::date as d, d::timestamp as ts from values ('1994-12-20'), ('1995-01-31'), (null);
select count(d) from winter where month(d) = 1 and year(d) = 1995;
----
1

select count(d) from winter where year(ts) = 1994 and month(ts) = 12;
----
1

select d from winter where (month(d) = 1 and year(d) = 1994) or (year(ts) = 1995 and month(ts) = 12);
----

select partitions_scanned from last_scan;
----
0

select year(d) = 1995 and month(d) = 1, year(d) = 1994 and month(d) = 13 from winter;
----
false | false
true | false
NULL | NULL
