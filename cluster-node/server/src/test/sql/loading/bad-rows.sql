create table t (id int not null, word varchar(3));

-- @file good.csv
1,one
-- @end
-- @file mixed.csv
2,two
x,bad
3,three
4,"a"b
5
6,six
-- @end
-- @file open.csv
7,ok
8,"never closed
-- @end
put file://${folder}/*.csv @%t auto_compress = false;

copy into t validation_mode = return_errors;
---- only FILE | LINE | CHARACTER | CODE | COLUMN_NAME | REJECTED_RECORD
----
mixed.csv | 2 | 1 | 100038 | 1 (ID) | x,bad
mixed.csv | 3 | 3 | 100078 | 2 (WORD) | 3,three
mixed.csv | 4 | 1 | 100016 | NULL | 4,"a"b
mixed.csv | 5 | 1 | 100080 | NULL | 5
open.csv | NULL | NULL | 100016 | NULL | NULL

copy into t files = ('good.csv') validation_mode = return_5_rows;
----
1 | one

copy into t;
---- error 100038 mixed.csv', line 2

select count(*) from t;
----
0

copy into t on_error = skip_file;
---- only file | status | rows_parsed | rows_loaded | errors_seen | first_error_line
----
good.csv | LOADED | 1 | 1 | 0 | NULL
mixed.csv | LOAD_FAILED | 6 | 0 | 4 | 2
open.csv | LOAD_FAILED | 1 | 0 | 1 | NULL

select id from t;
----
1

-- Four errors reach a limit of four, and exceed half of six rows.
copy into t files = ('mixed.csv') on_error = skip_file_4;
---- count 0

copy into t files = ('mixed.csv') on_error = 'skip_file_50%';
---- count 0

-- A file that failed is tried again. One with rows left out is not purged.
copy into t on_error = continue truncatecolumns = true purge = true;
---- only file | status | rows_loaded | errors_seen
----
mixed.csv | PARTIALLY_LOADED | 3 | 3
open.csv | LOAD_FAILED | 0 | 1

select * from t order by id;
----
1 | one
2 | two
3 | thr
6 | six

list @%t pattern = 'mixed.*';
---- only name
----
mixed.csv

select status, count(*) from table(information_schema.copy_history(table_name => 't')) group by status;
----
Loaded | 1
Partially loaded | 1
Load failed | 5

-- An error in a transformation belongs to its row too.
truncate table t;

copy into t from (select 12 / ($1 - 2), 'x' from @%t/mixed);
---- error 100051 line 1, column 1 (ID)

copy into t from (select 12 / ($1 - 2), 'x' from @%t/mixed) on_error = continue;

select id from t order by id;
----
3
4
12
