select parse_json('{b: 1.10, "a": [true, NULL, , -0.05], ''c'': "\\u00e9\\ud83d\\ude00"}'), parse_json('null'), parse_json(' '), parse_json('1e2'),
       parse_json('12345678901234567890123456789012345678'), parse_json('{"a":1,"a":2}', 'd'), try_parse_json('{'), try_parse_json('[]');
----
{"a":[true,null,undefined,-0.05],"b":1.1,"c":"é😀"} | null | NULL | 1.000000000000000e+02 | 12345678901234567890123456789012345678 | {"a":2} | NULL | []

select parse_json('{"a":1,"a":2}');
---- error 100069 duplicate object attribute "a"

select check_json('[1]'), check_json('[1 2]'), check_json('hello'), check_json('1 2'), to_json(parse_json('{"b" : "x\\"", "a" : 1}')),
       json_extract_path_text('{"a":{"b":[1,"x"]}}', 'a.b[1]');
----
NULL | missing comma, pos 4 | unknown keyword "hello", pos 6 | more than one document in the input, pos 3 | {"a":1,"b":"x\""} | x

create table doc (id int, v variant);

insert into doc select $1, parse_json($2) from values
    (1, '{"name":"Ada","tags":["x","y"],"n":1.5,"Odd key":{"z":null}}'), (2, '[10,{"name":"Bo"}]'), (3, 'null'), (4, null);

select v:name, v:name::varchar, v:tags[1], v['tags'][2], v[1].name, v:NAME, get_ignore_case(v, 'NAME'), v:"Odd key".z,
       get(v, 0), get_path(v, '"Odd key"[''z'']'), v is null, strip_null_value(v) is null
from doc order by id;
----
"Ada" | Ada | "y" | NULL | NULL | NULL | "Ada" | null | NULL | null | false | false
NULL | NULL | NULL | NULL | "Bo" | NULL | NULL | NULL | 10 | NULL | false | false
NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | false | true
NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | true | true

select id from doc where v:n > 1 and v:name = 'Ada';
----
1

select get_path(v, 'a..b') from doc;
---- error Invalid extraction path

-- Casts out of a variant.
select parse_json('1.55')::number(3,1), parse_json('"12"')::int, parse_json('true')::int, parse_json('1.5')::float, parse_json('"yes"')::boolean,
       parse_json('"2024-01-31"')::date, parse_json('86400')::timestamp_ntz, parse_json('null')::varchar, parse_json('null')::date,
       parse_json('[1, "a"]')::varchar, parse_json('1e-1')::varchar, parse_json('1')::array, to_object(parse_json('{}')), to_array([1]), to_array('a');
----
1.6 | 12 | 1 | 1.5 | true | 2024-01-31 | 1970-01-02 00:00:00 | NULL | NULL | [1,"a"] | 0.1 | [1] | {} | [1] | ["a"]

select v:name::int from doc;
---- error 100071 Failed to cast variant value "Ada" to FIXED

select v::object from doc;
---- error 100071 to OBJECT

select v:tags::date from doc;
---- error 100071 to DATE

-- Dates, times and binary values keep their types inside.
create table typed as select ['2024-01-31'::date, '13:05:00.25'::time, '2024-01-31 13:05:00.123456789'::timestamp_ntz,
    '2024-01-31 13:05:00 +01:00'::timestamp_tz, '2024-01-31 13:05:00'::timestamp_ltz, to_binary('00FF00')] as a;

select a[0]::date, a[1]::time, a[2]::timestamp_ntz, a[3]::timestamp_tz, a[3]::date, a[0]::timestamp_ntz, a[5]::binary, a[2]::varchar, a[3] from typed;
----
2024-01-31 | 13:05:00.25 | 2024-01-31 13:05:00.123456789 | 2024-01-31 13:05:00 +0100 | 2024-01-31 | 2024-01-31 00:00:00 | 00FF00 | 2024-01-31 13:05:00.123 | "2024-01-31 13:05:00.000 +0100"

select is_date(a[0]), is_date_value(a[1]), is_time(a[1]), is_timestamp_ntz(a[2]), is_timestamp_tz(a[3]), is_timestamp_ltz(a[4]), is_binary(a[5]),
       as_date(a[0]), as_date(a[2]), as_time(a[1]), as_timestamp_ntz(a[3]), as_timestamp_tz(a[3]), as_timestamp_ltz(a[4]), as_binary(a[5])
from typed;
----
true | false | true | true | true | true | true | 2024-01-31 | NULL | 13:05:00.25 | NULL | 2024-01-31 13:05:00 +0100 | 2024-01-31 13:05:00 +0000 | 00FF00

create table mixed as select parse_json($1) as v from values ('null'), ('[1]'), ('{}'), ('"a"'), ('10'), ('2.5'), ('-3e0'), ('true');

