create table orders max_partition_rows = 500 as select seq4() as id, random() as payload, 'open' as status from table(generator(rowcount => 1000));
create view open_orders as select * from orders where status = 'open';
create schema audit;
create view bill as
select table_catalog, table_name, deleted, clone_group_id, active_bytes as active, time_travel_bytes as history,
       failsafe_bytes as failsafe, retained_for_clone_bytes as retained
from snowflake.account_usage.table_storage_metrics where startswith(table_catalog, '${database}');
use schema public;
set size = (select active from audit.bill);

-- A clone costs nothing until it changes, and then only what changed.
create table orders_dev clone orders copy grants;
select table_name, active / $size, count(*) over (partition by clone_group_id) from audit.bill;
----
ORDERS | 1.000000 | 2
ORDERS_DEV | 0.000000 | 2

update orders_dev set status = 'paid' where id < 10;
select active between 1 and $size / 4 from audit.bill where table_name = 'ORDERS_DEV';
----
true

select (select count(*) from open_orders), (select count(*) from orders_dev where status = 'open');
----
1000 | 990

-- Blue and green.
alter table orders swap with orders_dev;
select count(*) from open_orders;
----
990

alter table orders swap with orders_dev;

-- Dropping the source frees nothing that the clone still reads.
select parse_json(system$storage_freed_by_drop('orders')):bytes_freed::int;
----
0

drop table orders;
select deleted, active, retained = $size from audit.bill where table_name = 'ORDERS';
----
true | 0 | true

undrop table orders;
drop table orders_dev;
truncate table orders;
select active_bytes, time_travel_bytes = $size, is_transient from information_schema.table_storage_metrics where table_name = 'ORDERS';
----
0 | true | NO

alter table orders restore before(statement => last_query_id(-2));

-- A throw-away copy of the whole database.
create transient database ${database}_CI clone ${database};
show tables in database ${database}_CI;
---- only name | kind | rows
----
ORDERS | TRANSIENT | 1000

delete from ${database}_CI.public.orders where id >= 100;
select (select count(*) from ${database}_CI.public.open_orders), (select count(*) from ${database}.public.open_orders);
----
100 | 1000

create table ${database}.public.kept clone ${database}_CI.public.orders;
---- error Transient object cannot be cloned to a permanent object

drop database if exists ${database}_CI;
use database ${database};
insert into orders values (-1, 0, 'open');
create schema yesterday clone public before(statement => last_query_id());
select count(*) from yesterday.orders;
----
1000

-- Lowering retention moves history to Fail-safe at once.
truncate table public.orders;
drop schema yesterday;
alter table public.orders set data_retention_time_in_days = 0;
select table_name, round(sum(active) / pow(1024, 3), 9), sum(history + retained + failsafe) > $size from audit.bill
where table_name = 'ORDERS' group by table_name;
----
ORDERS | 0 | true
