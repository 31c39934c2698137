create database prod;
create table orders as select 1 as id;
create table customers as select 42 as id;
