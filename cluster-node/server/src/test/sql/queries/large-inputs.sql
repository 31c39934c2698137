-- @skip-script tiny,cluster The tables are too large for tiny partitions.
create table crowd as select seq4() % 10 as k, seq4() as v from table(generator(rowcount => 200));

create table few as select seq4() % 10 as k, seq4() as n from table(generator(rowcount => 9000));

-- Workers share the rows of a small input that each meet many.
select count(*), sum(n + v) from few join crowd using (k);
----
180000 | 827820000

select count(*), count(n), count(v) from few full join crowd on few.k = crowd.k + 5;
----
94600 | 94500 | 90100

-- So they do for one morsel that grows large, and a limit ends it: the last rows would divide by zero.
create view grown as
select k, v from (select array_generate_range(0, 4000) as steps, n from few) f, lateral flatten(steps) s
join crowd on k = (s.value::int + floor(1 / (9000 - n - 1))) % 10;

-- @skip spill A join on disk reads all of its input first.
select count(*) from (select * from grown limit 5000);
----
5000

select count(*), sum(v) from (select array_generate_range(0, 300) as steps from few) f, lateral flatten(steps) s
join crowd on k = s.value::int % 10 and v < s.index;
----
35100000 | 2893950000

-- A function of a dictionary's entries is not computed ahead where its values would outgrow memory.
create table word as select 'w' || seq4() % 40000 as w from table(generator(rowcount => 160000));

select count(*) from (select repeat(w, 50000) as long from word where random() is not null limit 12000) where length(long) > 0;
----
12000

-- Any number of text keys prunes the other side.
create table code max_partition_rows = 100000 as select lpad(seq4(), 7, '0') as c from table(generator(rowcount => 1000000)) order by c;

create table wanted as select lpad(seq4(), 7, '0') as c from table(generator(rowcount => 290000));

select count(*) from code join wanted using (c);
----
290000

-- @skip unpruned,spill The keys do not reach the scan.
select partitions_scanned from table(information_schema.query_history()) where query_id = last_query_id();
----
4

-- The limit on a value's size is exact.
select length(to_json(repeat('x', 134217726)::variant));
----
134217728

select length(to_json(repeat('x', 134217727)::variant));
---- error limit of 128 MB

-- A long list is gathered in pieces.
select length(listagg(c, '; ')), regexp_count(listagg(c, '; '), '; 0'), count(*) from wanted;
----
2609998 | 289999 | 290000

select length(listagg(repeat(c, 100))) from wanted;
---- error limit of 128 MB
