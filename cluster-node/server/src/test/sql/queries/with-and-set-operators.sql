create table n (v int);
insert into n values (1), (2), (2), (null);

with twice (w) as (select v * 2 from n), big as (select * from twice where w > 2)
select count(*), sum(a.w) from big a, twice b where a.w = b.w;
----
4 | 16

-- Inside its own definition, the name still means the table.
with n as (select v + 10 as v from n) select max(v) from n;
----
12

with a as (select 1 x) select * from (with a as (select 2 x) select * from a), a;
----
2 | 1

with drawn as (select random() as r) select a.r = b.r from drawn a, drawn b;
----
true

with a as (select 1), a as (select 2) select * from a;
---- error 2002 twice

with recursive fib (i, a, b) as (select 1, 0, 1 union all select i + 1, b, a + b from fib where i < 20)
select max(a) from fib;
----
4181

create table staff (id int, boss int, name varchar(3));
insert into staff values (1, null, 'top'), (2, 1, 'mid'), (3, 2, 'low'), (4, 1, 'aid');
with chain as (
    select id, name as path, null as via from staff where boss is null
    union all
    select s.id, path || '/' || s.name, c.id from staff s join chain c on s.boss = c.id)
select path, via from chain order by id;
----
top | NULL
top/mid | 1
top/mid/low | 2
top/aid | 1

with recursive r (x) as (select 1 union select x + 1 from r where x < 3) select * from r;
---- error 2 UNION ALL

select v from n union select 2.5 order by v desc limit 3;
----
NULL
2.5
2.0

select count(*) from (select v from n union all select v from n);
----
8

select v from n intersect select * from values (2), (null), (7);
----
2
NULL

select v from n except select 1 minus select null;
----
2

-- INTERSECT binds first; the rest go from left to right.
select 1 union select 2 intersect select 3;
----
1

select 1 union all select 1 union select 1 union all select 1;
----
1
1

(select v from n order by v limit 1) union all (select v from n order by v desc limit 1);
----
1
NULL

select 1 a, 2 b union all by name select 3 c, 4 a;
---- columns A | B | C
----
1 | 2    | NULL
4 | NULL | 3

select 1 union all select 1, 2;
---- error 2020 expected 1, got 2 in branch 2
