-- Lengths count characters in text and bytes in binary values.
select length('añb😀'), len(''), char_length('ab'), character_length('ab'), length(to_binary('A1B2')), octet_length('añb😀'),
       bit_length('añ'), rtrimmed_length(' a  '), length(null), length(12.50);
----
4 | 0 | 2 | 2 | 2 | 8 | 24 | 2 | NULL | 4

select ascii('A'), ascii(''), unicode('❄x'), unicode(''), chr(10052), char(97), chr(128512), chr(233);
----
65 | 0 | 10052 | 0 | ❄ | a | 😀 | é

select chr(55296);
---- error Invalid character code 55296

select substr('mystring', 3, 3), substring('mystring', -3), substr('mystring', 0, 3), substr('mystring', -9, 3),
       substr('mystring', 9), substr('mystring', 2, -1), substr('añb😀c', 2, 3), substr(to_binary('A1B2C3'), -2, 1), substr('a', null);
----
str | ing | mys | (empty) | (empty) | (empty) | ñb😀 | B2 | NULL

select left('añbc', 2), left('ab', 5), left('ab', -1), right('abñ😀', 2), right('ab', 0), right('ab', 5),
       left(to_binary('A1B2'), 1), right(to_binary('A1B2'), 1);
----
añ | ab | (empty) | ñ😀 | (empty) | ab | A1 | B2

select trim('  a b '), ltrim('  a '), rtrim(' a  '), trim('❄-a-b-❄', '-❄'), trim('\ta'), trim('aaa', 'a'), rtrim('$1.00', '0.');
----
a b | a␣ | ␣a | a-b | \ta | (empty) | $1

select position('an', 'bañana'), position('an' in 'banana'), charindex('an', 'banana', 3), position('x', 'banana'), position('', 'a'),
       position('a', 'banana', 7), position(to_binary('B2'), to_binary('A1B2')), position('end', repeat('e', 40) || 'nd');
----
4 | 2 | 4 | 0 | 1 | 0 | 2 | 40

select contains('coffee', 'ff'), contains('tea', 'ff'), contains('', ''), startswith('tea', 'te'), startswith('t', 'te'),
       endswith('tea', 'ea'), endswith('a', 'ea'), contains(null, 'a');
----
true | false | true | true | false | true | false | NULL

select 'a' || 1 || true, concat('a'), concat('a', null), concat_ws('-', 'a', 'b', 'c'), concat_ws('-', 'a', null),
       to_binary('A1') || to_binary('B2'), 'on ' || '2024-01-31'::date;
----
a1true | a | NULL | a-b-c | NULL | A1B2 | on 2024-01-31

select 'ab' || 'cde';
---- types VARCHAR(5)

select repeat('ab', 3), repeat('ab', -1), '<' || space(2) || '>', lpad('7', 3, '0'), lpad('abcd', 2), lpad('a', 6, 'ñx'), rpad('a', 4, 'xy'),
       rpad('a', 3), lpad('a', 3, ''), lpad('a', -1), lpad(to_binary('A1'), 2, to_binary('00')), rpad(to_binary('A1'), 2, to_binary('00'));
----
ababab | (empty) | <  > | 007 | ab | ñxñxña | axyx | a␣␣ | a | (empty) | 00A1 | A100

select repeat('ab', 9000000000000);
---- error limit of 128 MB

select replace('banana', 'an', 'o'), replace('banana', 'a'), replace('aaa', 'aa', 'b'), replace('a', '', 'x'), replace('a', 'a', null),
       insert('abcdef', 3, 2, 'zzz'), insert('abc', 4, 0, 'ñ'), insert(to_binary('A1B2'), 2, 1, to_binary('00')),
       translate('peña', 'ñpa', 'nP'), reverse('añ😀'), reverse(to_binary('A1B2'));
----
booa | bnn | ba | a | NULL | abzzzef | abcñ | A100 | Pen | 😀ña | B2A1

select upper('az@[`{'), lower('AZ@[`{'), upper('straße'), lower('ÀΩ'), initcap('hELLO o''neil_x+ÉCOLE'), initcap('a b', ''),
       initcap('apple pie', 'a ');
----
AZ@[`{ | az@[`{ | STRASSE | àω | Hello O'neil_X+École | A b | aPple Pie

select split('a,,b,', ','), split('a--b', '--'), split('ab', ''), split('', ','), strtok_to_array('.a@@b.', '.@'), strtok_to_array('');
----
["a","","b",""] | ["a","b"] | ["ab"] | [""] | ["a","b"] | []

select split_part('a.b.c', '.', 2), split_part('a.b.c', '.', 0), split_part('a.b.c', '.', -1), split_part('a.b.c', '.', 4),
       split_part('a.b.c', '.', -4), split_part('a.b', '', 1), strtok('x@@y.z', '@.', 2), strtok(' a b'), strtok('a.b', '.', 3), strtok('', '');
----
b | a | c | (empty) | (empty) | a.b | y | a | NULL | NULL

select editdistance('kitten', 'sitting'), editdistance('', 'añ'), editdistance('kitten', 'sitting', 2), editdistance('a', 'a', 0),
       jarowinkler_similarity('Snowflake', 'Oracle'), jarowinkler_similarity('święta', 'swieta'), jarowinkler_similarity('', ''),
       jarowinkler_similarity('Gute nacht', 'Ich weis nicht'), jarowinkler_similarity('MARTHA', 'marhta'), jarowinkler_similarity('a', 'A');
----
3 | 2 | 2 | 0 | 61 | 77 | 0 | 56 | 96 | 100

select soundex('Robert'), soundex('Ashcraft'), soundex('Tymczak'), soundex('Pfister'), soundex_p123('Pfister'), soundex_p123('Lloyd');
----
R163 | A261 | T522 | P236 | P123 | L430

select parse_url('https://me@example.com:8080/a/b?x=1&y#top'), parse_url('mailto:a@example.com'):path, parse_url('nothing', 1);
----
{"fragment":"top","host":"me@example.com","parameters":{"x":"1","y":null},"path":"a/b","port":"8080","query":"x=1&y","scheme":"https"} | "a@example.com" | {"error":"scheme not specified"}

select parse_url('example.com/a');
---- error 100139 scheme not specified

select ip:ipv4, ip:ipv4_range_start, ip:ipv4_range_end, ip:ip_fields, ip:family,
       parse_ip('2001:db8::1/112', 'inet'):hex_ipv6_range_end, parse_ip('192.0.2.1/24', 'cidr', 1):error is not null
from (select parse_ip('192.0.2.1/24', 'INET') as ip);
----
3221225985 | 3221225984 | 3221226239 | [3221225985,0,0,0] | 4 | "20010DB800000000000000000000FFFF" | true

select parse_ip('192.0.2.256', 'inet');
---- error invalid address

-- The same functions on columns, where they run compiled and reuse their buffers from row to row.
create table word (id int, w varchar);

insert into word values (1, 'a longer value'), (2, 'ñu'), (3, null), (4, ''), (5, 'ñu');

select upper(w) || lower(w), lpad(w, 3, '*'), reverse(w), split(w, ' '), trim(w, left(w, 1)) from word order by id;
----
A LONGER VALUEa longer value | a l | eulav regnol a | ["a","longer","value"] | ␣longer value
ÑUñu | *ñu | uñ | ["ñu"] | u
NULL | NULL | NULL | NULL | NULL
(empty) | *** | (empty) | [""] | (empty)
ÑUñu | *ñu | uñ | ["ñu"] | u
