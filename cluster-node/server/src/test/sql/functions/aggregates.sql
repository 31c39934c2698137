create table a (k int, v decimal(10,2), w decimal(10,2), t varchar);

insert into a values (1, 10, null, 'e'), (2, 10, 11, 'd'), (2, 20, 22, null), (2, 25, null, 'b'), (2, 30, 35, 'b'), (3, null, null, null);

select count(*), count(v), count(v, w), count(distinct v), count_if(v > 10), sum(v), sum(distinct v), avg(v), avg(k), min(t), max(v), sum(v::float), avg(v::varchar) from a;
---- types NUMBER(18,0) | NUMBER(18,0) | NUMBER(18,0) | NUMBER(18,0) | NUMBER(13,0) | NUMBER(22,2) | NUMBER(22,2) | NUMBER(28,8) | NUMBER(38,6) | VARCHAR | NUMBER(10,2) | FLOAT | FLOAT
----
6 | 5 | 3 | 4 | 3 | 95.00 | 85.00 | 19.00000000 | 2.000000 | b | 30.00 | 95 | 19

select count(*), sum(v), avg(v), any_value(t), median(v), mode(v), listagg(t), array_agg(t), object_agg(t, v), min_by(t, v), min_by(t, v, 2), stddev(v),
  var_pop(v), corr(v, w), regr_count(v, w), bitor_agg(k), booland_agg(k), hash_agg(v), hll(v), approx_percentile(v, 0.5), approx_top_k(v), array_unique_agg(v)
from a where k > 9;
----
0 | NULL | NULL | NULL | NULL | NULL | (empty) | [] | {} | NULL | NULL | NULL | NULL | NULL | 0 | NULL | NULL | 0 | 0 | NULL | [] | []

select count(parse_json(column1)) from values ('null'), ('1'), (null);
----
1

select k, var_samp(v), variance(w), var_pop(v), stddev(v), stddev_pop(v), variance_pop(v::float), any_value(k) from a group by k order by k;
----
1 | NULL | NULL | 0.0000000000 | NULL | 0 | 0 | 1
2 | 72.9166666667 | 144.3333333333 | 54.6875000000 | 8.539125638 | 7.395099729 | 54.6875 | 2
3 | NULL | NULL | NULL | NULL | NULL | NULL | 3

select round(var_pop(v::float + 1e9), 2), var_pop(v::int + 100000000000000000000) from a where k = 2;
----
54.69 | 54.687500

select skew(k), skew(v), kurtosis(k), kurtosis(v), kurtosis(w) from a where k < 3;
----
-2.236067977 | 0.05240784322 | 5.000000000000 | -2.324218750000 | NULL

-- The pairs (y, x) are (10, 11), (20, 22) and (30, 35).
select corr(v, w), covar_pop(v, w), covar_samp(v, w), regr_avgx(v, w), regr_avgy(v, w), regr_count(v, w), regr_sxx(v, w), regr_sxy(v, w), regr_syy(v, w),
  regr_slope(v, w), regr_intercept(v, w), regr_r2(v, w), regr_slope(v, 1)
from a;
----
0.9988445981 | 80 | 120 | 22.66666667 | 20 | 3 | 288.6666667 | 240 | 200 | 0.831408776 | 1.154734411 | 0.9976905312 | NULL

select median(v), median(v::float), percentile_cont(0.25) within group (order by v), percentile_cont(0.25) within group (order by v desc),
  percentile_disc(0.25) within group (order by v), percentile_disc(0.5) within group (order by v desc), percentile_disc(0) within group (order by v::float),
  median((v::int - 21) * 1000000000000000000), mode(t), mode(k), mode(v::float)
from a where k = 2;
----
22.50000 | 22.5 | 17.50000 | 26.25000 | 10.00 | 25.00 | 10 | 1500000000000000000.000 | b | 2 | 10

select mode(floor(sqrt(n))), mode(-n), mode(iff(n % 3 = 0, 99999999999999999999999, n % 3)), mode(n % 2 * -99999999999999999999999)
from (select seq4() as n from table(generator(rowcount => 40000)));
----
199 | -39999 | 99999999999999999999999 | -99999999999999999999999

select percentile_cont(2) within group (order by v) from a;
---- error from 0 to 1

select sum(v) within group (order by v) from a;
---- error WITHIN GROUP

select listagg(t, ',') within group (order by v desc, k), listagg(distinct t, '-') within group (order by t), listagg(k) within group (order by w nulls first, t desc nulls last),
  array_agg(v::int) within group (order by t, v desc), array_agg(distinct k) within group (order by k desc), array_sort(array_unique_agg(t))
from a;
----
b,b,e,d | b-d-e | 123222 | [30,25,10,10,20] | [3,2,1] | ["b","d","e"]

-- Values that are equal count once, however they are spelt.
select array_size(array_agg(distinct parse_json(j))), array_size(array_agg(distinct parse_json(j)) within group (order by parse_json(j))),
  array_size(array_agg(distinct z::timestamp_tz)), count(distinct parse_json(j)), count(distinct z::timestamp_tz)
from values ('1', '2024-01-01 12:00 +0000'), ('1e0', '2024-01-01 13:00 +0100'), ('[2]', '2024-01-01 13:00 +0000'), ('[2e0]', null) as t (j, z);
----
2 | 2 | 2 | 2 | 2

