create table dept (id int, budget int);
insert into dept values (1, 100), (2, 10), (3, null), (null, 50);
create table emp (dept int, pay int);
insert into emp values (1, 30), (1, 60), (2, 20), (2, null), (null, 5);

-- A department without staff has a count of 0, and no sum.
select id, (select count(*) from emp where dept = id), (select sum(pay) from emp where dept = id),
       (select coalesce(max(pay), budget) + 1 from emp where dept = id)
from dept order by id;
----
1    | 2 | 90   | 61
2    | 2 | 20   | 21
3    | 0 | NULL | NULL
NULL | 0 | NULL | 51

select id from dept where (select count(*) from emp where dept = id) = 0;
----
3
NULL

-- HAVING takes the row away, and GROUP BY never makes it.
select id, (select count(*) from emp where dept = id having count(*) < 2), (select count(*) from emp where dept = id group by dept)
from dept order by id;
----
1    | NULL | 2
2    | NULL | 2
3    | 0    | NULL
NULL | 0    | NULL

-- Conditions other than equality, also where the outer value is NULL.
select id, (select count(*) from emp where pay < budget), (select sum(pay + budget) from emp where dept = id),
       (select count(*) from emp where dept = id or id is null)
from dept order by id;
----
1    | 4 | 290  | 2
2    | 1 | 30   | 2
3    | 0 | NULL | 0
NULL | 3 | NULL | 5

select id, (select pay from emp where dept = id order by pay desc nulls last limit 1),
       (select pay from emp where pay < budget order by pay limit 1 offset 1),
       (select 'yes' from emp where dept = id and pay = 20)
from dept order by id;
----
1    | 60   | 20   | NULL
2    | 20   | NULL | yes
3    | NULL | NULL | NULL
NULL | NULL | 20   | NULL

select id, (select pay from emp where dept = id) from dept;
---- error 090150

-- Only the rows that are asked for can be one too many, or fail.
select (select 600 / (pay - 30) from emp where dept = id and pay is not null) from dept where id = 2;
----
-60.000000

select id, exists (select 1 from emp where dept = id), exists (select max(pay) from emp where dept = id) from dept order by id;
----
1    | true  | true
2    | true  | true
3    | false | true
NULL | false | true

select id from dept where not exists (select 1 from emp where dept = id and pay > budget) or budget = 10;
----
1
2
3
NULL

-- Two levels down: departments where someone earns less than a colleague who fits the budget.
select id from dept where exists (
  select 1 from emp a where a.dept = id and a.pay < (select max(b.pay) from emp b where b.dept = a.dept and b.pay <= budget));
----
1

select id, (select count(*) from (select pay from emp where dept = id union all select budget union all select 0)) from dept order by id;
----
1    | 4
2    | 4
3    | 2
NULL | 2

select id, (select count(*) from (select pay from emp where dept = id) a full join (select pay from emp where pay < budget) b on a.pay = b.pay)
from dept order by id;
----
1    | 4
2    | 3
3    | 0
NULL | 3

select id, (select count(b.pay) from emp a left join emp b on a.pay = b.pay and b.dept = id) from dept order by id;
----
1    | 2
2    | 1
3    | 0
NULL | 0

select id, (with own as (select pay from emp where dept = id) select count(*) from own a, own b) from dept order by id;
----
1    | 4
2    | 4
3    | 0
NULL | 0

select id, pay, place from dept, lateral (select pay, rank() over (order by pay) as place from emp where dept = id) order by id, place;
----
1 | 30   | 1
1 | 60   | 2
2 | 20   | 1
2 | NULL | 2

select id, spare from dept left join lateral (select budget - pay as spare from emp where dept = id) on spare > 50 order by id;
----
1    | 70
2    | NULL
3    | NULL
NULL | NULL
