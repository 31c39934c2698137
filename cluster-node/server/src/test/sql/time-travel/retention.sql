create database ${database}_PROD;
create schema sales;
create table orders as select 1 as id;
create table precious (id int) data_retention_time_in_days = 90;
create transient table staging (id int);
create temporary table scratch (id int);

alter database ${database}_PROD set data_retention_time_in_days = 30;
show tables;
---- only name | kind | retention_time
----
ORDERS | TABLE | 30
PRECIOUS | TABLE | 90
SCRATCH | TEMPORARY | 1
STAGING | TRANSIENT | 1

alter table staging set data_retention_time_in_days = 2;
---- error 1008

alter table orders set min_data_retention_time_in_days = 2;
---- error 1008 account

alter account set data_retention_time_in_days = 1;
alter account unset data_retention_time_in_days;

-- A temporary table hides a lasting one, for its own session only.
create temporary table orders as select 2 as id;
select id from orders;
----
2

-- @connection other
select id from ${database}_PROD.sales.orders;
----
1

-- @connection main
drop table orders;
select id from orders;
----
1

drop table precious;
show tables history like 'precious';
select "name", "dropped_on" is not null from table(result_scan(-1));
----
PRECIOUS | true

-- A container comes back with what was dropped with it.
drop schema sales;
undrop schema sales;
drop database ${database}_PROD;
undrop database ${database}_PROD;
use schema ${database}_PROD.sales;
select id from orders;
----
1

select * from precious;
---- error 2003

undrop table precious;

-- With no retention there is no way back, and raising it again brings nothing back.
update orders set id = 5;
set changed = last_query_id();
alter table orders set data_retention_time_in_days = 0;
alter table orders unset data_retention_time_in_days;
select * from orders before(statement => $changed);
---- error 707

alter table orders set data_retention_time_in_days = 0;
drop table orders;
undrop table orders;
---- error did not exist or was purged

drop database ${database}_PROD;
