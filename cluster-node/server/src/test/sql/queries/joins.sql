create table l (k int, a varchar);
create table r (k int, b varchar);
insert into l values (1, 'l1'), (2, 'l2'), (null, 'ln');
insert into r values (2, 'r2'), (2, 'r2b'), (3, 'r3'), (null, 'rn');

select a, b from l join r on l.k = r.k;
----
l2 | r2
l2 | r2b

select a, b from l left outer join r on l.k = r.k and b <> 'r2';
----
l1 | NULL
l2 | r2b
ln | NULL

select a, b from l right join r on l.k = r.k where a is null;
----
NULL | r3
NULL | rn

select * from l full join r using (k);
---- columns K | A | B
----
1    | l1   | NULL
2    | l2   | r2
2    | l2   | r2b
3    | NULL | r3
NULL | ln   | NULL
NULL | NULL | rn

select k, l.k, r.* from l natural right join r where b = 'r3';
----
3 | NULL | 3 | r3

select count(*) from l join r using (k) join r as again using (k);
----
4

select (select count(*) from l, r), (select count(*) from l cross join r), (select count(*) from l join r);
----
12 | 12 | 12

select a, b from l join r on l.k + 1 < r.k;
----
l1 | r3

select a, b from l join r on l.k is not distinct from r.k where l.k is null;
----
ln | rn

select a, r.b, x.a2 from l left join (r join (select k, a as a2 from l) x on r.k = x.k and b = 'r2') on l.k = r.k;
----
l1 | NULL | NULL
l2 | r2   | l2
ln | NULL | NULL

select l.a, y.b from l, r x join r y on y.k = l.k + 2 where x.b = 'rn';
----
l1 | r3

select * from l join r using (a);
---- error 904 'A'

-- Subqueries in ON.
select a, b from l left join r on l.k = r.k and b = (select max(b) from r i where i.k = l.k);
----
l1 | NULL
l2 | r2b
ln | NULL

select a, b from l join r on r.k in (select l.k + 2);
----
l1 | r3

select a, b from l left join r on exists (select 1 from l i where i.k = l.k and i.k + 2 = r.k);
----
l1 | r3
l2 | NULL
ln | NULL

select a, n from l, lateral (select count(*) as n from r where r.k = l.k);
----
l1 | 0
l2 | 2
ln | 0

select a, b from l left join lateral (select b from r where r.k >= l.k order by b desc limit 1) on true;
----
l1 | r3
l2 | r3
ln | NULL

select * from l, (select l.k);
---- error 904 L.K

create table trade (symbol varchar, at timestamp, size int);
create table quote (symbol varchar, at timestamp, price int);
insert into trade values ('x', '2024-01-01 10:00', 1), ('x', '2024-01-01 12:00', 2), ('y', '2024-01-01 09:00', 3);
insert into quote values ('x', '2024-01-01 09:00', 90), ('x', '2024-01-01 12:00', 120), ('y', '2024-01-01 11:00', 110);

select size, price from trade t asof join quote q match_condition (t.at >= q.at) on t.symbol = q.symbol;
----
1 | 90
2 | 120
3 | NULL

select symbol, size, price from trade t asof join quote q match_condition (q.at > t.at) using (symbol);
----
x | 1 | 120
x | 2 | NULL
y | 3 | 110

select size, price from trade t asof join quote q match_condition (t.at > q.at);
----
1 | 90
2 | 110
3 | NULL

-- A table of unknown size is joined by sorting, and a small one by ranges. Both give what a search of each pair does.
create table tick as select n, nullif(n % 3, 2) as kind, nullif(floor(n * 37 % 200 / 2), 5) as at
from (select seq4() as n from table(generator(rowcount => 150)));

select count(*), count_if(equal_null(small.at, nearest) and equal_null(unsized.at, nearest))
from (select *, (select max(q.at) from tick q where a.at >= q.at and a.kind = q.kind) as nearest from tick a) t
asof join tick small match_condition (t.at >= small.at) on t.kind = small.kind
asof join (select * from tick limit 1000) unsized match_condition (t.at >= unsized.at) on t.kind = unsized.kind;
----
150 | 150

select count(*), count_if(equal_null(small.at, nearest) and equal_null(unsized.at, nearest))
from (select *, (select max(q.at) from tick q where a.at > q.at) as nearest from tick a) t
asof join tick small match_condition (t.at > small.at)
asof join (select * from tick limit 1000) unsized match_condition (t.at > unsized.at);
----
150 | 150

select count(*), count_if(equal_null(small.at, nearest) and equal_null(unsized.at, nearest))
from (select *, (select min(q.at) from tick q where a.at <= q.at) as nearest from tick a) t
asof join tick small match_condition (t.at <= small.at)
asof join (select * from tick limit 1000) unsized match_condition (t.at <= unsized.at);
----
150 | 150

select count(*), count_if(equal_null(small.at, nearest) and equal_null(unsized.at, nearest))
from (select *, (select min(q.at) from tick q where a.at < q.at and a.kind = q.kind) as nearest from tick a) t
asof join tick small match_condition (t.at < small.at) on t.kind = small.kind
asof join (select * from tick limit 1000) unsized match_condition (t.at < unsized.at) on t.kind = unsized.kind;
----
150 | 150

-- When the left side is the smaller, it is the one that is searched.
select count(*), count(q.at), sum(t.at - q.at) from (select seq4() * 7 as at from table(generator(rowcount => 100))) t
asof join (select n * 2 + 1 as at from tick) q match_condition (t.at >= q.at);
----
100 | 99 | 11307

select * from trade t asof join quote q match_condition (t.at = q.at);
---- error 1003 MATCH_CONDITION

-- A bound that cannot be computed matters only if the condition comes to ask for it.
create table spelled as select seq4() as n, iff(seq4() = 7, 'none', seq4()::varchar) as digits from table(generator(rowcount => 40));

select count(*) from spelled a left join spelled b on a.n + b.n < 7 and a.digits::int < b.digits::int;
----
49

select count(*) from spelled a join spelled b on a.digits::int < b.n;
---- error 100038 'none'

-- A comma binds less tightly than JOIN: three times the four rows of r.
select count(*) from l x, l right join r on l.k = r.k;
----
12

select count(*) from l x, l join r using (k);
----
6
