alter session set timezone = 'europe/oslo', query_tag = 'nightly';
show parameters like 'timezone';
---- only key | value | default | level
----
TIMEZONE | Europe/Oslo | UTC | SESSION

select '2024-07-01 12:00:00 +0000'::timestamp_ltz::varchar;
----
2024-07-01 14:00:00.000 +0200

select query_tag from table(information_schema.query_history_by_session(result_limit => 1));
----
nightly

-- One bad setting leaves the others unset too.
alter session set query_tag = 'other' timezone = 'Mars/Olympus';
---- error 1008 invalid value [Mars/Olympus]

alter session unset timezone;
show parameters like 'query_tag';
---- only value
----
nightly

alter session set time_zone = 'UTC';
---- error 1008 Did you mean TIMEZONE?

alter session set max_partition_rows = 5;
---- error 1008 can be set only on

-- A table takes MAX_PARTITION_ROWS from the nearest level that sets it.
alter database ${database} set max_partition_rows = 50;
create schema small max_partition_rows = 20;
create table public.a as select seq4() as n from table(generator(rowcount => 100)) order by n;
create table small.b as select n from public.a order by n;
create table small.c max_partition_rows = 10 as select n from public.a order by n;
-- @skip cluster Each node writes partitions of its own.
select parse_json(system$clustering_information('public.a', '(n)')):total_partition_count::int,
       parse_json(system$clustering_information('b', '(n)')):total_partition_count::int,
       parse_json(system$clustering_information('c', '(n)')):total_partition_count::int;
----
2 | 5 | 10

show parameters like 'max%' in table b;
---- only value | level
----
20 | SCHEMA

alter table c set max_partition_rows = 0;
---- error 1008 must be from 1

set (low, high) = (3, 2 + 3);
set source = 'small.c';
select count(*) from identifier($source) where n between $low and $high;
----
3

set high = (select max(n) from c);
show variables;
---- only name | value
----
HIGH | 99
LOW | 3
SOURCE | small.c

unset low;
select $low;
---- error LOW

set price = 1.5;
select getvariable('PRICE'), getvariable('never set'), current_client() like 'JDBC %.%';
---- types VARCHAR | VARCHAR | BOOLEAN
----
1.5 | NULL | true
