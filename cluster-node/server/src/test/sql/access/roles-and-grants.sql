-- @skip-script tiny,unpruned,spill Grants do not depend on how rows are stored.
create role ${database}_READER comment = 'reads';
create role ${database}_WRITER;
grant role ${database}_READER to role ${database}_WRITER;
grant role ${database}_WRITER to user admin;

grant role ${database}_WRITER to role ${database}_READER;
---- error 190001 cycle

drop role sysadmin;
---- error 3001 system role

revoke role sysadmin from role accountadmin;
---- error 3001 fixed

create table pay (who varchar, amount int) as select * from values ('ann', 1), ('bob', 2);
create table allowed (who varchar) as select 'ann';
create view shown as select * from pay where who in (select who from allowed);
grant usage on database ${database} to role ${database}_READER;
grant usage on schema public to role ${database}_READER;
grant select on all views in schema public to role ${database}_READER;
grant create table, create view on schema public to role ${database}_WRITER;
grant create schema on database ${database} to role ${database}_WRITER;

grant usage on pay to role ${database}_READER;
---- error 1008 USAGE cannot be granted here

-- The administrator's cached result serves nobody else.
select sum(amount) from pay;
----
3

-- @connection member
use role ${database}_WRITER;
select current_role(), is_role_in_session('${database}_READER'), is_role_in_session('SYSADMIN');
----
${database}_WRITER | true | false

select sum(amount) from pay;
---- error 2003 does not exist or not authorized

-- A view reads with its owner's rights, and a temporary table cannot stand in for one of its own.
create temporary table allowed as select 'bob' as who;
select * from shown;
----
ann | 1

drop table allowed;

show objects;
---- only name | owner
----
SHOWN | ACCOUNTADMIN

create table own (a int);
grant select on own to role ${database}_READER with grant option;
show grants on own;
---- only privilege | granted_on | grantee_name | grant_option | granted_by
----
OWNERSHIP | TABLE | ${database}_WRITER | true | ${database}_WRITER
SELECT    | TABLE | ${database}_READER | true | ${database}_WRITER

grant ownership on own to role accountadmin copy current grants;
---- error 3001 only to a role below

create view trap as select system$cancel_all_queries(1) as done;
grant select on trap to role public;

-- A clone of a schema leaves out what the role cannot see, and its views lose their owner's rights.
create schema mirror clone public;
show objects;
---- only name | owner
----
OWN   | ${database}_WRITER
SHOWN | ${database}_WRITER
TRAP  | ${database}_WRITER

show grants on own;
---- only privilege
----
OWNERSHIP
SELECT

show grants on schema mirror;
---- only privilege
----
OWNERSHIP

use schema public;
create table plain clone own;
create table copied clone own copy grants;
use role ${database}_READER;
show tables;
---- only name
----
COPIED
OWN

select * from trap;
---- error 3001 another role owns

grant select on own to role public;
use role ${database}_WRITER;
revoke select on own from role ${database}_READER;
---- error 190001 CASCADE

revoke select on own from role ${database}_READER cascade;
show grants on own;
---- only privilege
----
OWNERSHIP

-- Replacing a table loses its grants, unless they are copied.
create or replace table copied (b int) copy grants;
show grants on copied;
---- only privilege
----
OWNERSHIP
SELECT

create or replace table copied (b int);
show grants on copied;
---- only privilege
----
OWNERSHIP

-- @connection main
-- Even ACCOUNTADMIN reads only what its roles may.
select * from own;
---- error 3001 lacks SELECT

use secondary roles all;
select count(*) from own;
----
0

use secondary roles none;

-- A schema's future grants replace its database's.
grant insert on future tables in database ${database} to role ${database}_READER;
grant select on future tables in schema public to role ${database}_READER;
show future grants in schema public;
---- only privilege | grant_on | name
----
SELECT | TABLE | ${database}.PUBLIC.<TABLE>

create table later (a int);
drop table pay;
show grants to role ${database}_READER;
---- only privilege | granted_on | name
----
USAGE  | DATABASE | ${database}
USAGE  | SCHEMA   | ${database}.PUBLIC
SELECT | VIEW     | ${database}.PUBLIC.SHOWN
SELECT | VIEW     | ${database}.MIRROR.SHOWN
SELECT | TABLE    | ${database}.MIRROR.OWN
SELECT | TABLE    | ${database}.PUBLIC.LATER

show grants of role ${database}_READER;
---- only granted_to | grantee_name
----
ROLE | ${database}_WRITER

-- @connection member
undrop table pay;
---- error 3001 OWNERSHIP

create table stolen clone pay from failsafe;
---- error 3001 ACCOUNTADMIN

alter table later purge history;
---- error 3001 ACCOUNTADMIN

select count(*) from later;
----
0

-- @connection main
revoke usage on schema public from role ${database}_READER;

-- @connection member
select count(*) from later;
---- error 3001 lacks USAGE

-- @connection main
-- What a dropped role owned passes to the role that dropped it. A new role of its name gets nothing.
drop role ${database}_WRITER;
create role ${database}_WRITER;
show tables like 'own';
---- only owner
----
ACCOUNTADMIN

show grants to role ${database}_WRITER;
----

-- @connection member
select current_role();
----
PUBLIC

-- @connection main
create user ${database} login_name = '${database}@example.com' email = 'a@example.com' default_role = public;
show users like '${database}';
---- only login_name | email | default_role | has_password | disabled
----
${database}@EXAMPLE.COM | a@example.com | PUBLIC | false | false

alter user ${database} set password = 'short';
---- error 1008 8 to 256

alter user ${database} set login_name = 'admin';
---- error 2002 login name

alter user ${database} set rsa_public_key = 'abc';
---- error 1008 RSA public key

drop user admin;
---- error 3001 its own user

drop user ${database};
