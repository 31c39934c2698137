create database shop;
create table sale (id int, item varchar, price number(6,2), sold date);
create stage inbox;
put file:///tmp/semicolons.csv @inbox;
