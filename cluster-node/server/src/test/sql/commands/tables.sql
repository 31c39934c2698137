create table city (
    id int primary key,
    name varchar(20) not null comment 'local spelling',
    founded date default '1900-01-01',
    area number(8, 2),
    unique (name)
) comment = 'places';
----
Table CITY successfully created.

describe table city;
---- only name | type | null? | default | primary key | unique key | comment
----
ID | NUMBER(38,0) | N | NULL | Y | N | NULL
NAME | VARCHAR(20) | N | NULL | N | Y | local spelling
FOUNDED | DATE | Y | '1900-01-01' | N | N | NULL
AREA | NUMBER(8,2) | Y | NULL | N | N | NULL

insert into city (id, name) values (1, 'Oslo'), (2, 'Bern');
---- count 2

insert into city (id, name) values (3, 'Rome'), (4, null);
---- error 100072

insert into city (id, name) values (3, 'Llanfairpwllgwyngyllgogerych');
---- error 100078

-- Keys are recorded, not enforced.
insert into city select id, name, null, 1.005 from city;
---- count 2

select * from city where id = 1;
----
1 | Oslo | 1900-01-01 | NULL
1 | Oslo | NULL | 1.01

show tables like 'city';
---- only name | schema_name | kind | comment | rows | retention_time
----
CITY | PUBLIC | TABLE | places | 4 | 1

show primary keys in table city;
---- only table_name | column_name | key_sequence
----
CITY | ID | 1

show columns like 'area' in table city;
---- only column_name | data_type
----
AREA | {"type":"FIXED","precision":8,"scale":2,"nullable":true}

create table street (name text, city int constraint street_city references city);
show imported keys in table street;
---- only pk_table_name | pk_column_name | fk_column_name | fk_name
----
CITY | ID | CITY | STREET_CITY

create table names as select distinct name from city;
create table renamed (n varchar(4), size) as select name, length(name) from names;
select * from renamed;
---- columns N | SIZE
----
Bern | 4
Oslo | 4

create table blank like city;
insert into blank (id, name) values (9, 'Graz');
select * from blank;
----
9 | Graz | 1900-01-01 | NULL

-- A replacement that fails leaves the old table.
create or replace table names as select 1 / (id - 2) as x from city;
---- error 100051

create table if not exists names as select 1 / 0 as x;
----
NAMES already exists, statement succeeded.

select count(*) from names;
----
2

create or replace table names as select name || '!' as name from names;
select name from names;
----
Bern!
Oslo!

show terse tables starts with 'N';
---- only name
----
NAMES

show tables limit 2 from 'CITY';
---- only name
----
NAMES
RENAMED

create table twice (a int, a int);
---- error duplicate column name 'A'

create table untyped (a);
---- error needs a type

create table fewer (a, b) as select 1;
---- error 2020 declares 2 columns

create table bad (a int default 'seven');
---- error 100038

create table bad (a int, primary key (b));
---- error 904

create table bad (a int) max_partition_row = 5;
---- error Did you mean MAX_PARTITION_ROWS?

drop table cty;
---- error 2003 Did you mean CITY?

drop view city;
---- error not a view

drop table city;
select * from city;
---- error 2003 does not exist
