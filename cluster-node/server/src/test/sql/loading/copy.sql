create table person (id int not null, name varchar(10), born date default '2000-01-01');

-- @file first.csv
id;name;born
1;"Ann; Lee";1990-05-01
2;;1985-12-31
-- @end
-- @file second.csv.gz
id;name;born
3;Bo;
-- @end
put file://${folder}/first.csv @%person;
put 'file://${folder}/second.csv.gz' @public.%person/more;

list @%person;
---- only name
----
first.csv.gz
more/second.csv.gz

copy into person file_format = (type = csv field_delimiter = ';' skip_header = 1);
---- only file | status | rows_loaded
----
first.csv.gz | LOADED | 2
more/second.csv.gz | LOADED | 1

select * from person;
----
1 | Ann; Lee | 1990-05-01
2 | NULL | 1985-12-31
3 | Bo | NULL

-- A file is loaded once, even if its rows are deleted, until it changes, is forced, or the table is truncated.
delete from person where id = 3;
copy into person file_format = (field_delimiter = ';' skip_header = 1);
---- only status
----
Copy executed with 0 files processed.

copy into person from @%person/more force = true file_format = (field_delimiter = ';', skip_header = 1);
---- only rows_loaded
----
1

truncate table person;
copy into person pattern = '.*first.*' purge = true file_format = (field_delimiter = ';' skip_header = 1);
---- only rows_loaded
----
2

remove @%person;
---- only name | result
----
more/second.csv.gz | removed

-- One bad value, and no file is loaded.
-- @file good.csv
10,Cy
-- @end
-- @file bad.csv
11,Di
twelve,Ed
-- @end
put file://${folder}/good.csv @%person auto_compress = false;
put file://${folder}/bad.csv @%person auto_compress = false;
copy into person (id, name);
---- error 100038 bad.csv

select count(*) from person;
----
2

-- @file bad.csv
11,Di
12,Ed
-- @end
put file://${folder}/bad.csv @%person auto_compress = false overwrite = true;
begin;
copy into person (id, name) files = ('good.csv');
rollback;
copy into person (id, name);
---- only file | rows_loaded
----
bad.csv | 2
good.csv | 1

select * from person where id = 12;
----
12 | Ed | 2000-01-01

copy into person files = ('absent.csv');
---- error absent.csv
