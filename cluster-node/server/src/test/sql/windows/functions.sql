create table sale (shop varchar, day int, amount int);
insert into sale values
  ('a', 1, 10), ('a', 2, 20), ('a', 3, 20), ('a', 5, null), ('a', 9, 50),
  ('b', 1, null), ('b', 2, 7),
  (null, 4, 1);

select day, rank() over (order by amount), dense_rank() over (order by amount),
       percent_rank() over (order by amount), cume_dist() over (order by amount), ntile(3) over (order by day)
from sale where shop = 'a' order by day;
----
1 | 1 | 1 | 0    | 0.2 | 1
2 | 2 | 2 | 0.25 | 0.6 | 1
3 | 2 | 2 | 0.25 | 0.6 | 2
5 | 5 | 4 | 1    | 1   | 2
9 | 4 | 3 | 0.75 | 0.8 | 3

-- NULL is a partition like any other.
select shop, day from sale qualify row_number() over (partition by shop order by day desc) = 1;
----
a    | 9
b    | 2
NULL | 4

select day, lag(amount) over (order by day), lag(amount) ignore nulls over (order by day),
       lead(amount, 2, -day) over (order by day), lag(amount, -1) over (order by day)
from sale where shop = 'a' order by day;
----
1 | NULL | NULL | 20   | 20
2 | 10   | 10   | NULL | 20
3 | 20   | 20   | 50   | NULL
5 | 20   | 20   | -5   | 50
9 | NULL | 20   | -9   | NULL

-- These three see the whole partition unless a frame says otherwise.
select shop, day,
       first_value(amount) over (partition by shop order by day),
       first_value(amount) ignore nulls over (partition by shop order by day),
       last_value(amount) over (partition by shop order by day),
       nth_value(amount, 3) over (partition by shop order by day)
from sale where day < 3 order by shop, day;
----
a | 1 | 10   | 10 | 20 | NULL
a | 2 | 10   | 10 | 20 | NULL
b | 1 | NULL | 7  | 7  | NULL
b | 2 | NULL | 7  | 7  | NULL

-- An aggregate with ORDER BY runs up to the current row's last peer.
select day, sum(amount) over (order by amount), sum(amount) over (order by day rows between 1 preceding and 1 following),
       count(amount) over (order by day range between 2 preceding and current row),
       max(amount) over (order by day rows between 2 following and unbounded following),
       count(*) over (order by day rows between 3 preceding and 2 preceding)
from sale where shop = 'a' order by day;
----
1 | 10  | 30 | 1 | 50   | 0
2 | 50  | 50 | 2 | 50   | 0
3 | 50  | 40 | 3 | 50   | 1
5 | 100 | 70 | 1 | NULL | 2
9 | 100 | 50 | 1 | NULL | 2

select distinct shop, count(distinct amount) over (partition by shop), sum(distinct amount) over (partition by shop), count(*) over ()
from sale;
----
a    | 3 | 80 | 8
b    | 1 | 7  | 8
NULL | 1 | 1  | 8

select day, conditional_change_event(amount) over (order by day), conditional_true_event(amount = 20) over (order by day),
       array_agg(amount) over (order by day rows between 1 preceding and current row)
from sale where shop = 'a' and day < 5 order by day;
----
1 | 0 | 0 | [10]
2 | 1 | 1 | [10,20]
3 | 1 | 2 | [20,20]

-- Only a filter on the partition's key may run before the window.
select day, n from (select shop, day, row_number() over (partition by shop order by day) as n from sale)
where shop = 'a' and day > 3 order by day;
----
5 | 4
9 | 5

select count(*) over () from sale where day > 100;
----

select d, count(*) over (order by d range between interval '1 month' preceding and current row)
from (select column1::date as d from values ('2024-01-31'), ('2024-02-29'), ('2024-03-30'), ('2024-05-01')) order by d;
----
2024-01-31 | 1
2024-02-29 | 2
2024-03-30 | 2
2024-05-01 | 1

-- A wide frame costs no more than a narrow one. Row n sees the least of n - 50000 and 0.
select sum(least_seen) from (
  select min(n) over (order by n rows between 50000 preceding and current row) as least_seen
  from (select seq4() as n from table(generator(rowcount => 100001))));
----
1250025000
