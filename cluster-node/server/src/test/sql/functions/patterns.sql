select 'abc' like 'a%', 'abc' like '%c', 'abc' like '%b%', 'abc' like 'a_c', 'abc' like 'ab', 'abc' like 'A%', '' like '%', '' like '_',
       'a' like 'a%a', 'añ😀' like 'a__', 'xaaby' like '%a_y', 'x\ny' like 'x_y', 'abab' like '%a_%a_', 'ab' like '%___', null like 'a';
----
true | true | true | true | false | false | true | false | false | true | true | true | true | false | NULL

-- There is no escape character unless one is named.
select 'a\\b' like 'a\\_', '5%' like '5^%' escape '^', '50' like '5^%' escape '^', 'a^' like 'a^^' escape '^', 'a_' like 'a\\_' escape '\\',
       'ÉTÉ' ilike 'é_é', 'ΟΔΟΣ' ilike '%σ', 'a%' ilike 'AX%' escape 'X', like('a', 'a'), ilike('a', 'A'), 'a' not like 'b';
----
true | true | false | true | true | true | true | true | true | true | true

select 'a' like 'a^' escape '^';
---- error ends with its escape character

select 'abc' like any ('x%', '%c'), 'abc' like all ('a%', '%x'), 'abc' ilike any ('A%');
----
true | false | true

create table name (n varchar) max_partition_rows = 2;

insert into name values ('ab'), ('abb'), ('abc'), ('abcd'), ('abd'), ('b'), ('ñ'), (null);

select n from name where n like 'abc%' order by n;
----
abc
abcd

-- @skip unpruned it counts the partitions that pruning leaves
select partitions_scanned from table(information_schema.query_history()) where query_id = last_query_id();
----
1

select count_if(n like 'ab_'), count_if(n like n), count_if(n not like 'ab%') from name;
----
3 | 7 | 2

select n from name where n not like 'ab%' or (left(n, 3) = 'abd' and startswith(n, 'a')) order by n;
----
abd
b
ñ

-- REGEXP_LIKE must match the whole text.
select 'abc' rlike 'b', 'abc' regexp '.b.', regexp_like('ABC', 'a.*', 'i'), regexp_like('ABC', 'a.*', 'ic'), rlike('a\nb', 'a.b'),
       rlike('a\nb', 'a.b', 's'), rlike('', ''), rlike('😀', '.'), rlike('a{', 'a{'), rlike(']&[', '[][&]+'), rlike('a1', '[[:alpha:]][[:digit:]]');
----
false | true | true | false | false | true | true | true | true | true | true

select regexp_count('banana', 'an'), regexp_count('banana', 'an', 3), regexp_count('banana', ''), regexp_count('a\nb\n', '.$'),
       regexp_count('a\nb\n', '^.$', 1, 'm'), regexp_count('abc', 'c', 9), regexp_count('😀😀', 'x*');
----
2 | 1 | 0 | 0 | 2 | 0 | 3

select regexp_instr('ñ😀 12 34', '\\d+'), regexp_instr('ñ😀 12 34', '\\d+', 1, 2), regexp_instr('ñ😀 12 34', '\\d+', 1, 1, 1),
       regexp_instr('k=v', '\\w=(\\w)', 1, 1, 0, 'e'), regexp_instr('a', 'b');
----
4 | 7 | 6 | 3 | 0

select regexp_substr('ñ 12 34', '\\d+', 1, 2), regexp_substr('k=v', '(\\w)=(\\w)', 1, 1, 'e'), regexp_substr('k=v', '(\\w)=(\\w)', 1, 1, 'c', 2),
       regexp_substr('k=v', '=', 1, 1, 'e'), regexp_substr('a', 'b'), regexp_substr_all('a1 b2 c3', '[a-z](\\d)', 1, 2, 'e'),
       regexp_extract_all('a', '\\d');
----
34 | k | v | = | NULL | ["2","3"] | []

select regexp_replace('a b  c', ' +'), regexp_replace('Ada Löw', '(\\S+) (\\S+)', '\\2, \\1'), regexp_replace('aaa', 'a', 'b', 1, 2),
       regexp_replace('aaa', 'a', 'b', 2), regexp_replace('a', 'A', '$1\\\\', 1, 0, 'i'), regexp_replace('ab', '()', '.');
----
abc | Löw, Ada | aba | abb | $1\ | .a.b.

select regexp_like(repeat('ab', 50000), '(a|b)*');
----
true

select regexp_like('a', '(a');
---- error 100048 Invalid regular expression: '(a'

select regexp_substr('a', 'a', 0);
---- error Invalid position

select regexp_like('a', 'a', 'x');
---- error Invalid parameters
