-- @skip-script tiny,unpruned,spill each timeout takes a second
create table word as select * from values (''), ('a');

-- A pattern with more ways to fail than could ever be tried.
select regexp_like($1, repeat('(x?|y?)', 60) || '[z]') from word;
----
false
false

alter session set statement_timeout_in_seconds = 1;

-- A timeout stops a call that would run for hours: each of these matches first reads all that follows it.
select regexp_count(repeat($1, 5000000), '[a]*b|a') from word;
---- error 630

-- The same while constants are being folded.
select regexp_count(repeat('a', 5000000), '[a]*b|a');
---- error 630
