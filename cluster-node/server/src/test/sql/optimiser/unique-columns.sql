create table customer (id int primary key, name text, region int);
insert into customer values (1, 'Ann', 7), (2, 'Bo', 7), (3, 'Ann', 8), (4, null, null), (5, 'Cy', 9), (6, 'Di', 9);
create table region (id int, name text);
insert into region values (7, 'north'), (8, 'south');
create table sale (customer int, amount int);
insert into sale values (2, 5), (1, 10), (1, null), (3, 1), (4, 2), (4, 4), (9, 100), (10, 200), (null, 300);

-- Each row is its own group.
select id, count(*), count(name), sum(region), max(name) from customer where id < 5 group by id order by id;
----
1 | 1 | 1 | 7    | Ann
2 | 1 | 1 | 7    | Bo
3 | 1 | 1 | 8    | Ann
4 | 1 | 0 | NULL | NULL

explain select distinct c.id, c.name from customer c left join region r on r.id = c.region;
-- @skip unpruned it reads no statistics
select count_if("operation" = 'Aggregate'), count_if("operation" = 'TableScan') from table(result_scan(-1));
----
0 | 1

-- Groups look their customer up, and the customer's region.
select c.id, c.name, r.name, sum(amount), median(amount), count(*)
from sale s join customer c on c.id = s.customer left join region r on r.id = c.region
group by all order by 1;
----
1 | Ann  | north | 10 | 10.000 | 2
2 | Bo   | north | 5  | 5.000  | 1
3 | Ann  | south | 1  | 1.000  | 1
4 | NULL | NULL  | 6  | 3.000  | 2

explain select c.id, c.name, median(amount) from sale s join customer c on c.id = s.customer group by all;
-- @skip unpruned it reads no statistics
select "expressions" like 'groupKeys: [CUSTOMER] %' from table(result_scan(-1)) where "operation" = 'Aggregate';
----
true

-- Rows that find no customer raise no error.
create table huge (customer int, amount number(38, 0));
insert into huge values (1, 1), (0, 9e37), (0, 9e37);
select c.id, c.name, sum(amount) from huge join customer c on c.id = customer group by all;
----
1 | Ann | 1

-- A float's zero keeps its sign in a join's condition, and loses it in a group.
create table zeros as select seq4() + 1 as id, -(0::float) as f from table(generator(rowcount => 2));
select z.id, c.region, median(z.id) from zeros z left join customer c on c.id = z.id and atan2(f, -c.region) < 0 group by all order by 1;
----
1 | 7 | 1.000
2 | 7 | 2.000

select distinct atan2(f, -1) > 0, atan2(total, -1) > 0 from (select id, f, sum(f) as total from zeros group by id, f);
----
true | true

-- A name does not tell the customer.
select c.name, sum(amount) from sale s join customer c on c.id = s.customer group by all order by 1;
----
Ann  | 11
Bo   | 5
NULL | 6

-- Nor does the NULL id of all the sales that have none.
select c.id, sum(amount) from sale s left join customer c on c.id = s.customer where amount > 50 group by all;
----
NULL | 600

-- A join repeats unique values.
select c.id, count(*) from customer c join sale s on c.id = s.customer where c.id < 3 group by all order by 1;
----
1 | 2
2 | 1

-- Every way of repeating an id is noticed: an insert, also before its commit, and an update of few rows or of many.
begin;
insert into customer values (2, 'Bo', 7);
select count(distinct id), count(*) from customer;
----
6 | 7

rollback;
create table ids as select seq4() as id from table(generator(rowcount => 60));
update ids set id = 58 where id = 59;
select count(distinct id) from ids;
----
59

update ids set id = floor(id / 2);
select count(distinct id) from ids;
----
30

-- So is a second NULL, and a value that ends one partition and begins the next.
create table edges (id int, other int);
insert into edges values (null, 1);
insert into edges values (null, 1);
select count(*) from (select distinct id from edges);
----
1

select count(*) from (select distinct other from edges);
----
1
