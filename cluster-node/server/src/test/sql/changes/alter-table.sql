create table t (id int, name varchar(5), price number(5, 2));
insert into t values (1, 'one', 1.50), (2, null, 2.50);

alter table t add column kind text default 'old', note text;
alter table t add column if not exists kind int;
alter table t add column required int not null;
---- error non-nullable

alter table t add column drawn int default random();
---- error constant

alter table t alter column name set data type varchar(20), price type number(12, 2);
insert into t (id, name, price, kind) values (3, 'a longer name', 1234567.00, 'new');
alter table t alter name varchar(3);
---- error can grow

alter table t alter name set not null;
---- error 100072

alter table t alter id set not null;
insert into t (name) values ('x');
---- error 100072

alter table t rename column name to label;
alter table t rename column label to id;
---- error duplicate column name

-- A new column of a dropped one's name starts empty.
alter table t drop column price;
alter table t add price float;
select * from t;
---- columns ID | LABEL | KIND | NOTE | PRICE
----
1 | one | old | NULL | NULL
2 | NULL | old | NULL | NULL
3 | a longer name | new | NULL | NULL

alter table t add constraint t_key primary key (id);
alter table t add primary key (kind);
---- error primary key already exists

alter table t rename column id to code;
alter table t rename constraint t_key to t_code;
show primary keys in t;
---- only column_name | constraint_name
----
CODE | T_CODE

alter table t drop primary key;
comment on column t.code is 'stable';
comment on table t is 'things';
alter table t alter kind drop default;
desc table t;
---- only name | default | primary key | comment
----
CODE | NULL | N | stable
LABEL | NULL | N | NULL
KIND | NULL | N | NULL
NOTE | NULL | N | NULL
PRICE | NULL | N | NULL

create schema archive;
alter table public.t rename to archive.things;
create table staging as select 9 as only_column;
alter table things swap with staging;
select * from things;
----
9

show tables;
---- only name | comment | rows
----
STAGING | things | 3
THINGS | (empty) | 1

alter schema archive swap with public;
select * from public.things;
----
9

alter table if exists absent rename to other;
alter table public.things drop column only_column;
---- error cannot drop all
