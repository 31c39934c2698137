create table stock (item text, quantity int, note text);
insert into stock values ('nail', 10, null), ('screw', 0, null), ('bolt', 4, null), ('nut', 7, null);

update stock set quantity = quantity + 1, note = 'counted' where item like 'n%';
---- count 2

delete from stock where quantity = 0;
---- count 1

create table delivery (item text, quantity int);
insert into delivery values ('nail', 5), ('bolt', -4), ('hook', 2);

merge into stock s using delivery d on s.item = d.item
when matched and s.quantity + d.quantity = 0 then delete
when matched then update set quantity = s.quantity + d.quantity
when not matched then insert (item, quantity) values (d.item, d.quantity);
---- count 3

select * from table(result_scan(-1));
---- columns number of rows inserted | number of rows updated | number of rows deleted
----
1 | 1 | 1

select * from stock;
----
hook | 2 | NULL
nail | 16 | counted
nut | 8 | counted

update stock set note = 'delivered' from delivery d where stock.item = d.item;
---- count 2

insert into delivery values ('nail', 6);
merge into stock s using delivery d on s.item = d.item when matched then update set quantity = d.quantity;
---- error 100090

-- A statement that fails halfway changes nothing.
update stock set quantity = 100 / (quantity - 8);
---- error 100051

delete from stock using delivery d where stock.item = d.item;
---- count 2

insert overwrite into stock select item, quantity * 2, note from stock;
select * from stock;
----
nut | 16 | counted

delete from delivery;
---- count 4

truncate table stock;
truncate table if exists absent;
select count(*) from stock;
----
0
