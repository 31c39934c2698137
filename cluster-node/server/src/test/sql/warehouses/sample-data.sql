-- @skip-script tiny,unpruned,spill the tables are generated once for the node
show tables in schema snowflake_sample_data.tpch_sf100 limit 2;
---- only name
----
CUSTOMER
LINEITEM

-- A transaction that is open stays so while the table is generated.
create table mine (n int);
begin;
insert into mine select count(*) from snowflake_sample_data.tpch_sf001.lineitem;
select n from mine;
----
60175

rollback;
select count(*) from mine;
----
0

use schema snowflake_sample_data.tpch_sf001;
select count(*) from (select l_shipdate < lag(l_shipdate) over (order by position) as falls
    from (select l_shipdate, seq8() as position from lineitem)) where falls;
----
0

-- TPC-H's sixth query.
select sum(l_extendedprice * l_discount) from lineitem
where year(l_shipdate) = 1994 and l_discount between 0.05 and 0.07 and l_quantity < 24;
----
1193053.2253

select r_name, count(*) from nation join region on n_regionkey = r_regionkey where n_name in ('PERU', 'CANADA') group by r_name;
----
AMERICA | 2

-- A clone of a table that nobody has read is generated in its turn.
create table ${database}.public.suppliers clone supplier;
delete from ${database}.public.suppliers where s_suppkey > 10;
---- count 90
