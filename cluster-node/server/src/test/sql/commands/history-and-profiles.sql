create table reading max_partition_rows = 10 as select seq4() as n, seq4() % 7 as weekday from table(generator(rowcount => 100)) order by n;

select sum(weekday) from reading where n between 20 and 21;
----
6

-- @skip unpruned it scans everything
select query_type, execution_status, partitions_scanned, partitions_total, bytes_scanned > 0, rows_produced
from table(information_schema.query_history()) where query_id = last_query_id();
----
SELECT | SUCCESS | 1 | 10 | true | 1

-- @skip unpruned it scans everything
select operator_statistics:pruning
from table(get_query_operator_stats(last_query_id(-2))) where operator_type = 'TableScan';
----
{"partitions_scanned":1,"partitions_total":10}

select count(*), min(n), max(n) from reading;
----
100 | 0 | 99

-- @skip unpruned statistics are not used
select bytes_scanned from snowflake.account_usage.query_history where query_id = last_query_id();
----
0

select 1 / 0;
---- error 100051

select execution_status, error_code from table(information_schema.query_history_by_session(result_limit => 1));
----
FAILED_WITH_ERROR | 100051

select * from table(result_scan(last_query_id(-2)));
---- error has no result

show tables;
select "name", "rows" from table(result_scan(last_query_id()));
----
READING | 100

select 1 as a, 2 as a;
select * from table(result_scan(-1));
---- columns A | A_1
----
1 | 2

select last_query_id(-1000);
----
NULL

explain select n from reading where n < 5;
-- @skip unpruned it scans everything
select "partitionsTotal", "partitionsAssigned" from table(result_scan(-1)) where "operation" = 'TableScan';
----
10 | 1

select system$clustering_depth('reading', '(n)'), system$clustering_depth('reading', '(weekday)'),
       system$clustering_depth('reading', '(trunc(n, -1))'), system$clustering_depth('reading', '(weekday)', 'n < 30');
----
1 | 10 | 1 | 3

select i:cluster_by_keys::text, i:total_constant_partition_count::int, i:average_overlaps::float, i:partition_depth_histogram:"00010"::int
from (select parse_json(system$clustering_information('reading', '(weekday)')) as i);
----
LINEAR(weekday) | 0 | 9 | 10

select system$clustering_information('reading');
---- error no clustering key
