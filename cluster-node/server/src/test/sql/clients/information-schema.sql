-- @skip-script tiny,unpruned,spill The catalog does not depend on how rows are stored.
create sequence ids start 5 increment 2;
create table parent (id int autoincrement start 10 increment 5, constraint parent_key primary key (id));
create transient table "Child" (
    id int default ids.nextval,
    "order" varchar(5) not null comment 'it''s \\',
    at timestamp_tz(3),
    constraint child_parent foreign key (id) references parent (id)
) cluster by (id) max_partition_rows = 7 comment = 'rows';
create function twice(x number(9,2), y int default 1) returns number(10,2) as 'x * 2 + length(\'\')';
create view few (n) as select twice(id) from "Child";
create file format piped field_delimiter = '|' null_if = ('', 'none');
insert into parent values (default), (default);

select table_schema, table_name, table_owner, table_type, is_transient, clustering_key, row_count, comment, last_altered > created
from information_schema.tables;
----
PUBLIC | PARENT | ACCOUNTADMIN | BASE TABLE | NO  | NULL       | 2    | NULL | true
PUBLIC | Child  | ACCOUNTADMIN | BASE TABLE | YES | LINEAR(ID) | 0    | rows | false
PUBLIC | FEW    | ACCOUNTADMIN | VIEW       | NO  | NULL       | NULL | NULL | false

select column_name, ordinal_position, data_type, is_nullable, column_default, character_maximum_length, numeric_precision,
       datetime_precision, is_identity, identity_start
from ${database}.information_schema.columns where table_name <> 'FEW';
----
ID    | 1 | NUMBER       | NO  | NULL        | NULL | 38   | NULL | YES | 10
ID    | 1 | NUMBER       | YES | ids.nextval | NULL | 38   | NULL | NO  | NULL
order | 2 | TEXT         | NO  | NULL        | 5    | NULL | NULL | NO  | NULL
AT    | 3 | TIMESTAMP_TZ | YES | NULL        | NULL | NULL | 3    | NO  | NULL

select schema_name from information_schema.schemata;
----
PUBLIC
INFORMATION_SCHEMA

select c.table_name, constraint_type, unique_constraint_name
from information_schema.table_constraints c left join information_schema.referential_constraints using (constraint_name);
----
PARENT | PRIMARY KEY | NULL
Child  | FOREIGN KEY | PARENT_KEY

select s.start_value, s.increment, function_name, argument_signature, file_format_type, v.table_name, catalog_name
from information_schema.sequences s, information_schema.functions, information_schema.file_formats, information_schema.views v,
     information_schema.information_schema_catalog_name;
----
5 | 2 | TWICE | (X NUMBER, Y NUMBER) | CSV | FEW | ${database}

show exported keys in table parent;
---- only pk_table_name | fk_table_name | fk_name
----
PARENT | Child | CHILD_PARENT

show functions like 'tw%';
---- only name | is_builtin
----
TWICE | N

show functions like 'upper';
---- only name | is_builtin
----
UPPER | Y

select get_ddl('table', '"Child"');
----
create or replace TRANSIENT TABLE "Child" cluster by (ID) (\n\tID NUMBER(38,0) DEFAULT ids.nextval,\n\t"order" VARCHAR(5) NOT NULL COMMENT 'it''s \\',\n\tAT TIMESTAMP_TZ(3),\n\tconstraint CHILD_PARENT foreign key (ID) references PARENT(ID)\n) MAX_PARTITION_ROWS=7 COMMENT='rows';

select get_ddl('sequence', 'ids', true), startswith(get_ddl('function', 'twice(int, int)'), 'create or replace function TWICE(X NUMBER(9,2)');
----
create or replace sequence ${database}.PUBLIC.IDS start 5 increment 2; | true

-- A role sees only what it has a privilege on.
grant usage on database ${database} to role sysadmin;
grant usage on schema public to role sysadmin;
grant select on view few to role sysadmin;
use role sysadmin;
select table_name from information_schema.columns;
----
FEW

select table_name, grantee, privilege_type from information_schema.table_privileges;
----
FEW | ACCOUNTADMIN | OWNERSHIP
FEW | SYSADMIN     | SELECT

select get_ddl('table', 'parent');
---- error 2003 not authorized

select role_name from information_schema.enabled_roles where role_name like '%ADMIN';
----
SYSADMIN
