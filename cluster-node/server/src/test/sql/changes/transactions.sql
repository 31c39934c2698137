create table account (name text, balance int);
create table journal (amount int);
insert into account values ('ann', 100), ('bo', 0);

begin;
update account set balance = balance + iff(name = 'ann', -30, 30);
insert into journal values (30);
select sum(amount) from journal;
----
30

-- A failed statement undoes only itself.
insert into journal values (1 / 0);
---- error 100051

-- Others see nothing yet, and neither readers nor inserts wait.
-- @connection other
select balance from account where name = 'ann';
----
100

insert into account values ('cy', 1);
alter session set lock_timeout = 0;
update account set balance = 0;
---- error 625

show locks;
select "status" from table(result_scan(-1)) where "resource" = '${database}.PUBLIC.ACCOUNT';
----
HOLDING

-- Each statement sees what was committed before it began.
-- @connection main
select count(*) from account;
----
3

commit;
-- @connection other
select balance, (select sum(amount) from journal) from account where name = 'ann';
----
70 | 30

-- With AUTOCOMMIT off a change opens a transaction, and DDL commits it.
-- @connection main
alter session set autocommit = false;
truncate table journal;
rollback;
insert into journal values (5);
create table unrelated (a int);
rollback;
select sum(amount), current_transaction() from journal;
----
35 | NULL

alter session set autocommit = true transaction_abort_on_error = true;
begin;
delete from journal;
select 1 / 0;
---- error 100051

insert into journal values (1);
---- error aborted

rollback;
select count(*) from journal;
----
2

-- Of two transactions that wait for each other, the later statement fails.
alter session unset transaction_abort_on_error;
begin;
update account set balance = 1;
-- @connection other
alter session unset lock_timeout;
begin;
delete from journal;
-- @blocks
update account set balance = balance + 1;
---- count 3

-- @connection main
delete from journal;
---- error eadlock

commit;
-- @await other
-- @connection other
commit;
select sum(balance) from account;
----
6

-- A stuck transaction can be ended from outside.
begin;
delete from account;
-- @connection main
show locks;
set stuck = (select "transaction" from table(result_scan(-1)) where "resource" = '${database}.PUBLIC.ACCOUNT');
select system$abort_transaction($stuck);
update account set balance = 0;
---- count 3

-- @connection other
commit;
---- error aborted

select count(*) from account;
----
3

-- So can a statement.
begin;
delete from account;
-- @connection third
-- @blocks
update ${database}.public.account set balance = 5;
---- error 604

-- @connection main
set waiting = (select query_id from table(information_schema.query_history())
    where execution_status in ('RUNNING', 'BLOCKED') and query_text like 'update ${database}%');
select system$cancel_query($waiting);
-- @await third
