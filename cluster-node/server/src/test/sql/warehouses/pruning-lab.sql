-- Shuffled orders, then sorted ones: what pruning and each of the three caches saves.
create warehouse ${database}_WH auto_suspend = 60;
create schema if not exists ${database}.practice max_partition_rows = 5000;
use schema ${database}.practice;
create view last_query as select * from table(information_schema.query_history_by_session(result_limit => 1));

create or replace table shuffled as
select seq4() as id,
       dateadd(day, uniform(0, 1825, random()), '2021-01-01'::date) as placed,
       array_construct('web', 'app', 'shop')[uniform(0, 2, random())]::varchar as channel,
       uniform(500, 50000, random()) / 100 as amount
from table(generator(rowcount => 20000)) order by id;
create or replace table sorted as select * from shuffled order by placed;

select i:total_partition_count, i:average_overlaps::float, i:average_depth::float
from (select parse_json(system$clustering_information('SHUFFLED', '(placed)')) as i
      union all select parse_json(system$clustering_information('SORTED', '(placed)')));
----
4 | 3 | 4
4 | 0 | 1

select sum(amount) from shuffled where placed = '2021-06-15';
select partitions_scanned, partitions_total from last_query;
----
4 | 4

select sum(amount) from sorted where month(placed) = 1 and year(placed) = 2021;
-- @skip unpruned it scans everything
select round(100 * partitions_scanned / nullif(partitions_total, 0), 1), percentage_scanned_from_cache from last_query;
----
25.0 | 1

alter warehouse ${database}_WH suspend;
select sum(amount) from sorted where month(placed) = 1 and year(placed) = 2021;
select bytes_scanned, warehouse_name from last_query;
----
0 | NULL

alter session set use_cached_result = false;
select sum(amount) from sorted where month(placed) = 1 and year(placed) = 2021;
select bytes_scanned > 0, percentage_scanned_from_cache from last_query;
----
true | 0

alter table shuffled cluster by (placed);
alter table shuffled suspend recluster;
show tables like 'SHUFFLED';
---- only cluster_by | automatic_clustering
----
LINEAR(PLACED) | OFF

-- A result outlives the rewriting of its table, which changes no row.
alter session set use_cached_result = true;
select channel, sum(amount) from shuffled group by channel;
alter table shuffled recluster;
select channel, sum(amount) from shuffled group by channel;
select bytes_scanned, system$clustering_depth('shuffled') from last_query;
----
0 | 1

drop warehouse ${database}_WH;
