-- Faults that other warehouses have shipped.

-- A filter on an added column's default must find the rows that were there before it.
create table a (n int);
insert into a values (1), (2);
alter table a add column tier int default 7;
insert into a values (3, 9);
select n from a where tier = 7;
----
1
2

select min(tier), max(tier), count(tier) from a;
----
7 | 9 | 3

-- Inserting, updating and deleting in one uncommitted partition must hit the right rows.
create table b (n int, word text);
begin;
insert into b values (1, 'one'), (2, 'two'), (3, 'three'), (4, 'four');
delete from b where n = 1;
update b set word = 'THREE' where n = 3;
delete from b where n = 2;
update b set n = 40 where n = 4;
commit;
select * from b;
----
3 | THREE
40 | four

-- History is read under today's column names, also when two have changed places.
create table c (x int, y int);
insert into c values (1, 2);
update c set x = 10;
set changed = last_query_id();
alter table c rename column x to z;
alter table c rename column y to x;
select z, x from c before(statement => $changed) where z = 1;
----
1 | 2

-- Answers from metadata must not count deleted rows.
create table d max_partition_rows = 1000 as select seq4() as n, iff(seq4() = 5, null, 1) as flag from table(generator(rowcount => 1000));
delete from d where n in (0, 5, 999);
select min(n), max(n), count(*), count(flag) from d;
----
1 | 998 | 997 | 997

-- Two upserts of a new key, each a delete and then an insert, leave one row.
create table e (id int, writer text);
begin;
delete from e where id = 1;
insert into e values (1, 'main');
-- @connection other
begin;
-- @blocks
delete from e where id = 1;
---- count 1

-- @connection main
commit;
-- @await other
-- @connection other
insert into e values (1, 'other');
commit;
select * from e;
----
1 | other
