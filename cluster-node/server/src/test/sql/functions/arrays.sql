select array_construct(), array_construct(1, 'a', null, [2]), array_construct_compact(1, null), array_construct('web', 'app')[1]::varchar,
       array_generate_range(2, 5), array_generate_range(5, -5, -5), array_generate_range(5, 2), array_repeat('a', 2), array_repeat(null, 1),
       array_repeat(1, -1);
----
[] | [1,"a",undefined,[2]] | [1] | app | [2,3,4] | [5,0] | [] | ["a","a"] | [undefined] | []

select array_generate_range(0, 9000000000000000000);
---- error exceeds the limit

select array_append([1], 'a'), array_prepend([1], null), array_append(null, 1), array_insert([0, 1], -1, 'x'), array_insert([0], 2, 'x'),
       array_insert([0], -2, 'x'), array_remove_at([0, 1, 2], -1), array_remove_at([0], 5), array_remove_at([0], -5), array_cat([1], [2, 3]);
----
[1,"a"] | [undefined,1] | NULL | [0,"x",1] | [0,undefined,"x"] | ["x",undefined,0] | [0,1] | [0] | [0] | [1,2,3]

select array_slice([0, 1, 2, 3], 1, 3), array_slice([0, 1, 2, 3], -3, -1), array_slice([0], 3, 9), array_flatten([[1], [], [[2]]]),
       array_flatten([[1], null]), array_compact([1, null, parse_json('null'), '']), array_reverse([1, null, 2]),
       arrays_zip([1, 2], ['a']), array_to_string([1, null, 'a', [2]], '-');
----
[1,2] | [1,2] | [] | [1,[2]] | NULL | [1,""] | [2,undefined,1] | [{"$1":1,"$2":"a"},{"$1":2,"$2":null}] | 1--a-[2]

select array_size([1, null]), array_size(parse_json('1')), array_position(2, [1, 2, 2]), array_position(3, [1]), array_position(null, [1, null]),
       array_contains('a'::variant, ['a']), array_contains(1, ['1']), array_contains(null, [1]), array_contains(null, [null]),
       array_remove([1, 5, 5.00, 5::double, '5', null], 5), array_remove([1], null);
----
2 | NULL | 1 | NULL | 1 | true | false | NULL | true | [1,"5",undefined] | NULL

select array_distinct([2, 1, 2, null, null]), array_except([1, 1, 1, 2], [1, 3]), array_intersection([1, 1, 1, 2], [1, 1, 3]),
       arrays_overlap([1, null], [null]), arrays_overlap([1], [2]), array_min([20, null, 3]), array_max([20, null, 3]), array_max([null]);
----
[2,1,undefined] | [1,1,2] | [1,1] | true | false | 3 | 20 | NULL

select array_sort(a), array_sort(a, false), array_sort(a, true, true), array_sort(a, false, false)
from (select [20, parse_json('null'), -1, null, 3] as a);
----
[-1,3,20,null,undefined] | [undefined,null,20,3,-1] | [undefined,-1,3,20,null] | [null,20,3,-1,undefined]

select object_construct(), object_construct('b', 1, 'a', null, null, 2), object_construct_keep_null('b', 1, 'a', null), {'b': {'c': 'x'}, 'a': 1},
       arrays_to_object(['a', null, 'b'], [1, 2, null]), object_keys({'b': 1, 'a': 2});
----
{} | {"b":1} | {"a":null,"b":1} | {"a":1,"b":{"c":"x"}} | {"a":1,"b":null} | ["a","b"]

select object_insert(o, 'c', 3), object_insert(o, 'a', 'x', true), object_insert(o, 'c', null), object_delete(o, 'a', 'z'),
       object_pick(o, 'a', 'z'), object_pick(o, ['b'])
from (select {'a': 1, 'b': 2} as o);
----
{"a":1,"b":2,"c":3} | {"a":"x","b":2} | {"a":1,"b":2} | {"b":2} | {"a":1} | {"b":2}

select object_insert({'a': 1}, 'a', 2);
---- error 100103 Duplicate field key 'a'

select filter([1, 5, null, 9], x -> x > 2), transform([1, null], x int -> x * 2), reduce([1, 2, 3], 0, (total, x) -> total + x),
       reduce(['a', 'b'], '', (total, x) -> x || total), reduce([], 7, (total, x) -> total + 1), transform(null, x -> x),
       reduce([1, 2], [], (total, x) -> array_prepend(total, x));
----
[5,9] | [2,undefined] | 6 | ba | 7 | NULL | [2,1]

create table basket (id int, factor float, items array);

insert into basket select 1, 0.5, [1, 2, 3] union all select 2, null, [4] union all select 3, 2, null union all select 0, 1, [];

select filter(items, x -> x > id), transform(items, x -> filter(items, y -> y < x)), transform(items, x int -> (6 / id)::int + x),
       reduce(items, 0, (total, x) -> total + x * factor), reduce(items, id, (total, x int) -> total * 10 + x),
       reduce(items, '', (total, x) -> total || x)
from basket order by id;
----
[] | [] | [] | 0 | 0 | (empty)
[2,3] | [[],[1],[1,2]] | [7,8,9] | 3 | 1123 | 123
[4] | [[]] | [7] | NULL | 24 | 4
NULL | NULL | NULL | NULL | NULL | NULL

select array_size(filter(array_generate_range(0, 5000), x int -> x % 2 = id)) from basket where id = 1;
----
2500

-- The elements of many rows meet the lambda together, across empty arrays, NULLs and the ends of batches.
select count(kept), sum(array_size(kept)), sum(total), sum(array_size(shifted)), sum(shifted[0]::int) from (
    select filter(items, x int -> x >= n % 3) as kept, transform(items, x int -> x + n) as shifted,
           reduce(items, 0, (total, x int) -> total + x) as total
    from (select n, iff(n % 6 = 5, null, array_generate_range(0, n % 6)) as items
          from (select seq4() as n from table(generator(rowcount => 6000)))));
----
5000 | 6000 | 10000 | 10000 | 11998000

select id, iff(id = 0, 0, array_size(transform([1], x -> 1 / id))) from basket where id < 2 order by id;
----
0 | 0
1 | 1

select filter([1], 1);
---- error must be a lambda

-- Parts of every length, at every place in a long text, and with a zero byte or without.
select count(*), count_if(split(text, ',') = split(replace(text, ',', '<>'), '<>'))
from (
  select repeat('é', a.index) || ',' || repeat(iff(b.index % 2 = 0, 'x,', 'y'), b.index) || iff(a.index = 7, chr(0), '') as text
  from table(flatten(array_generate_range(0, 70))) a, table(flatten(array_generate_range(0, 70))) b);
----
4900 | 4900

-- A function with two working spaces has two in a generated loop as well.
select object_pick({'a': seq4(), 'b': 2, 'c': 3}, ['c', 'a']) from table(generator(rowcount => 2)) order by 1;
----
{"a":0,"c":3}
{"a":1,"c":3}
