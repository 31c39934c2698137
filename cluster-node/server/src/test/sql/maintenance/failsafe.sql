-- With no retention, history goes straight to Fail-safe, which only FROM FAILSAFE reaches.
create table t (k int) data_retention_time_in_days = 0;
insert into t values (1), (2);
truncate table t;
set mistake = last_query_id();
insert into t values (3);

select * from t before (statement => $mistake);
---- error 707 Time travel data is not available

create table recovered clone t before (statement => $mistake) from failsafe;

select * from recovered;
----
1
2

drop table t;

undrop table t;
---- error did not exist or was purged

create table t clone t from failsafe;

select * from t;
----
3

-- A table in a dropped schema is found by the name that it had.
create schema gone data_retention_time_in_days = 0;
create table gone.t as select 42 as k;
drop schema gone;
use schema public;
create table from_gone clone gone.t from failsafe;

select * from from_gone;
----
42

create transient table scratch as select 1 as k;
drop table scratch;

create transient table again clone scratch from failsafe;
---- error 707 has no Fail-safe

create table again clone never_was from failsafe;
---- error 707 Fail-safe has no table of that name

-- An erasure: delete, fold, purge. Nothing reaches the old rows afterwards, but a clone keeps what it needs.
create table people (name varchar) max_partition_rows = 2;
insert into people values ('Anna'), ('Ben');
create table kept clone people;
insert into people values ('Cora'), ('Dan');
delete from people where name = 'Cora';
set erasure = last_query_id();
alter table people compact;
alter table people purge history;

select * from people before (statement => $erasure);
---- error 707

create table back clone people before (statement => $erasure) from failsafe;
---- error 707 has been purged

select time_travel_bytes, failsafe_bytes from information_schema.table_storage_metrics where table_name = 'PEOPLE';
----
0 | 0

select * from people;
----
Anna
Ben
Dan

drop table people;
alter table people purge history;

undrop table people;
---- error did not exist or was purged

select * from kept;
----
Anna
Ben

alter table never_was purge history;
---- error 2003

alter session set pause_maintenance = true;
---- error can be set only on the account
