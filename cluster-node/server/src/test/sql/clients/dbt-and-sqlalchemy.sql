-- @skip-script tiny,unpruned,spill These statements test what is accepted, not how rows are stored.
-- The forms that dbt-snowflake, snowflake-sqlalchemy and the Python connector send.
alter session set query_tag = 'dbt';
show parameters like 'query_tag' in session;
---- only value
----
dbt

alter session unset query_tag;
ALTER SESSION SET autocommit=False;
ALTER SESSION SET autocommit=True;
use warehouse compute_wh;
select current_warehouse() as warehouse, current_database(), current_schema();
----
COMPUTE_WH | ${database} | PUBLIC

create schema if not exists ${database}.marts
/* {"app": "dbt", "node_id": "model.shop.orders"} */;

show terse schemas in database ${database} limit 10000;
---- only name
----
INFORMATION_SCHEMA
MARTS
PUBLIC

create or replace transient table ${database}.marts.orders copy grants as (
    select * from (with source as (select 1 as id, 'new'::varchar(3) as status) select * from source) order by (id)
);
alter table ${database}.marts.orders cluster by (id);
alter table ${database}.marts.orders resume recluster;
comment on table ${database}.marts.orders IS $$The shop's orders$$;
alter table ${database}.marts.orders alter "ID" COMMENT $$Key$$, "STATUS" COMMENT $$$$;
create or replace view ${database}.marts.open_orders ("ID" COMMENT $$Key$$, "STATUS" COMMENT $$$$) copy grants as (
    select * from ${database}.marts.orders
);
create or replace temporary view ${database}.marts.orders__dbt_tmp as (select 2 as id, 'paid' as status);

describe table "${database}"."MARTS"."ORDERS";
---- only name | type | comment
----
ID     | NUMBER(1,0) | Key
STATUS | VARCHAR(3)  | (any)

alter table "${database}"."MARTS"."ORDERS" alter "STATUS" set data type character varying(16777216);
alter table ${database}.marts.orders add column paid boolean, note character varying(10);
alter table ${database}.marts.orders drop column paid, note;

begin;
merge into ${database}.marts.orders as DBT_INTERNAL_DEST using ${database}.marts.orders__dbt_tmp as DBT_INTERNAL_SOURCE
on ((DBT_INTERNAL_SOURCE.id = DBT_INTERNAL_DEST.id))
when matched then update set "ID" = DBT_INTERNAL_SOURCE."ID", "STATUS" = DBT_INTERNAL_SOURCE."STATUS"
when not matched then insert ("ID", "STATUS") values ("ID", "STATUS");
---- count 1

delete from ${database}.marts.orders as DBT_INTERNAL_DEST
where (id) in (select distinct id from ${database}.marts.orders__dbt_tmp as DBT_INTERNAL_SOURCE);
---- count 1

insert into ${database}.marts.orders ("ID", "STATUS") (select "ID", "STATUS" from ${database}.marts.orders__dbt_tmp);
commit;
insert overwrite into ${database}.marts.orders ("ID", "STATUS") (select "ID", "STATUS" from ${database}.marts.open_orders);
---- count 2

drop view if exists ${database}.marts.orders__dbt_tmp cascade;

show objects in ${database}.MARTS limit 10000 from 'OPEN_ORDERS';
---- only name | kind | rows | is_dynamic | is_iceberg | comment
----
ORDERS | TABLE | 2 | N | N | The shop's orders

show user functions in ${database}.marts;
----

grant select on ${database}.marts.open_orders to sysadmin, useradmin;
revoke select on ${database}.marts.open_orders from useradmin;
show grants on ${database}.marts.open_orders;
---- only privilege | granted_to | grantee_name
----
OWNERSHIP | ROLE | ACCOUNTADMIN
SELECT    | ROLE | SYSADMIN

with tables as (
    select table_catalog as "table_database", table_schema as "table_schema", table_name as "table_name",
           case when is_dynamic = 'YES' and table_type = 'BASE TABLE' then 'DYNAMIC TABLE' else table_type end as "table_type",
           table_owner as "table_owner", clustering_key as "key", row_count as "rows", bytes as "bytes",
           to_varchar(convert_timezone('UTC', last_altered), 'yyyy-mm-dd HH24:MI' || 'UTC') as "modified"
    from ${database}.INFORMATION_SCHEMA.tables where ("table_schema" ilike 'marts' and upper("table_schema") = upper('marts'))
), columns as (
    select table_catalog as "table_database", table_schema as "table_schema", table_name as "table_name",
           column_name as "column_name", ordinal_position as "column_index", data_type as "column_type"
    from ${database}.INFORMATION_SCHEMA.columns
)
select "table_name", "table_type", "column_name" from tables join columns using ("table_database", "table_schema", "table_name")
where "column_index" = 1;
----
ORDERS      | BASE TABLE | ID
OPEN_ORDERS | VIEW       | ID

alter table ${database}.marts.orders rename to ${database}.marts.orders__dbt_backup;
truncate table ${database}.marts.orders__dbt_backup;
drop table if exists ${database}.marts.orders__dbt_backup cascade;

CREATE TABLE marts.users (
    id INTEGER NOT NULL AUTOINCREMENT, name VARCHAR(20), born datetime, price DECIMAL(10, 2),
    PRIMARY KEY (id), UNIQUE (name)
);
DESC TABLE /* sqlalchemy:_has_object */ marts.users TYPE = COLUMNS;
SHOW /* sqlalchemy:get_schema_tables_info */ TABLES IN SCHEMA marts LIMIT 10000;
SHOW INDEXES IN SCHEMA marts;
----

SHOW /* sqlalchemy:_get_schema_primary_keys */ PRIMARY KEYS IN SCHEMA ${database}.marts;
---- only table_name | column_name | key_sequence
----
USERS | ID | 1

SHOW UNIQUE KEYS IN TABLE marts.users;
---- only column_name
----
NAME

SELECT ic.column_name, ic.is_identity, ic.identity_start, ic.identity_increment, ic.identity_generation, ic.identity_cycle,
       ic.identity_ordered, ic.comment, ic.data_type_alias
FROM information_schema.columns ic WHERE ic.table_schema = 'MARTS' AND ic.table_name = 'USERS' AND ic.ordinal_position = 1;
----
ID | YES | 1 | 1 | BY DEFAULT | NO | NO | NULL | NULL
