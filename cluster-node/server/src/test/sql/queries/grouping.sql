create table sale (region varchar, item varchar, amount int);
insert into sale values ('n', 'a', 1), ('n', 'b', 2), ('s', 'a', 4), ('s', 'a', 8), (null, 'b', 16);

select upper(region) as r, sum(amount) as total from sale group by r having total > 3 order by total;
----
S | 12
NULL | 16

select region || item as k, '<' || k || k, region || item || '>' from sale where amount > 2 group by k;
----
sa | <sasa | sa>
NULL | NULL | NULL

select amount % 2 + 1, count(*) from sale group by amount % 2;
----
1 | 4
2 | 1

select item, sum(amount) as amount from sale group by 1 having amount > 15 order by sum(amount);
----
b | 18

-- In HAVING, an alias stands in for a column of its name that is no key. Within a key, the name is the column.
select item as region, count(*) from sale group by item having region = 'a';
----
a | 3

select item || '!' as item, count(*) from sale group by item || '!' having item || '!' = (select 'a!');
----
a! | 3

select item || '!' as item, count(*) from sale group by item || '!' having item = 'a!' and max(item) = 'a';
----
a! | 3

select item, region, max(amount), 'x' from sale where region = 's' group by all;
----
a | s | 8 | x

select 'x', count(*) from sale where false group by all;
----
x | 0

select count(*), count(region), count(distinct item), count(distinct region, item), count(sale.*) from sale;
----
5 | 4 | 2 | 3 | 4

select 1 from sale having count(*) > 1;
----
1

select region from sale where region is not null group by region order by sum(amount) desc;
----
s
n

select region, amount from sale group by region;
---- error 979 'SALE.AMOUNT' is neither an aggregate nor in the group by clause

select region, count(*) from sale;
---- error 979 SALE.REGION

select listagg(amount, '-') within group (order by amount desc) from sale;
----
16-8-4-2-1

select region, item, sum(amount), grouping(region), grouping(region, item) from sale group by rollup (region, item);
----
n    | a    | 1  | 0 | 0
n    | b    | 2  | 0 | 0
s    | a    | 12 | 0 | 0
NULL | b    | 16 | 0 | 0
n    | NULL | 3  | 0 | 1
s    | NULL | 12 | 0 | 1
NULL | NULL | 16 | 0 | 1
NULL | NULL | 31 | 1 | 3

select count(*) from (select 1 from sale group by cube (region, item));
----
10

-- An aggregate reads the real value, not the key's NULL.
select item, max(item), count(*), sum(1), count(distinct region) from sale group by grouping sets ((item), ());
----
a    | a | 3 | 3 | 2
b    | b | 2 | 2 | 1
NULL | b | 5 | 5 | 2

select item, region, count(*) from sale where item = 'a' group by item, rollup (region) having grouping(region) = 1;
----
a | NULL | 3

-- The grand total is there even when no row is.
select region, count(*), sum(amount) from sale where amount < 0 group by rollup (region);
----
NULL | 0 | NULL

select item, (select count(*) from sale i where i.item = o.item), rank() over (partition by grouping(item) order by sum(amount))
from sale o group by rollup (item);
----
a    | 3 | 1
b    | 2 | 2
NULL | 0 | 1

select grouping(amount) from sale group by region;
---- error 979 GROUPING

-- Equal instants are one group, whatever their offsets.
select count(*) from (select distinct column1::timestamp_tz from values ('2024-01-01 01:00 +0100'), ('2024-01-01 00:00 +0000'));
----
1

select parse_json(column1) as v, count(*) from values ('{"a":1,"b":2}'), ('{"b":2,"a":1}'), ('3') group by v;
----
{"a":1,"b":2} | 2
3 | 1

-- Inside an expression of ORDER BY, an alias serves only when the column of its name cannot.
select -amount as amount from sale order by amount + 0 limit 1;
----
-1

select -amount as amount from sale group by 1 order by amount + 0 limit 1;
----
-16

-- An aggregate groups the rows even where a constant condition leaves it unused.
select case when 1 = 2 then count(*) end, iff(false, sum(column1), 7) from values (1), (2), (3);
----
NULL | 7