select v, typeof(v), is_integer(v), is_decimal(v), is_double(v) and is_real(v), is_char(v) and is_varchar(v), is_boolean(v), is_array(v),
       is_object(v), is_null_value(v)
from mixed order by v;
----
true | BOOLEAN | false | false | false | false | true | false | false | false
-3.000000000000000e+00 | DOUBLE | false | false | true | false | false | false | false | false
2.5 | DECIMAL | false | true | true | false | false | false | false | false
10 | INTEGER | true | true | true | false | false | false | false | false
"a" | VARCHAR | false | false | false | true | false | false | false | false
{} | OBJECT | false | false | false | false | false | false | true | false
[1] | ARRAY | false | false | false | false | false | true | false | false
null | NULL_VALUE | false | false | false | false | false | false | false | true

select sum(as_integer(v)), sum(as_decimal(v, 5, 1)), sum(as_number(v)), sum(as_double(v)), count(as_real(v)), max(as_char(v)), count(as_varchar(v)),
       count(as_boolean(v)), count(as_array(v)), count(as_object(v))
from mixed;
----
10 | 12.5 | 13 | 9.5 | 3 | a | 1 | 1 | 1 | 1

-- Equal values are equal however they were spelt.
select parse_json('{"a":[1.0],"b":2}') = parse_json('{"b":2e0,"a":[1]}'), to_variant(1) = to_variant('1'), [1, 2] < [1, 10], [1] < [1, 0],
       parse_json('1234567890123456789') = 1234567890123456788, parse_json('1234567890123456789') = 1234567890123456789;
----
true | false | true | true | false | true

select count(*) from (select parse_json($1) as v from values ('1'), ('1.00'), ('1e0'), ('2')) group by v order by 1;
----
1
3

select x:"@", x:"@id", xmlget(x, 'b', 1):"$", xmlget(x, 'c'), to_xml(x), check_xml('<a/>'), check_xml('<a>') is not null, parse_xml('<a>1</a>', true):"$"
from (select parse_xml('<a id="7"> <b>x &amp; y</b> <b>2</b> </a>') as x);
----
"a" | 7 | 2 | NULL | <a id="7"><b>x &amp; y</b><b>2</b></a> | NULL | true | "1"

select to_xml({'k><': ['<']});
----
<SnowflakeData type="OBJECT"><k__ type="ARRAY"><e type="VARCHAR">&lt;</e></k__></SnowflakeData>

select parse_xml('<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>');
---- error Error parsing XML

select map_keys({});
---- error Structured type functions are not supported

-- An object that is only printed is not built, and reads the same as one that is.
select to_json(object_construct('z"', n, 'b', t, 'in', object_construct_keep_null('n', n * 1.50, 't', t))),
       to_json(object_construct('b', t)), to_json(object_construct('z"', n, 'b', t)) = to_json(built)
from (select $1 as n, $2 as t, object_construct('z"', n, 'b', t) as built from values (-70, 'a\nb'), (0, null), (null, null))
order by n;
----
{"b":"a\nb","in":{"n":-105,"t":"a\nb"},"z\"":-70} | {"b":"a\nb"} | true
{"in":{"n":0,"t":null},"z\"":0} | {} | true
{"in":{"n":null,"t":null}} | {} | true

select to_json(object_construct('x', $1::float)) from values ('-0.0'), ('0.1'), ('-1e-300'), ('NaN'), ('-inf'), (null);
----
{"x":0.000000000000000e+00}
{"x":1.000000000000000e-01}
{"x":-1.000000000000000e-300}
{"x":NaN}
{"x":-Infinity}
{}

select to_json(object_construct('a', $1, 'a', $1)) from values (1);
---- error Duplicate field key 'a'

select try_parse_json($1)::varchar, try_to_double($1)::varchar, try_to_number($1)
from values (' 12 '), ('Infinity'), ('undefined'), (' true      '), ('12 kg'), ('no such thing'), (''), ('-.5e1'), ('0x1F');
----
12 | 12 | 12
inf | inf | NULL
NULL | NULL | NULL
true | NULL | NULL
NULL | NULL | NULL
NULL | NULL | NULL
NULL | NULL | NULL
-5 | -5 | -5
NULL | 31 | NULL

-- An object that is only printed is never built, and reads the same.
create table printed as
select column1::number(12, 3) as n, column2::number(38, 10) as wide, column3 as t
from values (1.5, 12345678901234567890.12, 'a"b'), (-20, -0.05, null), (0, 100, '');

select to_json(o) from (select object_construct('w', wide, 'n', n, 'in', object_construct_keep_null('t', t)) as o from printed);
----
{"in":{"t":"a\"b"},"n":1.5,"w":12345678901234567890.12}
{"in":{"t":null},"n":-20,"w":-0.05}
{"in":{"t":""},"n":0,"w":100}
