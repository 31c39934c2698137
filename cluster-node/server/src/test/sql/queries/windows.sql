create table m (g varchar, i int, v int);
insert into m values ('a', 1, 10), ('a', 2, null), ('a', 3, 10), ('a', 5, 40), ('b', 1, 5);

select i, row_number() over (order by v, i), rank() over (order by v), dense_rank() over (order by v), ntile(2) over (order by i)
from m where g = 'a';
----
1 | 1 | 1 | 1 | 1
3 | 2 | 1 | 1 | 2
5 | 3 | 3 | 2 | 2
2 | 4 | 4 | 3 | 1

-- With ORDER BY an aggregate runs up to the row's peers, but LAST_VALUE sees the whole partition.
select i, sum(v) over (partition by g order by v), sum(v) over (partition by g), last_value(v) over (partition by g order by i)
from m where g = 'a';
----
1 | 20 | 60 | 40
2 | 60 | 60 | 40
3 | 20 | 60 | 40
5 | 60 | 60 | 40

select i, lag(v) over (order by i), lag(v) ignore nulls over (order by i), lead(v, 2, -1) over (order by i),
       nth_value(i, 2) from last over (order by i)
from m where g = 'a';
----
1 | NULL | NULL | 10 | 3
2 | 10   | 10   | 40 | 3
3 | NULL | 10   | -1 | 3
5 | 10   | 10   | -1 | 3

select i, sum(i) over (order by i rows 1 preceding),
       sum(i) over (order by i range between 1 preceding and 1 following),
       sum(i) over (order by i desc range between 1.5 preceding and current row)
from m where g = 'a';
----
1 | 1 | 3 | 3
2 | 3 | 6 | 5
3 | 5 | 5 | 3
5 | 8 | 5 | 5

select i, count(*) over (order by '2024-01-01'::date + i range between interval '1 day' preceding and current row) from m where g = 'a';
----
1 | 1
2 | 2
3 | 2
5 | 1

select i, conditional_true_event(v is not null) over (order by i), ratio_to_report(v) over ()::number(3,2) from m where g = 'a';
----
1 | 1 | 0.17
2 | 1 | NULL
3 | 2 | 0.17
5 | 3 | 0.67

select g, sum(v), sum(sum(v)) over (), rank() over (order by sum(v) desc) from m group by g;
----
a | 60 | 65 | 1
b | 5  | 65 | 2

select g, i from m qualify row_number() over (partition by g order by i desc) = 1;
----
a | 5
b | 1

-- Windows are computed before QUALIFY drops any row.
select i, count(*) over () as total, row_number() over (order by g, i) as place from m qualify place = 2 and g = 'a';
----
2 | 5 | 2

select distinct g, count(*) over (partition by g) as n from m order by n;
----
b | 1
a | 4

select i from m qualify i = 1;
---- error 2035 no window function

select rank() over () from m;
---- error 2035 ORDER BY

select rank() from m;
---- error 2035 OVER

select sum(i) over (order by i rows between 1 following and current row) from m;
---- error 1003 starts after it ends

select sum(i) over (order by g range 1 preceding) from m;
---- error 1044 RANGE
