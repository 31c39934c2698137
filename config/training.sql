-- What a release runs once, so that the JDK's AOT cache learns which classes a node loads.
create database training;
create table orders (id int, day date, name varchar, amount number(10,2));
put file://rows.csv @%orders;
copy into orders;
insert into orders select seq4(), dateadd(day, seq4() % 900, '2022-01-01'), 'n' || seq4() % 7, seq4() / 100
from table(generator(rowcount => 200000));
create table sorted as select * from orders order by day;
select name, count(*), sum(amount), avg(amount) from sorted where year(day) = 2023 group by name order by name;
select a.id, row_number() over (order by b.amount) from orders a join sorted b on a.id = b.id
where a.name in (select name from sorted where name like 'a%') limit 5;
update orders set amount = amount + 1 where id = 1;
delete from orders where id = 2;
create table twin clone orders;
show tables;
select count(*) from table(information_schema.query_history());
