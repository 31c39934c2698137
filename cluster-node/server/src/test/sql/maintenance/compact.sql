-- Compaction merges small partitions in order, and changes no answer.
create table t (k int, note varchar) max_partition_rows = 100;
insert into t values (5, 'five');
insert into t values (3, 'three'), (9, 'nine');
insert into t values (1, 'one');
delete from t where k = 9;
set deletion = last_query_id();
update t set note = 'THREE' where k = 3;

alter table t compact;
----
Table T compacted: 3 partitions rewritten as 1.

select listagg(k || note, ' ') from t;
----
5five 3THREE 1one

-- It leaves Time Travel intact, and is listed among the versions.
select count(*), max(note) from t before (statement => $deletion);
----
4 | three

select rewrite, rows_inserted, rows_deleted from table(information_schema.table_versions('t')) where rewrite is not null;
----
COMPACT | 0 | 0

alter table t compact;
----
Table T compacted: 0 partitions rewritten as 0.

-- What a clone shares would be stored twice, so it is left alone.
insert into t values (7, 'seven');
create table copy clone t;
delete from t where k = 5;

alter table t compact;
----
Table T compacted: 0 partitions rewritten as 0.

-- A dropped column is folded away, and an added one keeps its default.
create table u (k int, secret varchar) max_partition_rows = 100;
insert into u values (1, 'hush'), (2, 'hush');
alter table u drop column secret;
alter table u add column state varchar default 'new';

alter table u compact;
----
Table U compacted: 1 partitions rewritten as 1.

select * from u where state = 'new';
----
1 | new
2 | new

-- It waits for a writer, whose delete is not lost.
insert into u values (3, 'old');
begin;
delete from u where k = 3;

-- @connection other
-- @blocks
alter table u compact;

-- @connection main
commit;

-- @await other
select k from u;
----
1
2
