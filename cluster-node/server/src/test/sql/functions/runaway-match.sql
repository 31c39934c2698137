-- @skip-script tiny,unpruned,spill each timeout takes a second
create table word as select * from values (''), ('a');

alter session set statement_timeout_in_seconds = 1;

-- A timeout stops a match that would run for years, even one that reads no text.
select regexp_like($1, repeat('(x?|y?)', 60) || 'z') from word;
---- error 630

-- The same while constants are being folded.
select regexp_like('', repeat('(x?|y?)', 60) || 'z');
---- error 630
