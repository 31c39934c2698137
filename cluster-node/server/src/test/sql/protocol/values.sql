-- Each type reaches the driver intact, at its edges too.
create table v (n number(38,0), d number(38,10), f float, s varchar, b binary, t boolean);

insert into v select 99999999999999999999999999999999999999, -0.0000000001, 'nan'::float, 'snø ☃ "x"', to_binary('00FF', 'hex'), true;
insert into v select -9223372036854775808, 1234567890123456789012345678.5, '-inf'::float, '', to_binary('41', 'hex'), false;
insert into v values (null, null, null, null, null, null);
---- count 1

select * from v order by n;
---- types NUMBER(38,0) | NUMBER(38,10) | FLOAT | VARCHAR | BINARY | BOOLEAN
----
-9223372036854775808 | 1234567890123456789012345678.5000000000 | -inf | (empty) | 41 | false
99999999999999999999999999999999999999 | -0.0000000001 | NaN | snø ☃ "x" | 00FF | true
NULL | NULL | NULL | NULL | NULL | NULL

select '1969-12-31'::date, '23:59:59.123456789'::time, '01:02:03.5'::time(3), null;
----
1969-12-31 | 23:59:59.123456789 | 01:02:03.5 | NULL

select '1969-12-31 23:59:58.75'::timestamp_ntz, '9999-12-31 23:59:59.999999999'::timestamp_ntz,
    '1600-02-29 12:00:00.000000001'::timestamp_ntz;
----
1969-12-31 23:59:58.75 | 9999-12-31 23:59:59.999999999 | 1600-02-29 12:00:00.000000001

alter session set timezone = 'America/Los_Angeles';

select '2024-03-10 02:30:00'::timestamp_ntz, '2024-07-01 12:00:00 +00:00'::timestamp_ltz,
    '1960-01-01 00:00:00.5 +05:30'::timestamp_tz, null::timestamp_tz;
----
2024-03-10 02:30:00 | 2024-07-01 05:00:00 -0700 | 1960-01-01 00:00:00.5 +0530 | NULL

select parse_json('{"a": [1, "two words"]}'), array_construct();
---- types VARIANT | ARRAY
----
{"a":[1,"two words"]} | []

select n from v where false;
---- columns N
----
