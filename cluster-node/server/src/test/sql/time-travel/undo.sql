-- A mistake, and the ways back from it.
create table orders (id int, status text);
insert into orders values (1, 'open'), (2, 'paid'), (3, 'open');
-- @sleep 5
set fine = current_timestamp();
-- @sleep 5
update orders set status = 'lost';
select count(*) from orders before(statement => last_query_id(-1)) where status = 'open';
----
2

set mistake = (select query_id from table(information_schema.query_history())
    where query_text ilike 'update orders%' and database_name = current_database());

select query_id = $mistake from snowflake.account_usage.query_history
where query_type = 'UPDATE' and database_name = current_database() and start_time > dateadd('hour', -3, current_timestamp());
----
true

select query_id = $mistake, user_name, rows_updated from table(information_schema.table_versions('orders'))
where query_text ilike 'update%';
----
true | ADMIN | 3

select distinct status from orders at(statement => $mistake);
----
lost

select count(distinct status) from orders at(timestamp => $fine);
----
2

select count(*) from orders at(offset => 0);
----
3

select * from orders at(offset => -3600);
---- error 707 Time travel data is not available

select * from orders at(timestamp => '2999-01-01'::timestamp);
---- error Future data

select * from orders at(statement => '01af8c3e-0000-d5a2-0000-6f5900a1b2c3');
---- error not found

-- A query's id names the moment at which it read.
select 1;
set glance = last_query_id();
merge into orders using (select * from orders before(statement => $mistake)) past on orders.id = past.id and past.id = 2
when matched then update set status = past.status;
select (select status from orders where id = 2), (select status from orders at(statement => $glance) where id = 2);
----
paid | lost

create table evidence clone orders before(statement => $mistake);
select count(*) from evidence where status = 'open';
----
2

-- RESTORE keeps the table and its history, so it can be undone too.
alter table orders restore before(statement => $mistake);
select (select count(*) from orders where status = 'lost'),
       (select count(*) from orders before(statement => last_query_id()) where status = 'lost');
----
0 | 2

-- CREATE OR REPLACE makes a new table, and says how to reach the old one.
create or replace table orders as select * from orders at(statement => $mistake);
select * from orders before(statement => $mistake);
---- error 707 UNDROP

select count(distinct table_id) from table(information_schema.table_versions('orders'));
----
2

undrop table orders;
---- error 2002 already exists

alter table orders rename to replacement;
undrop table orders;
----
Table ORDERS successfully restored.

select count(*) from orders before(statement => $mistake) where status = 'open';
----
2
