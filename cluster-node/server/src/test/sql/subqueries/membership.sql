create table x (v int);
insert into x values (1), (2), (null);
create table s (name varchar, v int);
insert into s values ('plain', 1), ('plain', 3), ('holed', 1), ('holed', null);

select v, v in (select v from s where name = 'plain'), v in (select v from s where name = 'holed'),
       v in (select v from s where name = 'none')
from x order by v;
----
1    | true  | true | false
2    | false | NULL | false
NULL | NULL  | NULL | false

select v from x where v not in (select v from s where name = 'plain');
----
2

select v from x where v not in (select v from s where name = 'holed');
----

select count(*) from x where v not in (select v from s where name = 'none');
----
3

select v, v < all (select v + 1 from s where name = 'plain'), v < all (select v + 1 from s where name = 'holed'),
       v > any (select v from s where name = 'holed'), v > all (select v from s where name = 'none')
from x order by v;
----
1    | true  | NULL  | NULL | true
2    | false | false | true | true
NULL | NULL  | NULL  | NULL | true

-- The same rules hold for each outer row's own set.
create view pair as select x.v, column1 as wanted from x, (values ('plain'), ('holed'), ('none'));

select wanted, v, v in (select s.v from s where name = wanted) from pair order by wanted, v;
----
holed | 1    | true
holed | 2    | NULL
holed | NULL | NULL
none  | 1    | false
none  | 2    | false
none  | NULL | false
plain | 1    | true
plain | 2    | false
plain | NULL | NULL

select wanted, v from pair where v not in (select s.v from s where name = wanted) order by wanted, v;
----
none  | 1
none  | 2
none  | NULL
plain | 2

-- A row differs as soon as one of its fields does, whatever the others are.
select wanted, v from pair where (wanted, v) not in (select name, v from s) order by wanted, v;
----
none  | 1
none  | 2
none  | NULL
plain | 2

-- A column without NULLs gets some from an outer join.
create table whole (v int not null);
insert into whole values (1), (5);

select v from whole where v not in (select b.v from whole a left join whole b on a.v = b.v and b.v = 1);
----

-- ALL needs only the extreme row, also where values are compared through a key.
create table moments as select seq4() as id, dateadd(hour, id, '2024-01-01 00:00 +02:00'::timestamp_tz) as moment
from table(generator(rowcount => 20));
select id from moments where moment >= all (select moment from moments) or [id] <= all (select [id] from moments) order by id;
----
0
19

explain select id from moments where moment >= all (select moment from moments);
select count_if("operation" = 'SortWithLimit') from table(result_scan(-1));
----
1
