-- An expression never fails on a row that a condition written before it keeps away.
create table field (id int, kind varchar);
insert into field values (1, 'number'), (2, 'text');
create table entry (field int, value varchar, divisor int);
insert into entry values (1, '7', 1), (1, '2', 0), (2, 'seven', 0);

select value from entry where divisor <> 0 and 10 / divisor > 1;
----
7

select value from entry join field on id = field where kind = 'number' and value::int > 5;
----
7

select value from entry, field where id = field and kind = 'number' and value::int > 5;
----
7

select value from entry where field in (select id from field where kind = 'number') and value::int > 5;
----
7

select n from (select value::int as n from entry join field on id = field where kind = 'number') where n > 5;
----
7

select value from entry join field on id = field and kind = 'number' and value::int = id + 1;
----
2

-- A row that does get there still fails.
select value from entry join field on id = field where kind = 'text' and value::int > 5;
---- error 100038 seven

-- A constant fails only when a row reaches it.
select case when field > 5 then 1 / 0 else 0 end from entry where divisor = 1;
----
0.000000

select 1 / 0 from entry where field > 5;
----

select case when field = 2 then 1 / 0 else 0 end from entry;
---- error 100051

-- A random value is drawn once for each row.
select count(*) from (select random() as r from table(generator(rowcount => 100))) where r = r;
----
100

select count(*) from (select r, r as again from (select random() as r from table(generator(rowcount => 100)))) where r = again;
----
100

with drawn as (select random() as r from table(generator(rowcount => 20)))
select count(*) from drawn a join drawn b on a.r = b.r;
----
20