select array_size(array_agg(distinct parse_json(column1)) over ()) from values ('1'), ('1e0');
----
1
1

select listagg(distinct t) within group (order by k) from a;
---- error DISTINCT

select object_agg(t, w::int), min_by(t, w), max_by(v, t), max_by(t, 100 - abs(v - 20)), min_by(v::int, w, 2), max_by(k, v, 1) from a;
----
{"b":35,"d":11} | d | 10.00 | NULL | [10,20] | [2]

-- On a tie, a running MAX_BY takes the same row whatever the value's type.
select max_by(id, score) over (order by id), max_by(name, score) over (order by id)
from values (1, 'a', 9), (2, 'b', 9), (3, 'c', 10) as scores (id, name, score) order by id;
----
1 | a
1 | a
3 | c

select object_agg(t, v) from a;
---- error Duplicate field key 'b'

select array_sort(array_union_agg(parse_json(column1))) from values ('[1,1,2]'), ('[1,2,3]'), (null);
----
[1,1,2,3]

select bitand_agg(v), bitor_agg(v), bitxor_agg(v), bitand_agg(-k), booland_agg(v > 10), boolor_agg(v > 25), boolxor_agg(v > 25), boolxor_agg(v > 20), booland_agg(k) from a;
----
0 | 31 | 19 | -4 | false | true | true | false | true

select (select hash_agg(k, t) from a) = (select hash_agg(k, t) from (select * from a order by v desc)), (select hash_agg(t) from a) = (select hash_agg(t) from a where t is not null);
----
true | false

create table big max_partition_rows = 5000 as select seq4() as n, seq4() % 2 as half from table(generator(rowcount => 20000));

select median(n), abs(approx_count_distinct(n) - 20000) < 1000, abs(hll(n::varchar) - 20000) < 1000, hll(half, n % 3), abs(approx_percentile(n, 0.9) - 18000) < 50,
  approx_percentile(n, 0), approx_percentile(n, 1), approx_top_k(iff(half = 0, -1, n), 1, 10)[0][0], approx_top_k(least(n, 2), 2)
from big;
----
9999.500 | true | true | 6 | true | 0 | 19999 | -1 | [[2,19998],[0,1]]

create table states as
select hll_accumulate(n) h, approx_percentile_accumulate(n) p, approx_top_k_accumulate(n % 3, 5) f, minhash(200, n % 300 + half * 101) m from big group by half;

select hll_estimate(hll_import(hll_export(hll_combine(h)))) = (select hll(n) from big), abs(approx_percentile_estimate(approx_percentile_combine(p), 0.5) - 10000) < 100,
  approx_top_k_estimate(approx_top_k_combine(f), 3), approximate_similarity(m) between 0.35 and 0.65,
  minhash_combine(m) = (select minhash(200, n % 300 + half * 101) from big)
from states;
----
true | true | [[0,6667],[1,6667],[2,6666]] | true | true

select approx_percentile_estimate(f, 0.5) from states;
---- error not a valid tdigest state

select hll_estimate(x'00');
---- error not a valid HLL state

select bitmap_bucket_number(n), bitmap_bit_position(n), bitmap_absolute_position(bitmap_bucket_number(n), bitmap_bit_position(n))
from values (-32768), (0), (1), (123456) v(n) order by n;
----
-1 | 0 | -32768
0 | 0 | 0
1 | 0 | 1
4 | 25151 | 123456

select bitmap_count(bitmap_or_agg(b)), bitmap_to_array(bitmap_and_agg(b)), bitmap_to_array(bitmap_and(min(b), max(b)), 2), bitmap_count(bitmap_or(min(b), max(b)))
from (select bitmap_construct_agg(bitmap_bit_position(v)) b from a where k < 3 group by k);
----
4 | [10] | [32778] | 4

-- Groups of many values, and of long ones, keep them in several pieces.
create table item max_partition_rows = 7000 as
select seq4() as n, repeat('x', iff(seq4() % 5000 = 1, 300000, seq4() % 40)) as pad from table(generator(rowcount => 30000));

select n % 3, array_agg(n) within group (order by n) = array_generate_range(min(n), 30000, 3),
  array_sort(array_agg(n)) = array_generate_range(min(n), 30000, 3),
  length(listagg(pad) within group (order by n desc)) = sum(length(pad)),
  array_size(object_keys(object_agg(n::varchar, pad))), max_by(n, n, 2)
from item group by 1;
----
0 | true | true | true | 10000 | [29997,29994]
1 | true | true | true | 10000 | [29998,29995]
2 | true | true | true | 10000 | [29999,29996]

select min_by(n, n * 7919 % 30011, 3), max_by(n, n * 7919 % 30011, 3), array_size(max_by(n, n % 2, 4)) from item;
----
[0,7318,14636] | [22693,15375,8057] | 4

select max_by(n, n::varchar, 2), min_by(n, (15000 - n) * 1e30::number(31), 2), min_by(n, abs(n - 700.25)::float - 9, 3) from item;
----
[9999,9998] | [29999,29998] | [700,701,699]

-- Two arrays of the same rows have them in the same order.
select count(*), count_if(length(p.value::varchar) <> iff(numbers[p.index]::int % 5000 = 1, 300000, numbers[p.index]::int % 40))
from (select array_agg(n) as numbers, array_agg(pad) as pads from item where n % 10 = 1 group by n % 20), lateral flatten(pads) p;
----
3000 | 0
