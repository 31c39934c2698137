create file format semicolons type = csv field_delimiter = ';' skip_header = 1 comment = 'from the shop';

create stage inbox file_format = semicolons;

show stages;
---- only name | type | has_credentials
----
INBOX | INTERNAL | N

alter file format semicolons set null_if = ('n/a');

show file formats;
---- only name | type | comment | format_options
----
SEMICOLONS | CSV | from the shop | {"FIELD_DELIMITER":";","NULL_IF":["n/a"],"SKIP_HEADER":"1","TYPE":"CSV"}

alter file format semicolons set strip_outer_array = true;
---- error Unsupported option for file format type CSV: STRIP_OUTER_ARRAY

describe stage inbox;
---- only property | property_value
----
FILE_FORMAT | SEMICOLONS

-- @file a.csv
id;item
1;tea
2;n/a
-- @end
-- @file b.csv
id;item
3;jam
-- @end
put file://${folder}/*.csv @inbox/2024/;

list @inbox pattern = '.*b[.]csv.*';
---- only name
----
inbox/2024/b.csv.gz

-- A query reads staged files in the stage's format, or in one that it names.
select f.$1::int, f.$2, $3, metadata$filename, metadata$file_row_number from @inbox f order by 1;
----
1 | tea | NULL | 2024/a.csv.gz | 1
2 | NULL | NULL | 2024/a.csv.gz | 2
3 | jam | NULL | 2024/b.csv.gz | 1

create temporary file format lines field_delimiter = none;

select $1 from @inbox/2024 (file_format => 'lines', pattern => '.*b.csv.gz');
----
id;item
3;jam

create table item (id int, name varchar default 'none', source varchar, n int autoincrement);

copy into item (id, source) from (select $1 * 10, metadata$filename from @inbox) files = ('2024/a.csv.gz');
---- only file | status | rows_loaded
----
inbox/2024/a.csv.gz | LOADED | 2

copy into item (id) from (select distinct $1 from @inbox);
---- error plain SELECT list

-- Each file loads once, unless forced. A clone has no history.
copy into item (id, name) from @inbox;
---- only file
----
inbox/2024/b.csv.gz

copy into item (id, name) from @inbox;
----
Copy executed with 0 files processed.

select id, name, source, n is not null from item order by id;
----
3 | jam | NULL | true
10 | none | 2024/a.csv.gz | true
20 | none | 2024/a.csv.gz | true

create table twin clone item;

copy into twin (id, name) from @inbox size_limit = 1;
---- only rows_loaded
----
2

begin;

copy into item (id, name) from @inbox force = true purge = true;

rollback;

select file_name, stage_location, row_count, status
from table(information_schema.copy_history(table_name => 'item', start_time => dateadd(hour, -1, current_timestamp())));
----
2024/a.csv.gz | inbox/ | 2 | Loaded
2024/b.csv.gz | inbox/ | 1 | Loaded

copy into item (id, name) from @inbox/2024/a force = true purge = true;

remove @inbox;
----
inbox/2024/b.csv.gz | removed

-- The user's stage, and a table's own format.
put file://${folder}/b.csv @~/${database}/;

create table own (id int, name varchar) stage_file_format = (field_delimiter = ';' skip_header = 1);

copy into own from @~/${database}/ purge = true;
---- count 1

-- No path leaves its stage, and no URL is allowed until the operator says so.
put file://${folder}/b.csv @inbox/../other;
---- error would leave its stage

copy into @inbox from own partition by '../' || name;
---- error would leave its stage

create stage outside url = 'file:///etc/';
---- error 3001 --external-stage file:///etc/

alter stage inbox set url = 's3://some-bucket/';
---- error 3001 --external-stage

drop stage inbox;

list @inbox;
---- error 2003 INBOX
