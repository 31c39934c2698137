create stage s file_format = (type = json);

-- @file lines.json
{"id": 1, "Name": "A\u00f1a", "born": "1990-05-01", "tags": ["x"], "score": 1.5}
{"score": -2e1, "id": 2, "tags": null, "extra": {"deep": [1]},
 "Name": null}
-- @end
-- @file array.json
[
  {"id": 3, "name": "Bo"},
  {"id": 4}
]
-- @end
-- @file broken.json
{"id": 5}
{"id": 6, "name": "unclosed}
{"id": "seven"}
{"id": 8, "id": 9}
{"id": 10}
-- @end
put file://${folder}/*.json @s;

create table raw (v variant);

copy into raw from @s/lines file_format = (type = json strip_null_values = true);

copy into raw from @s/array file_format = (type = json strip_outer_array = true);

select v from raw order by v:id;
----
{"Name":"Aña","born":"1990-05-01","id":1,"score":1.5,"tags":["x"]}
{"extra":{"deep":[1]},"id":2,"score":-2.000000000000000e+01}
{"id":3,"name":"Bo"}
{"id":4}

select $1[0]:name::varchar from @s/array;
----
Bo

create table person (id int, name varchar, born date, tags variant, score float);

copy into person from @s/lines;
---- error set MATCH_BY_COLUMN_NAME

copy into person from @s/lines match_by_column_name = case_sensitive;
---- error No name in file

copy into person from @s/array match_by_column_name = case_insensitive;
---- error STRIP_OUTER_ARRAY = TRUE

copy into person from @s/lines match_by_column_name = case_insensitive;

copy into person from @s/broken match_by_column_name = case_insensitive;
---- error 100069 line 2

copy into person from @s/broken match_by_column_name = case_insensitive on_error = continue;
---- only rows_parsed | errors_seen
----
5 | 3

select * from person order by id;
----
1 | Aña | 1990-05-01 | ["x"] | 1.5
2 | NULL | NULL | null | -20
5 | NULL | NULL | NULL | NULL
10 | NULL | NULL | NULL | NULL

select column_name, type from table(infer_schema(location => '@s', files => ('lines.json.gz', 'lines.json.gz'))) order by order_id;
----
id | NUMBER(1, 0)
Name | TEXT
born | DATE
tags | ARRAY
score | REAL
extra | OBJECT

-- CSV by the names in its header, into a table made from what the file holds.
-- @file sales.csv
Zip,Price,Paid,At,Note
01234,1.5,true,2024-01-31 10:00:00,
99999,-100.25,FALSE,2024-02-01,7
-- @end
put file://${folder}/sales.csv @s;

create file format with_header parse_header = true;

create table sale using template (
    select array_agg(object_construct(*))
    from table(infer_schema(location => '@s/sales', file_format => 'with_header', ignore_case => true)));

copy into sale from @s/sales file_format = (format_name = 'with_header') match_by_column_name = case_insensitive;

select * from sale order by price;
---- columns ZIP | PRICE | PAID | AT | NOTE
---- types VARCHAR | NUMBER(5,2) | BOOLEAN | TIMESTAMP_NTZ | NUMBER(1,0)
----
99999 | -100.25 | false | 2024-02-01 00:00:00 | 7
01234 | 1.50 | true | 2024-01-31 10:00:00 | NULL
