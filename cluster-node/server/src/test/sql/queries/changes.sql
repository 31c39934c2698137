create table t (id int not null, name varchar(5) default 'none', score number(4,1));

insert into t values (1, 'a', 1.26), ('2', default, '2');
---- count 2

insert into t (score, id) select 3, 3;
---- count 1

insert into t (id, name) values ((select max(id) + 1 from t), 4);
---- count 1

select * from t order by id;
----
1 | a    | 1.3
2 | none | 2.0
3 | none | 3.0
4 | 4    | NULL

insert into t values (1, 'a');
---- error 2020 expecting 3 but got 2

insert into t (id, nmae) values (1, 'a');
---- error 904 Did you mean NAME?

insert into t (id, id) values (1, 2);
---- error 2028 duplicate

insert into t (name) values ('a');
---- error 100072

insert into t (id, name) values (9, 'too long');
---- error 100078

insert into t (id) select current_date;
---- error 1044 for column ID

-- Every assignment reads the old row.
update t set score = id, id = score * 10 where id = 2;
---- count 1

update t x set x.name = default, score = (select max(score) from t where t.id < x.id) where id = 4;
---- count 1

create table s (id int, name varchar, score int);
insert into s values (1, 'one', 10), (3, null, 30), (7, 'seven', 70);

update t set name = s.name from s where s.id = t.id and s.name is not null;
---- count 1

select * from t order by id;
----
1  | one  | 1.3
3  | none | 3.0
4  | none | 3.0
20 | none | 2.0

merge into t using s on t.id = s.id
when matched and s.name is null then delete
when matched then update set score = t.score + s.score
when not matched and s.score > 99 then insert values (0, 'no', 0)
when not matched then insert (id, score) values (id, score);
---- count 3

select * from t order by id;
----
1  | one  | 11.3
4  | none | 3.0
7  | none | 70.0
20 | none | 2.0

merge into t using (select 1 id union all select 1) d on t.id = d.id when matched then update set score = 0;
---- error 100090

merge into t using s on t.id = s.id when matched then delete when matched and true then delete;
---- error 1003 Unreachable

merge into t using s on t.id = s.id when not matched then insert (id) values (t.id);
---- error 904 T.ID

merge into t using (select score, name, id from s) s on t.id = s.id
when matched then update all by name when not matched then insert all by name;
---- count 3

delete from t using s, (select 30 as bound) b where t.id = s.id and s.score > bound;
---- count 1

delete from t where id not in (select id from s);
---- count 2

select * from t order by id;
----
1 | one  | 10.0
3 | NULL | 30.0

insert overwrite into t select id + 1, name, score from t where id = 1;
select * from t;
----
2 | one | 10.0

create sequence ids;
create table counted (a int autoincrement, b int default ids.nextval, c int);
insert into counted (c) values (0), (0), (0);
select count(distinct a), count(distinct b), min(a), max(b) < ids.nextval from counted;
----
3 | 3 | 1 | true
