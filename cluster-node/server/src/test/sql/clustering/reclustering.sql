-- Reclustering sorts overlapping partitions, and changes no answer, now or in the past.
create table numbers max_partition_rows = 100 as
select seq4() as id, seq4() * 37 % 600 as k from table(generator(rowcount => 600));

delete from numbers where id = 0;
set deleted = last_query_id();
alter table numbers cluster by (k);
alter table numbers suspend recluster;

select system$clustering_depth('numbers');
----
6

alter table numbers recluster;
----
Table NUMBERS reclustered: 6 partitions rewritten as 6.

select system$clustering_depth('numbers'), parse_json(system$clustering_information('numbers')):cluster_by_keys::varchar;
----
1 | LINEAR(K)

select count(*), sum(id), count_if(k = id * 37 % 600) from numbers;
----
599 | 179700 | 599

select count(*) from numbers before (statement => $deleted);
----
600

-- Only what overlaps is rewritten: the new partition and the two that it reaches into.
insert into numbers values (1000, 150), (1001, 250);

alter table numbers recluster;
----
Table NUMBERS reclustered: 3 partitions rewritten as 3.

-- Rows in key order need nothing.
insert into numbers select seq4(), 600 + seq4() from table(generator(rowcount => 300));

alter table numbers recluster;
----
Table NUMBERS reclustered: 0 partitions rewritten as 0.

select num_rows_reclustered, num_bytes_reclustered > 0, schema_name
from snowflake.account_usage.automatic_clustering_history
where database_name = '${database}' and table_name = 'NUMBERS' order by end_time;
----
599 | true | PUBLIC
202 | true | PUBLIC

select sum(num_rows_reclustered) from table(information_schema.automatic_clustering_history(table_name => 'numbers'));
----
801

-- No statistic bounds a hash, and the table still comes to rest.
alter table numbers cluster by (hash(id));
alter table numbers suspend recluster;
alter table numbers recluster;

alter table numbers recluster;
----
Table NUMBERS reclustered: 0 partitions rewritten as 0.

-- CREATE TABLE AS sorts as it writes, on several expressions, with NULL last.
create table pairs cluster by (nullif(a * a, 0), b) max_partition_rows = 2 as
select * from values (2, 1), (0, 5), (1, 9), (1, 3), (2, 0) as v (a, b);

-- @skip cluster Nodes give their partitions in no common order.
select seq4(), a, b from pairs;
----
0 | 1 | 3
1 | 1 | 9
2 | 2 | 0
3 | 2 | 1
4 | 0 | 5
