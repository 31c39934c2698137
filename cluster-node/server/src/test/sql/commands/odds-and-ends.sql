-- Spellings that scripts for Snowflake use.
CREATE OR REPLACE LOCAL TEMP TABLE IDENTIFIER('t') (
    "order" INTEGER IDENTITY START 5 INCREMENT 5 NOORDER,
    comment TEXT COMMENT 'a column named like a keyword',
    key CHARACTER VARYING(3) NULL DEFAULT 'abc' UNIQUE,
    price DOUBLE PRECISION DEFAULT -1 NOT NULL,
    made TIMESTAMP WITH LOCAL TIME ZONE DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT pk PRIMARY KEY ("order") RELY
) COPY GRANTS DATA_RETENTION_TIME_IN_DAYS = 0 COMMENT = $$it's here$$;

insert into t (comment) values ('x');
select "order", key, price, made <= current_timestamp() from t;
----
5 | abc | -1 | true

show /* a comment */ columns in table "${database}"."PUBLIC"."T";
---- only column_name | autoincrement
----
order | IDENTITY START 5 INCREMENT 5
COMMENT | (empty)
KEY | (empty)
PRICE | (empty)
MADE | (empty)

create table wrapped as (select 1 as a);
create table with_cte as with w as (select 2 as a) select * from w;
alter table wrapped add (b int, c text default 'c');
alter table wrapped modify (column b set not null);
---- error 100072

alter table wrapped drop b, c;
truncate wrapped;
select table_name from information_schema.table_storage_metrics where active_bytes > 0;
----
T
WITH_CTE

start transaction name nightly;
set inside = current_transaction();
show transactions;
select "name" from table(result_scan(-1)) where "id" = $inside;
----
NIGHTLY

commit work;
select last_transaction() = $inside;
----
true

-- Of several dropped tables of one name, an id picks one.
set first = (select id from information_schema.table_storage_metrics where table_name = 'WITH_CTE');
create or replace table with_cte as select 3 as a;
drop table with_cte cascade;
undrop table identifier($first);
select a from with_cte;
----
2

create database ${database}_GREEN clone ${database};
insert into with_cte values (7);
alter database ${database}_GREEN swap with ${database};
select sum(a) from ${database}.public.with_cte;
----
9

drop database ${database}_GREEN;

-- @connection slow
alter session set statement_timeout_in_seconds = 1;
select count(*) from table(generator(rowcount => 1000000000000)) where seq8() % 7 = 9;
---- error 630 timeout
