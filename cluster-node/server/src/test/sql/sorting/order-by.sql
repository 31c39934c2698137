create table t (id int, n number(38,0), f float, s varchar, d date);
insert into t values
  (1, 5, 0.5, 'pear', '2024-03-01'),
  (2, null, 'NaN', 'Pear', null),
  (3, -99999999999999999999999999999999999999, '-inf', '', '1969-12-31'),
  (4, 99999999999999999999999999999999999999, 'inf', 'éclair', '2024-03-01'),
  (5, 5, null, null, '0001-01-01'),
  (6, -1, -0.25, 'pear tree', '2024-02-29');

-- NULL is the largest value.
select id from t order by n, id;
----
3
6
1
5
4
2

select id from t order by n desc, id desc;
----
2
4
5
1
6
3

-- NaN is above infinity.
select id from t order by f desc nulls last;
----
2
4
1
6
3
5

-- Text goes by code point, and a prefix comes first.
select id from t order by s nulls first;
----
5
3
2
1
6
4

select id from t order by d desc nulls last, length(s) desc;
----
4
1
6
3
5
2

select id from t order by s limit 2 offset 1;
----
2
1

select id from t order by f desc limit 2;
----
5
2

select id from t order by id limit null offset 4;
----
5
6

select id from t order by id limit 5 offset 6;
----

select id from t order by id limit 0;
----

-- Without ORDER BY, rows come in the order of their arrival.
-- @skip cluster rows from several nodes come in no promised order
select id from t limit 2 offset 3;
----
4
5

-- A filter does not pass a limit.
select id from (select id from t order by id limit 3) where id > 2;
----
3

-- A limit ends an input that would not end by itself.
select seq8() from table(generator(rowcount => 1000000000000)) limit 2;
----
0
1

-- 7919 and 250000 have no common factor, so the keys are 0 to 249999, shuffled.
create table big max_partition_rows = 50000 as
select seq4() * 7919 % 250000 as k from table(generator(rowcount => 250000));

select k from big order by k desc limit 2 offset 149999;
----
100000
99999

select count(*) from (select k, row_number() over (order by k::varchar) as n, lag(k::varchar) over (order by k::varchar) as before from big)
where before >= k::varchar;
----
0
