create table sale (id int not null, item varchar(12), price number(6,2), sold date);

-- Left unset, the options read an ordinary file.
-- @file plain.csv
id,item,price,sold
1,"Tea, green",2.5,2024-01-31

2,"5"" disc
two",,
3,C:\new,\N,31-Jan-2024
4,"","",01/31/2024
-- @end
put file://${folder}/plain.csv @%sale/plain;

copy into sale from @%sale/plain;
---- error 100038 plain.csv.gz', line 1, column 1 (ID)

copy into sale from @%sale/plain file_format = (type = csv skip_header = 1);

select * from sale order by id;
----
1 | Tea, green | 2.50 | 2024-01-31
2 | 5" disc\ntwo | NULL | NULL
3 | C:\new | NULL | 2024-01-31
4 | (empty) | NULL | 2024-01-31

-- @file semicolons.csv
5; "a;b" ;NA;01/02/2024
-- @end
put file://${folder}/semicolons.csv @%sale/semicolons auto_compress = false;

copy into sale from @%sale/semicolons;
---- error 100080 set FIELD_DELIMITER = ';'

copy into sale from @%sale/semicolons file_format = (field_delimiter = ';' trim_space = true);
---- error 100038 set NULL_IF = ('NA')

copy into sale from @%sale/semicolons file_format = (field_delimiter = ';' trim_space = true null_if = ('NA', ''));
---- error 100040 Date '01/02/2024' is ambiguous

copy into sale from @%sale/semicolons file_format = (field_delimiter = ';' trim_space = true null_if = ('NA') date_format = 'DD/MM/YYYY');

-- @file escapes.csv
6,"a\,b,1,2024-01-31,extra
7,x
-- @end
put file://${folder}/escapes.csv @%sale/escapes;

copy into sale from @%sale/escapes;
---- error its closing quote is missing

copy into sale from @%sale/escapes
    file_format = (field_optionally_enclosed_by = none escape_unenclosed_field = '\\' error_on_column_count_mismatch = false);

select * from sale where id > 4 order by id;
----
5 | a;b | NULL | 2024-02-01
6 | "a,b | 1.00 | 2024-01-31
7 | x | NULL | NULL

-- A bad row anywhere loads nothing.
-- @file long.csv
8,fine,1,
9,much too long for it,1,
,no id,1,
-- @end
put file://${folder}/long.csv @%sale/long;

copy into sale from @%sale/long;
---- error 100078 line 2, column 2 (ITEM)

copy into sale from @%sale/long file_format = (skip_header = 2);
---- error 100072 line 3, column 1 (ID)

copy into sale from @%sale/long file_format = (field_delimter = ';');
---- error FIELD_DELIMTER

select count(*) from sale;
----
7

-- A header would fit text columns, so it is recognised by its names.
create table person (first_name varchar, city varchar);

-- @file people.csv
Staff list,
First name,City
Ada,Oslo
-- @end
put file://${folder}/people.csv @%person;

copy into person;
---- error Set SKIP_HEADER = 2

copy into person file_format = (skip_header = 2);

select * from person;
----
Ada | Oslo

-- A record of delimiters alone is a spreadsheet's empty row, or a row of NULLs.
-- @file gaps.csv
,
,Bern
-- @end
put file://${folder}/gaps.csv @%person;

copy into person from @%person/gaps;
---- error SKIP_EMPTY_RECORDS

copy into person from @%person/gaps file_format = (skip_empty_records = true);
---- count 1

copy into person from @%person/gaps file_format = (skip_empty_records = false) force = true;
---- count 2

create table every (b boolean, f float, x binary, t time, n timestamp_ntz, z timestamp_tz, v variant, big number(38,0));

-- @file every.tsv
yes	-1.5e3	0aFF	13:05	2024-01-31T13:05:00.5	2024-01-31 13:05:00 +01:00	{"a": [1]}	12345678901234567890123
-- @end
put file://${folder}/every.tsv @%every;

copy into every file_format = (field_delimiter = '\t');

select * from every;
----
true | -1500 | 0AFF | 13:05:00 | 2024-01-31 13:05:00.5 | 2024-01-31 13:05:00 +0100 | {"a":[1]} | 12345678901234567890123
