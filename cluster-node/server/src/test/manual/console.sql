create database shop;
create table orders as select '2024-01-01'::date + seq4() as order_date from table(generator(rowcount => 100));
