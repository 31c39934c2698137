create sequence ticket start = 10 increment = 5;
select ticket.nextval;
----
10

select ticket.nextval from table(generator(rowcount => 3));
----
15
20
25

create table item (id int autoincrement, code int identity(100, -1), ticket int default ticket.nextval, name text);
insert into item (name) values ('a');
insert into item (name) values ('b');
insert into item (id, name) values (50, 'c');
select * from item order by name;
----
1 | 100 | 30 | a
2 | 99 | 35 | b
50 | 98 | 40 | c

-- A clone counts on from where its source stood.
create table copy clone item;
insert into copy (name) values ('d');
select id from copy where name = 'd';
----
3

-- A default finds its sequence from any schema.
create schema other;
insert into public.item (name) select 'many' from table(generator(rowcount => 200));
select count(distinct ticket), count(*) from public.item;
----
203 | 203

show sequences in schema public;
---- only name | interval
----
TICKET | 5

create sequence still increment = 0;
---- error 1008

create sequence brink start = 9223372036854775807;
select brink.nextval from table(generator(rowcount => 2));
---- error 100046

create table words (w text autoincrement);
---- error AUTOINCREMENT

drop sequence public.ticket;
insert into public.item (name) values ('e');
---- error 2003 TICKET
