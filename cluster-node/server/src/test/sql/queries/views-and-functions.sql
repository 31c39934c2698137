create table item (id int, price int);
insert into item values (1, 10), (2, 20), (3, 30);
create view dear (k, p) as select id, price from item where price > 10;

-- A view does not see the names of the query that reads it.
with item as (select 9 id, 99 price) select dear.k, p from dear;
----
2 | 20
3 | 30

create function area(w int, h int default 2) returns int as 'w * h';
create function area(w varchar) returns varchar as $$ 'text ' || w $$;
select area(price, id), area(3), area(h => 5, w => 2), area('x') from item where id = 2;
----
40 | 6 | 10 | text x

select area([1]);
---- error 1044 AREA

create function cheaper(limit_ int) returns int as 'select count(*) from item where price < limit_';
select id, cheaper(price) from item;
----
1 | 0
2 | 1
3 | 2

select cheaper(max(price)) from item;
----
2

-- An argument is evaluated once.
create function same(x int) returns boolean as 'x = x';
select count_if(same(random())) from item;
----
3

create function above(least_ int) returns table (k int) as 'select id from item where price > least_';
select * from table(above(20));
---- columns K
----
3

select id, a.k from item, table(above(price)) a;
----
1 | 2
1 | 3
2 | 3

create function broken(x int) returns int as 'y + 1';
---- error 904 'Y'
