-- The first values of MT19937-64 for this seed. Calls with equal seeds agree within a row.
select random(4711), random(4711) = random(4711), random() = random() from table(generator(rowcount => 3));
----
-3581185414942383166 | true | false
1570543588041465562 | true | false
-6684111782596764647 | true | false

-- Workers side by side do not repeat each other.
select count(distinct random(1)), count(distinct random()) from table(generator(rowcount => 40000));
----
40000 | 40000

select min(u), max(u), count(distinct u), abs(avg(u)) < 0.1, min(f) >= 1 and max(f) <= 2, abs(avg(f) - 1.5) < 0.02, min(d), max(d)
from (select uniform(-2, 2, seq4()) as u, uniform(1::float, 2, seq4()) as f, uniform(0.5, 1, random()) as d
      from table(generator(rowcount => 10000)));
----
-2 | 2 | 5 | true | true | true | 0.5 | 1.0

select uniform(1, 1000000, 7) = uniform(1, 1000000, 7), uniform(5, 5, random()), randstr(8, 1) = randstr(8, 1), randstr(8, 1) = randstr(8, 2),
       randstr(20, random()) rlike '[0-9a-zA-Z]{20}', randstr(0, 1);
----
true | 5 | true | false | true | (empty)

select uniform(2, 1, random());
---- error minimum of UNIFORM is above its maximum

-- With exponent 1 and two elements, the weights are 1 and 1/2.
select abs(avg(n) - 10) < 0.1, abs(stddev(n) - 2) < 0.1, min(z), max(z), abs(count_if(z = 1) / count(*) - 2 / 3) < 0.02
from (select normal(10, 2, seq4()) as n, zipf(1, 2, seq4()) as z from table(generator(rowcount => 10000)));
----
true | true | 1 | 2 | true

select max(seq1()), min(seq1(1)), max(seq2()), min(seq2(1)), max(seq4()), count(distinct seq8()) from table(generator(rowcount => 40000));
----
127 | -128 | 32767 | -32768 | 39999 | 40000

-- The second is the example of RFC 9562.
select uuid_string() rlike '[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f-]{21}', uuid_string('6ba7b810-9dad-11d1-80b4-00c04fd430c8', 'www.example.com');
----
true | 2ed6657d-e927-568b-95e1-2665a8aea6a2
