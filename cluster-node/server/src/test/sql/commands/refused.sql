-- What is not built says so by name.
create task nightly schedule = '1 minute' as select 1;
---- error 2 Unsupported feature 'TASK'

create or replace stream s on table t;
---- error 2 Unsupported feature 'STREAM'

show pipes;
---- error 2 Unsupported feature 'PIPE'

create external table e (a int) location = @s;
---- error 2 Unsupported feature 'EXTERNAL TABLE'

create materialized view m as select 1 as a;
---- error 2 Unsupported feature 'MATERIALIZED VIEW'

create masking policy p as (v string) returns string -> v;
---- error 2 Unsupported feature 'MASKING POLICY'

create procedure p() returns int language sql as $$ begin return 1; end $$;
---- error 2 Unsupported feature 'PROCEDURE'

call p();
---- error 2 Unsupported feature 'CALL'

create function f() returns float language javascript as 'return 1';
---- error 2 Unsupported feature 'LANGUAGE JAVASCRIPT'

create table t (a int check (a > 0));
---- error 2 Unsupported feature 'CHECK'

create database role r;
---- error 2 Unsupported feature 'DATABASE ROLE'

-- A password does not reach the history, even from a statement that fails.
create user ann password = 'tulip''s';
---- error 1008 8 to 256 characters

select query_text from table(information_schema.query_history_by_session(result_limit => 1));
----
create user ann password = '***'

create tabel t (a int);
---- error 1003 unexpected 'tabel'
