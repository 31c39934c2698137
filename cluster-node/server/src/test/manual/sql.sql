create database shop;
create table trades (symbol text, at timestamp);
create table quotes like trades;
