create table orders as select 1 as k;
create table staging clone orders expires after '2 hours';

show tables like 'staging';

select datediff(minute, "created_on", "expires_on") from table(result_scan(last_query_id()));
----
120

alter table staging set expires after '1 day, 12h';
create table copy clone staging;

show tables;

select "name", round(datediff(minute, "created_on", "expires_on") / 60) from table(result_scan(last_query_id()));
----
COPY | NULL
ORDERS | NULL
STAGING | 36

-- No swap or rename brings other data under an expiry, or an expiry under another name.
alter table orders swap with staging;
---- error UNSET EXPIRES

alter table staging rename to live_orders;
---- error UNSET EXPIRES

create schema ci clone public expires after '30 minutes';
use schema public;

alter table orders rename to ci.moved;
---- error Schema

alter table orders swap with ci.orders;
---- error UNSET EXPIRES

alter schema public swap with ci;
---- error UNSET EXPIRES

-- Within an expiring schema, and out of it, tables move freely.
alter table ci.orders swap with ci.copy;
alter table ci.orders rename to public.rescued;

alter table staging unset expires;
alter table orders swap with staging;

create table bad clone orders expires after 'soon';
---- error 1008 such as '2 hours'

create table bad clone orders expires after '2 months';
---- error 1008 '2 months' is not that
