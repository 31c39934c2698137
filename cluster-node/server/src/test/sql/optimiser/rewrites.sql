create table a (k int, v int);
insert into a values (1, 10), (1, 10), (1, 11), (2, 20), (null, 30), (null, null);
create table b (k int, w int);
insert into b values (1, 1), (3, 3), (null, 4);

-- DISTINCT aggregates beside others, and beside each other.
select k, count(distinct v), count(*), sum(v) from a group by k order by k;
----
1    | 2 | 3 | 31
2    | 1 | 1 | 20
NULL | 1 | 2 | 30

select k, count(distinct v), sum(distinct v % 10), median(v) from a group by k order by k;
----
1    | 2 | 1 | 10.000
2    | 1 | 0 | 20.000
NULL | 1 | 0 | 30.000

select count(distinct k), count(*), max(v), count(distinct 1) from a where v > 100;
----
0 | 0 | NULL | 0

-- A filter above an outer join changes it only if it rejects the NULLs.
select count(*) from a left join b on a.k = b.k where w is null or w > 0;
----
6

select count(*) from a left join b on a.k = b.k where coalesce(w, 0) = 0;
----
3

select v, w from a full join b on a.k = b.k where w > 1;
----
NULL | 3
NULL | 4

select count(*), count(w) from a left join b on a.k = b.k and a.k = 2;
----
6 | 0

select count(*) from a join b on (a.k = b.k and v = 10) or (a.k = b.k and w = 3) or (v = 30 and w = 4);
----
3

-- Two columns that equal a third equal each other.
select count(*) from a, b, b as c where a.k = b.k and c.k = b.k and c.w = a.k;
----
3

-- An aggregation without keys has its row whatever a filter above it says of constants.
select n from (select count(*) as n from a) where 1 = 0;
----

-- Readers of one shared result need different columns.
with totals as (select k, sum(v) as total, count(*) as n from a group by k)
select (select max(total) from totals), (select min(n) from totals), count(*) from totals;
----
31 | 1 | 3

with recursive up (n) as (select 1 union all select n + 1 from up) select count(*) from up;
---- error 190002 recursive

-- Their filters reach into it, but only as far as all of them agree.
with totals as (select k, sum(v) as total from a group by k)
select x.total, y.total from totals x, totals y where x.k = 1 and y.k is null and y.total > 20;
----
31 | 30

with totals as (select k, sum(v) as total from a group by k)
select total, (select count(*) from totals) from totals where k = 2;
----
20 | 3

with ranked as (select v, rank() over (order by v) as place from a)
select x.place, y.place from ranked x, ranked y where x.v = 20 and y.v = 30;
----
4 | 5

-- A NULL in the key of the optional side means that it did not match. A NULL in another column does not.
select a.k, v, w from a left join b on a.k = b.k where b.k is null order by v;
----
2    | 20   | NULL
NULL | 30   | NULL
NULL | NULL | NULL

select w, v from b left join a on w - 3 = coalesce(a.k, 1) and coalesce(v, 0) <> 10 where a.k is null order by w, v;
----
1 | NULL
3 | NULL
4 | 30
4 | NULL

select count(*) from a left join b on a.k = b.k where coalesce(w, 0) > 0;
----
3

-- A subquery that reads nothing of the outer row has one value for all, which is NULL if it has no row.
select count(*), count((select w from b where k = 2)) from a where v > (select w + 7 from b where k = 3);
----
3 | 0

select count(*) from a where v > (select w from b);
---- error more than one row

-- Groupings are shared only if they read the same rows, and draw no random values.
create table before_and_after (n int);

insert into before_and_after values (1), (2);

set first_insert = last_query_id();

insert into before_and_after values (4);

select (select sum(n * n) from before_and_after), (select sum(n * n) from before_and_after at (statement => $first_insert)),
       (select sum(n * n) from before_and_after),
       (select max(random()) from before_and_after) = (select max(random()) from before_and_after);
----
21 | 5 | 21 | false

-- Keys that are multiples of a unit keep their values, also before 1970 and beyond 64 bits of nanoseconds.
select date_trunc('hour', t)::varchar, date_trunc('day', t)::varchar, floor(n / 5) * 5, n * 0, count(*)
from (select $1::timestamp as t, $2 as n
      from values ('1969-12-31 23:30:00', -1), ('1969-12-31 23:00:00', -5), ('2500-01-01 07:59:59', 7), (null, null))
group by date_trunc('hour', t), date_trunc('day', t), 3, 4 order by 1;
----
1969-12-31 23:00:00.000 | 1969-12-31 00:00:00.000 | -5 | 0 | 2
2500-01-01 07:00:00.000 | 2500-01-01 00:00:00.000 | 5 | 0 | 1
NULL | NULL | NULL | NULL | 1

-- The spelt-out null-safe equality is still NULL where only one side is, and a function can turn a value into NULL.
select a, b, a = b or (a is null and b is null) from (select $1 as a, $2 as b from values (1, null), (null, null)) order by a;
----
1 | NULL | NULL
NULL | NULL | true

select count(*) from (select $1 as a from values ('x'), ('1'), (null)) l join (select $1 as b from values (1.0), (null)) r
on try_to_number(a) = b or (a is null and b is null);
----
2

create table contact (email varchar, phone int, seen int);

insert into contact values ('a', 1, 0), ('b', 2, 0), (null, null, 0);

merge into contact using (select $1 as e, $2 as p from values ('a', 1), ('x', 2), ('y', null)) on email = e or phone = p
when matched then update set seen = 1 when not matched then insert values (e, p, 2);
----
1 | 2

select count_if(k <> least), count(*) from (
    select uniform(1, 3, random()) * 5 as k, min(k) as least from table(generator(rowcount => 200)) group by k);
----
0 | 3

-- Pairs of keys are too many to group by, although each has many rows. The first look-up makes them few.
create table hub max_partition_rows = 1000 as select seq4() as id, seq4() % 3 as zone from table(generator(rowcount => 400));

create table trip max_partition_rows = 2000000 as
select seq4() % 400 as origin, floor(seq4() / 400) % 400 as destination from table(generator(rowcount => 1600000));

explain select a.zone, b.zone, count(*) from trip join hub a on a.id = origin join hub b on b.id = destination group by all;
-- @skip unpruned it reads no statistics
select count_if("expressions" like 'groupKeys: [%ORIGIN%' and "expressions" like 'groupKeys: [%DESTINATION%'), count(*)
from table(result_scan(-1)) where "operation" = 'Aggregate';
----
0 | 2
