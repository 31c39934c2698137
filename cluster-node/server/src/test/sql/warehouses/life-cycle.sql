create table t max_partition_rows = 1000 as select seq4() as n, random() as noise from table(generator(rowcount => 100));
create view last_query as select * from table(information_schema.query_history_by_session(result_limit => 1));
alter session set use_cached_result = false;

create warehouse ${database}_WH with warehouse_size = 'x-small' auto_suspend = 60 auto_resume = false initially_suspended = true;
show warehouses like '${database}_WH';
---- only state | size | is_current | auto_suspend | auto_resume
----
SUSPENDED | X-Small | Y | 60 | false

select sum(n) from t;
---- error 606 AUTO_RESUME is off

-- What the metadata can answer wakes no warehouse.
-- @skip unpruned statistics are not used
select count(*), max(n) from t;
----
100 | 99

-- @skip unpruned statistics are not used
select operator_type from table(get_query_operator_stats(last_query_id()));
----
METADATA-BASED RESULT

alter warehouse ${database}_WH suspend;
---- error 90064

alter warehouse ${database}_WH set auto_resume = true, warehouse_size = xxlarge;

-- Each warehouse has a cache of its own, which suspension empties.
select sum(n) from t;
select warehouse_name, warehouse_size, percentage_scanned_from_cache from last_query;
----
${database}_WH | 2X-Large | 0

select sum(n) from t;
select percentage_scanned_from_cache from last_query;
----
1

alter warehouse ${database}_WH resume;
---- error 90064

alter warehouse ${database}_WH resume if suspended;
alter warehouse ${database}_WH suspend;
select sum(n) from t;
select percentage_scanned_from_cache from last_query;
----
0

select count(*) > 0, min(credits_used) > 0, sum(credits_used) < 0.1
from table(information_schema.warehouse_metering_history(warehouse_name => '${database}_WH'));
----
true | true | true

alter warehouse ${database}_WH set warehouse_size = huge;
---- error 1008 HUGE

alter warehouse ${database}_WH set max_cluster_count = 4;
---- error 2 MAX_CLUSTER_COUNT

alter warehouse ${database}_WH set reserved_nodes = ('nowhere');
---- error 1008 no node 'nowhere'

show nodes;
select count_if("is_current" = 'Y'), count_if("state" <> 'UP'), sum("shards") > 0 from table(result_scan(-1));
----
1 | 0 | true

alter warehouse ${database}_WH rename to ${database}_OTHER;
select current_warehouse();
----
${database}_OTHER

drop warehouse ${database}_OTHER;
select sum(n) from t;
---- error 606 No active warehouse

select count(distinct warehouse_id) from snowflake.account_usage.warehouse_metering_history where warehouse_name = '${database}_OTHER';
----
1
