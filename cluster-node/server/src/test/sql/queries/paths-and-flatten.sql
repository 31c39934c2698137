create table doc as
select column1 as id, parse_json(column2) as v
from values (1, '{"Name":"x","order":{"from":"y"},"items":[{"n":1,"t":[5,6]},{"n":2,"t":[]}],"a b":7}'), (2, '{"items":[]}');

select v:Name, v:name, v:order.from::string, v:items[1].n::int + 1, v['items'][0]['t'][1], doc.v:"a b" from doc where id = 1;
----
"x" | NULL | y | 3 | 6 | 7

select [1, 'a', [2]], {'k': id, 'o': {}}, [], [10, 20][1], {* exclude v} from doc where id = 1;
----
[1,"a",[2]] | {"k":1,"o":{}} | [] | 20 | {"ID":1}

select id, f.index, f.value:n from doc, lateral flatten(input => v:items) f;
----
1 | 0 | 1
1 | 1 | 2

select id, i.value:n, t.value from doc, lateral flatten(v, 'items', outer => true) i, table(flatten(i.value:t, outer => true)) t;
----
1 | 1    | 5
1 | 1    | 6
1 | 2    | NULL
2 | NULL | NULL

select id, count(value) from doc left join lateral flatten(v:items) group by id;
----
1 | 2
2 | 0

select * from table(flatten([7]));
---- columns SEQ | KEY | PATH | INDEX | VALUE | THIS
----
(any) | NULL | [0] | 0 | 7 | [7]

select * from table(flatten('text'));
---- error 1044 INPUT

select index, value from table(split_to_table('a,b', ','));
----
1 | a
2 | b

select s.value from (select 'x  y' t), lateral strtok_split_to_table(t) s;
----
x
y

select filter(v:items, i -> i:n > id), transform([1, 2], x int -> x * 10 + id), reduce([1, 2, 3], 0, (sum, x) -> sum + x) from doc where id = 1;
----
[{"n":2,"t":[]}] | [11,21] | 6

select transform([1], x -> (select x));
---- error 2 subquery in a lambda

select id, (select sum(value:n::int) from table(flatten(v:items))) from doc;
----
1 | 3
2 | NULL

select a, (select max(value::int) from table(flatten(a))), exists (select 1 from lateral flatten(a) where value = 2)
from (select [1, 2] as a union all select [5]);
----
[1,2] | 2 | true
[5]   | 5 | false

-- A document is still there beside its elements, whole or by path, at each level.
create table basket as select parse_json(column1) as doc from values
    ('{"id": 1, "lines": [{"sku": "a", "tags": [7, 8]}, {"sku": "b", "tags": []}]}'), ('{"id": 2, "lines": []}');

select doc:id::int, l.value:sku::varchar, t.value::int, array_size(doc:lines), length(to_json(doc))
from basket, lateral flatten(doc:lines, outer => true) l, lateral flatten(l.value:tags, outer => true) t
where doc:id::int + coalesce(t.value::int, 0) <> 8 order by 1, 2;
----
1 | a    | 8    | 2 | 65
1 | b    | NULL | 2 | 65
2 | NULL | NULL | 0 | 19

select f.key, doc:id::int, count(*) from basket, lateral flatten(doc) f group by 1, 2 order by 1, 2;
----
id    | 1 | 1
id    | 2 | 1
lines | 1 | 1
lines | 2 | 1

-- Keys that begin alike.
select o['']::int, o['a']::int, o['ab']::int, o['abcdefg']::int, o['abcdefgh']::int, o['abcdefgi']::int, o['abc']::int,
       get(o, 'a' || chr(0))::int
from (select object_construct('', 0, 'a', 1, 'ab', 2, 'abcdefg', 3, 'abcdefgh', 4, 'abcdefghi', 5, 'a' || chr(0), 6) as o);
----
0 | 1 | 2 | 3 | 4 | NULL | NULL | 6

-- A NULL among the variants that a join holds, or that a grouping set puts in, is not read as one.
create table holder as
select seq4() as id, iff(id % 3 = 0, null, object_construct('a', id)) as doc from table(generator(rowcount => 30));
select sum(doc:a::int), count(to_json(doc)), count(*)
from (select seq4() % 30 as id from table(generator(rowcount => 3000))) join holder using (id);
----
30000 | 2000 | 3000

select value::text, count(*) from table(flatten(['a', 'b', 'a'])) group by rollup (value) order by 1;
----
a    | 2
b    | 1
NULL | 3

-- A table function of constants joins as a table does.
select id, f.index from holder left join table(flatten([7, 1])) f on f.value = id where id < 3 order by id;
----
0 | NULL
1 | 1
2 | NULL

select value from table(split_to_table('a,b', ',')) full join table(split_to_table('b,c', ',')) using (value) order by 1;
----
a
b
c
