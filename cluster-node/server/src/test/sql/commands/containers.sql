-- Creating a database or schema moves the session into it.
create database ${database}_A comment = 'first';
----
Database ${database}_A successfully created.

select current_database(), current_schema();
----
${database}_A | PUBLIC

create database ${database}_A;
---- error 2002 already exists

create database if not exists ${database}_A;
----
${database}_A already exists, statement succeeded.

create or replace database if not exists ${database}_A;
---- error 1003 incompatible

create transient schema scratch;
create schema "Mixed Case";
select current_schema();
----
Mixed Case

show schemas;
---- only name | is_current | options
----
INFORMATION_SCHEMA | N | (empty)
Mixed Case | Y | (empty)
PUBLIC | N | (empty)
SCRATCH | N | TRANSIENT

show databases like '${database}\\_a';
---- only name | comment | retention_time
----
${database}_A | first | 1

create schema information_schema;
---- error 2002 already exists

use schema nowhere;
---- error 2043 does not exist

use ${database}_A.scratch;
create table t (a int);
create table ${database}_A..t (b int);
select count(b) from public.t;
----
0

drop schema scratch restrict;
----
SCRATCH successfully dropped.

select current_schema();
----
NULL

create table u (a int);
---- error 90106 does not have a current schema

drop schema if exists scratch;
----
Drop statement executed successfully (SCRATCH already dropped).

drop database ${database}_A;
create schema s;
---- error 90105 does not have a current database

use database ${database};
use role accountadmin;
use warehouse compute_wh;
select current_role(), current_warehouse(), current_user(), current_schema();
----
ACCOUNTADMIN | COMPUTE_WH | ADMIN | PUBLIC

use warehouse other_wh;
---- error 2043 does not exist

use role intern;
---- error 2043 does not exist
