create table c (id int, a int, b number(5,2), t varchar);

insert into c values (1, 1, 2.5, 'x'), (2, 0, null, 'y'), (3, null, 0, null);

select iff(a = 1, a, b), nvl2(t, 'some', 'none'), coalesce(b, a, 9), ifnull(t, '-'), nvl(a, 7), zeroifnull(b), nullif(a + 1, 1),
  nullifzero(b), equal_null(a, b), equal_null(t, null)
from c order by id;
----
1.00 | some | 2.50 | x | 1 | 2.50 | 2 | 2.50 | false | false
NULL | some | 0.00 | y | 0 | 0.00 | NULL | NULL | false | false
0.00 | none | 0.00 | - | 7 | 0.00 | NULL | NULL | false | true

select decode(a, 1, 'one', null, 'nothing', 'other'), decode(t || '!', 'x!', 1.5, 'y!', 2), greatest(a, b), least(a, b, 2),
  greatest_ignore_nulls(a, b, -1), least_ignore_nulls(t, 'xa'), regr_valx(a, b), regr_valy(a, b)
from c order by id;
----
one | 1.5 | 2.50 | 1.00 | 2.50 | x | 2.5 | 1
other | 2.0 | NULL | NULL | 0.00 | xa | NULL | NULL
nothing | NULL | NULL | NULL | 0.00 | xa | NULL | NULL

select booland(a, b), boolor(a, b), boolxor(a, 0), boolnot(a), booland(2, 0.3) from c order by id;
----
true | true | true | false | false
false | NULL | false | true | false
false | NULL | NULL | NULL | false

select greatest('NaN'::float, 1e308::float), least('2024-01-02'::date, '2024-01-01 10:00'::timestamp), coalesce(null, null);
----
NaN | 2024-01-01 10:00:00 | NULL

-- A branch that is not taken raises nothing, and equal expressions group as one.
select iff(a = 0, 0, 1 / a), iff(id > 5, 1 / 0, 2) from c where id = 2;
----
0.000000 | 2.000000

select nullif(id % 2, 0), count(*) from c group by nullif(id % 2, 0) order by 1;
----
1 | 2
NULL | 1

select coalesce(current_date, 1);
---- error 1044 Can not convert
