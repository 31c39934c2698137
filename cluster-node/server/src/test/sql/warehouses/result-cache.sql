create table sale (channel text, amount int, at timestamp_ltz);
insert into sale values ('web', 10, '2024-01-01 23:30:00 +0000'), ('app', 5, '2024-01-01 12:00:00 +0000');
create view was_reused as
select warehouse_name is null and bytes_scanned = 0 as reused from table(information_schema.query_history_by_session(result_limit => 1));
create view total as select sum(amount) as amount from sale;

select channel, sum(amount) from sale group by channel;
select * from was_reused;
----
false

-- Case, spacing, aliases and the session do not matter.
-- @connection other
SELECT channel AS c,   SUM(amount) AS s FROM public.sale GROUP BY 1;
---- columns C | S
----
app | 5
web | 10

select * from was_reused;
----
true

select operator_type from table(get_query_operator_stats(last_query_id(-2)));
----
QUERY RESULT REUSE

alter session set use_cached_result = false;
select channel, sum(amount) from sale group by channel;
select * from was_reused;
----
false

-- A transaction's own writes are neither hidden by the cache nor shown through it.
-- @connection main
select * from total;
----
15

begin;
insert into sale values ('web', 100, null);
select * from total;
----
115

-- @connection third
select * from total;
----
15

-- @connection main
commit;
-- @connection third
select * from total;
----
115

-- These do matter: a view's text, a variable, a setting, and the table behind a name.
create or replace view total as select sum(amount) * 2 as amount from sale;
select * from total;
----
230

set least = 6;
select sum(amount) from sale where amount > $least;
set least = 60;
select sum(amount) from sale where amount > $least;
----
100

select count(distinct at::date) from sale;
----
1

alter session set timezone = 'Europe/Oslo';
select count(distinct at::date) from sale;
----
2

create table empty like sale;
alter table sale swap with empty;
select * from total;
----
NULL

alter table sale swap with empty;
alter table sale drop column amount;
alter table sale add column amount int default 1;
select * from total;
----
6

select max(channel || uuid_string()) > '' from sale;
select max(channel || uuid_string()) > '' from sale;
select * from was_reused;
----
false

select sum(iff(at < current_timestamp(), 1, 0)) from sale;
select sum(iff(at < current_timestamp(), 1, 0)) from sale;
select * from was_reused;
----
false
