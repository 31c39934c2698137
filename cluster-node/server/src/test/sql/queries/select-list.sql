create table emp (id int not null, name varchar(10), dept int, pay number(8,2));
insert into emp values (1, 'Ann', 10, 100.50), (2, 'Bob', 10, 80), (3, 'Cy', 20, null), (4, 'Di', null, 60);

-- A column without an alias is named by its text, in upper case.
select id, e.name, pay + 1, 'abc', 1 as one, 2 "Two", $1 from emp e where id = 1;
---- columns ID | NAME | PAY + 1 | 'ABC' | ONE | Two | $1
----
1 | Ann | 101.50 | abc | 1 | 2 | 1

select 12.3, 0.5, 100, 1e2, 'héllo', true, null, x'0aff';
---- types NUMBER(3,1) | NUMBER(2,1) | NUMBER(3,0) | NUMBER(3,0) | VARCHAR(5) | BOOLEAN | VARCHAR | BINARY(2)
----
12.3 | 0.5 | 100 | 100 | héllo | true | NULL | 0AFF

select 'it''s', 'it\'s', 'a\x41\101\u00e9\q', $$a\n'b$$ = 'a\\n''b', date '2024-02-29';
----
it's | it's | aAAéq | true | 2024-02-29

SeLeCt /* a comment; */ 1 -- another
  + 2 * 3 // and a third
  , -2::varchar::int, 7 % 4 - 1, 1 + 1 || 'x', not 1 = 2 and true, ;
----
7 | -2 | 2 | 2x | true

-- Most keywords are fine as names.
select date, value, first, limit, year, order_, end from (select 1 date, 2 value, 3 first, 4 limit, 5 year, 6 order_, 7 end);
----
1 | 2 | 3 | 4 | 5 | 6 | 7

select ${database}.public.emp.id, public.emp.name from ${database}..emp where emp.id = 2;
----
2 | Bob

-- An alias serves later columns and WHERE, but a real column wins.
select pay * 2 as twice, twice + 1 as more from emp where more > 200;
----
201.00 | 202.00

select id + 10 as id, id as original from emp where id = 1;
----
11 | 1

select count_if(a = b) from (select random() as a, a as b from table(generator(rowcount => 20)));
----
20

select * exclude (pay, dept) rename name as who from emp where id = 1;
---- columns ID | WHO
----
1 | Ann

select e.* exclude dept replace (upper(name) as name) rename (id as k, pay as p) from emp e where id = 1;
---- columns K | NAME | P
----
1 | ANN | 100.50

select * ilike '%a%' from emp where id = 1;
---- columns NAME | PAY

select * exclude wage from emp;
---- error 904 WAGE

select distinct dept from emp order by dept;
----
10
20
NULL

select distinct dept + 1 from emp order by dept + 1 desc;
----
NULL
21
11

select distinct dept from emp order by pay;
---- error 979 SELECT DISTINCT

select name from emp order by pay desc nulls last, 1;
----
Ann
Bob
Di
Cy

select -id as id from emp order by id limit 2;
----
-4
-3

select dept, id from emp order by all desc limit 2 offset 1;
----
20 | 3
10 | 2

select top 1 name from emp order by id desc;
----
Di

select id from emp order by id offset 1 rows fetch next 2 rows only;
----
2
3

select id from emp order by id limit null offset 3;
----
4

select id from emp order by 2;
---- error 904 no column 2

alter session set default_null_ordering = 'FIRST';
select dept from emp order by dept limit 1;
----
NULL

alter session unset default_null_ordering;

select id from emp where pay between 60 and 80 and name not like 'D%' and dept is distinct from 20;
----
2

select id from emp where name ilike any ('a%', '%Y') or (id, dept) in ((2, 10), (4, null));
----
1
2
3

select 1 in (1, null), 2 in (1, null), 2 not in (1, null), 2 not in (1, 3), (1, 2) < (1, 3), (2, 0) <= (1, 9), null is not true;
----
true | NULL | NULL | true | true | false | true

select case dept when 10 then 'ten' when 20 then 'twenty' end, case when pay > 90 then 1 else 0.5 end from emp order by id;
----
ten | 1.0
ten | 0.5
twenty | 0.5
NULL | 0.5

select extract(year from d), dateadd(month, 1, d), d + interval '1 year, 2 days', d - interval '1' day,
       position('b' in 'abc'), substring('abcd' from 2 for 2), left('abc', 1)
from (select '2024-01-31'::date d);
----
2024 | 2024-02-29 | 2025-02-02 | 2024-01-30 | 2 | bc | a

select column1, $2 from values (1, 'a'), (2.5, null);
----
1.0 | a
2.5 | NULL

select v.b from (values (1, 2), (3, (select max(id) from emp))) as v (a, b);
----
2
4

select seq4() as n from table(generator(rowcount => 5)) where n > 2;
----
3
4

select count(*) from table(generator());
----
0

set wanted = 3;
set source = 'emp';
select identifier('name') from identifier($source) where id = $wanted;
----
Cy

select count(*) from table('emp');
----
4

select $unset;
---- error 2211 $UNSET

select count(*) from emp sample (2 rows);
----
2

select (select count(*) from emp sample (0)), (select count(*) from emp e tablesample bernoulli (100));
----
0 | 4

select count(*) between 800 and 1200 from table(generator(rowcount => 10000)) sample (10) seed (7);
----
true

alter session set quoted_identifiers_ignore_case = true;
select "name" as "Who" from "emp" where id = 1;
---- columns WHO
----
Ann

-- DUAL has one row, unless the schema has a table or view of that name.
select 1 + 1, * from dual;
---- columns 1 + 1 | COLUMN1
----
2 | NULL

create view dual as select 'own' as whose;
select * from dual;
----
own
