create table p (id int, size int);
create table c (parent int, weight int);
insert into p values (1, 10), (2, 20), (3, null), (null, 5);
insert into c values (1, 5), (1, 15), (2, 20), (null, 1);

select id, (select sum(weight) from c where parent = id), (select count(*) from c where parent = id) from p;
----
1    | 20   | 2
2    | 20   | 1
3    | NULL | 0
NULL | NULL | 0

select (select weight from c);
---- error 90150

select (select 1, 2);
---- error 2020 one column

select ((select 1) + 1), ((select 2)), (select weight from c where false);
----
2 | 2 | NULL

select id, id in (select parent from c), id not in (select parent from c where parent is not null), id in (select 1 where false) from p;
----
1    | true | false | false
2    | true | false | false
3    | NULL | true  | false
NULL | NULL | NULL  | false

select id from p where id not in (select parent from c);
----

select id, size > all (select weight from c where parent = id), size >= any (select weight from c where parent = id) from p;
----
1    | false | true
2    | false | true
3    | true  | false
NULL | true  | false

select id from p where (id, size) in (select parent, weight from c);
----
2

select id from p where not exists (select 1 from c where parent = id) or size = 20;
----
2
3
NULL

-- Two levels out.
select id from p where exists (select 1 from c where parent = id and weight > (select min(weight) from c i where i.parent = p.id));
----
1

select id, (select max(weight) from c where parent = id) as heaviest from p where heaviest > 15;
----
2 | 20

select parent, sum(weight) from c group by parent having sum(weight) in (select size from p where id = parent);
----
2 | 20

select sum((select count(*) from c where parent = id)), (select max(size) from p) from p;
----
3 | 20

select (select count(*) from c where parent = id) as children, count(*) from p group by children;
----
0 | 2
1 | 1
2 | 1

select id from p where id is not null order by (select count(*) from c where parent = id);
----
3
2
1

select parent, (select size from p where size = weight) from c group by parent;
---- error 979 C.WEIGHT
