-- @skip-script unpruned pruning is what the advice is about
create table sales max_partition_rows = 100 as
select seq4() as id, dateadd(day, seq4() * 37 % 100, '2024-01-01'::date) as day, seq4() % 2 as flag
from table(generator(rowcount => 1000));

select parse_json(system$clustering_advice('sales')) as a, a:scans_examined, a:recommended_key::varchar;
----
(any) | 0 | NULL

select sum(id) from sales where day = '2024-02-05';
select sum(id) from sales where day between '2024-03-02' and '2024-03-04';
select sum(id) from sales where to_char(day, 'YYYY-MM-DD') = '2024-01-05';
select sum(id) from sales where day in ('2024-02-15', '2024-02-16');
select sum(id) from sales where flag = 1;

-- Sorted by day, four of the five scans would open one partition in ten. Sorted by flag, one would open half.
select parse_json(system$clustering_advice('sales')) as a, a:scans_examined, a:partitions_skipped_percent::int,
    a:recommended_key::varchar, a:rewrite_rows, a:rewrite_bytes > 0;
----
(any) | 5 | 0 | (DAY) | 1000 | true

select value:key::varchar, value:partitions_skipped_percent::float
from table(flatten(parse_json(system$clustering_advice('sales')):candidates))
where not contains(value:key, ',');
----
(DAY) | 72
(FLAG) | 10

alter table sales cluster by (day);
alter table sales recluster;

select parse_json(system$clustering_advice('sales')) as a, a:partitions_skipped_percent::float, a:recommended_key::varchar;
----
(any) | 72 | NULL
