-- @skip-script tiny,unpruned,spill it reads no table, and takes seconds
create warehouse ${database}_WH max_concurrency_level = 1 auto_suspend = 1;
create view endless as select sum(seq8() % 7) as total from table(generator(rowcount => 1000000000000));
create view brief as select count(seq4()) as total from table(generator(rowcount => 5));

-- @connection hog
use warehouse ${database}_WH;
-- @blocks
select * from endless;
---- error 604

-- @connection waiter
use warehouse ${database}_WH;
-- @blocks
select * from brief;
----
5

-- @connection main
show warehouses like '${database}_WH';
---- only running | queued
----
1 | 1

select execution_status from table(information_schema.query_history()) where warehouse_name = '${database}_WH' order by start_time;
----
RUNNING
QUEUED

alter warehouse ${database}_WH set statement_queued_timeout_in_seconds = 1;
select * from brief;
---- error 630 queue

-- Another warehouse does not wait for this one.
use warehouse compute_wh;
select * from brief;
----
5

set hog = (select query_id from table(information_schema.query_history())
    where warehouse_name = '${database}_WH' and execution_status = 'RUNNING');
select system$cancel_query($hog);
-- @await hog
-- @await waiter

-- The lower of the session's and the warehouse's timeout counts.
-- @connection hog
alter warehouse ${database}_WH set statement_timeout_in_seconds = 1;
select * from endless;
---- error 630 timeout of 1 second

alter warehouse ${database}_WH unset statement_timeout_in_seconds;
-- @blocks
select * from endless;
---- error 604

-- @connection main
alter warehouse ${database}_WH abort all queries;
-- @await hog
-- @sleep 3500
show warehouses like '${database}_WH';
---- only state
----
SUSPENDED

drop warehouse ${database}_WH;
