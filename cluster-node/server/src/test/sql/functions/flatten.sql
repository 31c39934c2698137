select * from table(flatten(input => parse_json('[1, , 77]')));
---- columns SEQ | KEY | PATH | INDEX | VALUE | THIS
----
1 | NULL | [0] | 0 | 1 | [1,undefined,77]
1 | NULL | [2] | 2 | 77 | [1,undefined,77]

select key, path, index, value from table(flatten(parse_json('{"a":1, "b":[7], "c d":{"e":null}}'), recursive => true));
----
a | a | NULL | 1
b | b | NULL | [7]
NULL | b[0] | 0 | 7
c d | ['c d'] | NULL | {"e":null}
e | ['c d'].e | NULL | null

select path from table(flatten(parse_json('{"a":{"b":[7], "c":{"d":1}}}'), path => 'a', recursive => true, mode => 'object'));
----
a.b
a.c
a.c.d

create table post (id int, v variant);

insert into post select $1, parse_json($2) from values (1, '[{"tags":["x","y"]}, {"tags":[]}]'), (2, '[]'), (3, '5'), (4, null);

select id, f.index, f.this from post, lateral flatten(v, outer => true) f where id > 1 order by id;
----
2 | NULL | []
3 | NULL | NULL
4 | NULL | NULL

select id, entry.index, tag.value::varchar from post, lateral flatten(v) entry, lateral flatten(entry.value:tags) tag;
----
1 | 0 | x
1 | 0 | y

-- One value can give more rows than a batch holds.
select count(*), sum(value::int), count(distinct seq) from post, lateral flatten(array_generate_range(0, 5000));
----
20000 | 49990000 | 4

select index, value from table(split_to_table('a,,b', ','));
----
1 | a
2 | (empty)
3 | b

select index, value from table(strtok_split_to_table('a, b', ', '));
----
1 | a
2 | b

-- The pieces of a split text are variants like any others, whatever they hold.
select index, typeof(value), length(value::text), path
from table(flatten(split('é,,a' || chr(0) || 'b', ','))) order by index;
----
0 | VARCHAR | 1 | [0]
1 | VARCHAR | 0 | [1]
2 | VARCHAR | 3 | [2]

select t.id, length(f.value::text), f.value is null, count(*)
from (values (1, 'x' || chr(0) || ' x' || chr(0)), (2, null)) t(id, text), lateral flatten(split(text, ' '), outer => true) f
group by t.id, f.value order by 1;
----
1 | 2    | false | 2
2 | NULL | true  | 1
