create table sales (who int, quarter varchar, amount int);
insert into sales values (1, 'q1', 10), (1, 'q1', 5), (1, 'q2', 7), (2, 'q2', 3);

select * from sales pivot (sum(amount) for quarter in ('q1', 'q2', 'q3'));
---- columns WHO | 'q1' | 'q2' | 'q3'
----
1 | 15   | 7 | NULL
2 | NULL | 3 | NULL

select * from sales pivot (max(amount) as top for quarter in ('q1' as a, 'q2' b) default on null (0));
---- columns WHO | A_TOP | B_TOP
----
1 | 10 | 7
2 | 0  | 3

select p.x from sales pivot (count(amount) for quarter in ('q1')) as p (id, x) order by id;
----
2
0

with s as (select * from sales) select * from s pivot (sum(amount) for quarter in (any order by quarter desc));
---- columns WHO | 'q2' | 'q1'
----
1 | 7 | 15
2 | 3 | NULL

select * from sales pivot (sum(amount) for who in (select max(who) from sales));
---- columns QUARTER | 2
----
q1 | NULL
q2 | 3

create table wide (id int, jan int, feb number(5,1));
insert into wide values (1, 1, 2.5), (2, null, 4);

select * from wide unpivot (amount for month in (jan, feb));
---- columns ID | MONTH | AMOUNT
----
1 | JAN | 1.0
1 | FEB | 2.5
2 | FEB | 4.0

select month, amount from wide unpivot include nulls (amount for month in (jan as january)) where id = 2;
----
JANUARY | NULL
