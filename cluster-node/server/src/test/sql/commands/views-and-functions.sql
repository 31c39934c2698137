create table sale (region text, amount int);
insert into sale values ('north', 10), ('north', 5), ('south', 7);
create view total (region, amount) comment = 'by region' as select region, sum(amount) from sale group by region;
create view best as select * from total where amount > 8;

-- A view's names are resolved in its own schema.
create schema elsewhere;
create table sale (region text, amount int);
select * from public.best;
----
north | 15

use schema public;
describe view total;
---- only name
----
REGION
AMOUNT

show views like 'total';
---- only name | comment
----
TOTAL | by region

create view broken as select nothing from sale;
---- error 904

create or replace view total as select * from best;
---- error itself

create or replace view sale as select 1 as a;
---- error 2002 already exists

insert into total values ('east', 1);
---- error not a table

-- A view of the past reads the past of its tables.
delete from sale where region = 'north';
select * from total before(statement => last_query_id());
----
north | 15
south | 7

create function taxed(amount number(10, 2), rate number(3, 2) default 0.25) returns number(12, 2) as 'amount * (1 + rate)';
create function taxed(label text) returns text as $$ label || ' incl. tax' $$;
select taxed(amount), taxed(amount, 0.5), taxed(region) from sale;
----
8.75 | 10.50 | south incl. tax

create function above(least int) returns table (region text) as 'select region from sale where amount > least';
select * from table(above(5));
----
south

create function bad(a int) returns int as 'a + b';
---- error 904

show user functions like 'taxed';
---- only name | min_num_arguments | max_num_arguments
----
TAXED | 1 | 1
TAXED | 1 | 2

drop function taxed(varchar);
drop function taxed(varchar);
---- error 2003

alter view best rename to top_regions;
drop table sale;
select * from top_regions;
---- error 2003 SALE
