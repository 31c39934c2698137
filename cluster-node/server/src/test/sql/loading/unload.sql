create stage s;

create table original (id int, small number(5,2), big number(38,10), f float, t varchar, x binary, b boolean, d date, tm time,
    n timestamp_ntz, l timestamp_ltz(3), v variant);

insert into original
select 1, -1.5, 1234567890123456789012345678.0123456789, 0.1::float + 0.2, 'a,"b"\r\nc\\', to_binary('00FF'), true, '0001-01-01'::date,
       '23:59:59.123456789'::time, '2024-01-31 13:05:00.123456789'::timestamp_ntz, '9999-12-31 00:00:00.5 +01:00'::timestamp_ltz,
       parse_json('{"a": [1.5, "x", 3e-1]}')
union all select 2, null, null, null, null, null, null, null, null, null, null, null
union all select 3, 0, -1, 'inf'::float, '', to_binary(''), false, '2024-02-29', '00:00', '1969-12-31 23:59:59.5', '1970-01-01', parse_json('"\\\\N"')
union all select 4, 0, 0, -0.0, '\\N', null, null, null, null, null, null, null;

-- Whatever is unloaded loads back equal.
copy into @s/csv/ from original header = true;
---- only rows_unloaded
----
4

copy into @s/parquet/ from original file_format = (type = parquet);

copy into @s/json/ from (select object_construct(*) from original) file_format = (type = json compression = zstd);

list @s;
---- only name
----
s/csv/data_0_0_0.csv.gz
s/json/data_0_0_0.json.zst
s/parquet/data_0_0_0.snappy.parquet

create table copied like original;

copy into copied from @s/csv file_format = (skip_header = 1);

copy into copied from @s/parquet file_format = (type = parquet) match_by_column_name = case_sensitive;

copy into copied from @s/json file_format = (type = json) match_by_column_name = case_sensitive;

select min(id), count(*) from (select * from original union all select * from copied) group by id, small, big, f, t, x, b, d, tm, n, l, v;
----
1 | 4
2 | 4
3 | 4
4 | 4

create file format pq type = parquet;

select $1:SMALL, $1:D::date, $1:V.a[1] from @s/parquet (file_format => pq) where $1:ID = 1;
----
-1.5 | 0001-01-01 | "x"

select listagg(type, ', ') within group (order by order_id) from table(infer_schema(location => '@s/parquet', file_format => 'pq'));
----
NUMBER(38, 0), NUMBER(5, 2), NUMBER(38, 10), REAL, TEXT, BINARY, BOOLEAN, DATE, TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, VARIANT

select $1 from @s/csv (file_format => pq);
---- error cannot be read as Parquet

copy into @s/json/ from original file_format = (type = json);
---- error OBJECT_CONSTRUCT

-- Files keep the rows' order, and are replaced only on request, all of them.
copy into @s/parts/n from (select seq4() as n, n % 7 as k from table(generator(rowcount => 9000)) order by n desc)
    file_format = pq max_file_size = 1000;

select count(distinct metadata$filename) > 1, count(*), sum($1:K::int), min_by($1:N::int, [metadata$filename, metadata$file_row_number])
from @s/parts (file_format => pq);
----
true | 9000 | 26995 | 8999

copy into @s/parts/n from (select 1 as n) file_format = pq;
---- error OVERWRITE = TRUE

copy into @s/parts/n from (select 1 as n) file_format = pq overwrite = true;

select $1 from @s/parts (file_format => pq);
----
{"N":1}

copy into @s/one.tsv from (select id, small from original order by id limit 2)
    file_format = (field_delimiter = '\t' null_if = () compression = none) single = true header;

select $1 from @s/one.tsv;
----
ID\tSMALL
1\t-1.50
2\t

copy into @s/by from (select id, b from original) partition by 'b=' || b;

select split_part(metadata$filename, '/', 2), $1 from @s/by order by 2;
----
b=true | 1
__NULL__ | 2
b=false | 3
__NULL__ | 4

-- An unload that fails leaves nothing behind.
copy into @s/failed/ from (select 1 / (8000 - seq4()) from table(generator(rowcount => 9000))) max_file_size = 100;
---- error 100051

select count(*) from @s/failed;
----
0
