-- Both engines have NUMBERS, from 0 to 299,999. The first words of each partition come in another order.
create table sale as
select n as id, n - n % 7 as ticket, nullif((n - n % 7) * 7919 % 40000, 49) as customer,
       case when n % 23 > 0 then n * 31 % 900 - 100 end as day_key,
       case when n % 11 > 0 then n * 48271 % 100003 - 50000 end as amount,
       case when n % 13 > 0 then 'kind ' || (n * 17 % (5 + floor(n / 70000)::int))::varchar end as kind,
       case when n % 19 = 0 then null when n % 19 = 1 then '' else (n * 7919)::varchar
           || case n % 97 when 0 then ' Warm Kettle' when 1 then ' warm Kettle' when 2 then ' warmest' else ' cold' end end as note
from numbers order by n;

create table customer as
select n as customer, case when n % 9 > 0 then n % 50 - 25 end as region,
       case when n % 5 > 0 then 'city ' || (n % 300)::varchar end as city, n * 100000000000000 as credit, n * 0.5::double as score
from numbers where n < 39000 order by n * 7 % 39001;

create table calendar as select n - 5000 as day_key, floor(n / 100)::int as period from numbers where n < 20000 order by n;

select kind, day_key % 10, count(*), count(amount), sum(amount), min(amount), count(note) from sale group by 1, 2;

select count(*), count(k), sum(k * lines), sum(total % 1000) from (
    select nullif(a.n * 7919 % 250007, 5) as k, count(a.n) as lines, sum(b.n) as total
    from numbers a, numbers b where b.n < 5 group by 1);

select count(*), count(id), count(amount) from sale where kind like '%3' or (amount > 0 and kind like '%1');

select day_key, kind, sum(amount) from sale where id % 50 > 0 group by 1, 2;

select count(*), sum(lines * lines), sum(total % 1000), count(customer)
from (select ticket, customer, count(*) as lines, sum(amount) as total from sale group by 1, 2);

select count(*), sum(lines * length(label)) from (
    select ticket::varchar || 'x' as label, customer, count(*) as lines from sale group by 1, 2);

select count(*), sum(lines * lines), sum(total % 1000) from (
    select note, kind, count(*) as lines, sum(amount) as total from sale group by 1, 2);

select count(*), count(amount), sum(amount), count(note) from sale where day_key <> 5;

select region, count(*), count(city), max(city), sum(credit), sum(score) from sale left join customer using (customer)
where coalesce(region, 0) < id % 40 group by 1;

select city, sum(amount * region), min(credit) from sale join customer using (customer) group by 1;

select period, count(*), sum(amount) from sale join calendar using (day_key) where period in (49, 50, 52, 57) group by 1;

select count(*), sum(amount) from sale join calendar using (day_key) where calendar.day_key % 3 = 0;

select period, kind, sum(amount * period) from sale join calendar using (day_key) group by rollup (period, kind);

select count(*) from customer where customer not in (select customer from sale where customer is not null and day_key > 0);

select count(*) from (select customer, kind from sale intersect select customer, kind from sale where amount > 0);

select count(*), sum(id) from sale where note like '%warm%';

select count(*), sum(id) from sale where note not like '%arm%tle';

select count(*), sum(id) from sale where note ilike '%WARM kettle%';

select count(*), sum(id) from sale where note ilike '%WARM kettle%' or note like '%warmest' or contains(note, '7777');

select count(*), sum(id) from sale where not (note like '%Warm%' or note like '1234%');

select count(*), sum(id) from sale where note like '%Warm%' or note like '_' or note = '';

select count(*), sum(id) from sale where not contains(note, '19 cold') and day_key > -90;

select count(*), sum(id) from sale where note like '%1 c_ld' or substr(note, 1, 2) in ('79', '15', '1234567890');

select id, kind from sale where amount > 40000 order by ticket desc, id limit 30;

select kind, percentile_disc(0.3) within group (order by amount * id), min_by(kind, id), max_by(id, amount * 1000000 + id)
from sale where kind is not null group by 1;

select count(*), sum(total % 1000) from (select sum(amount) over (partition by customer) as total, amount from sale) where amount * 2 > total;

select sum(place * id % 1000) from (select id, row_number() over (order by kind nulls last, id desc) as place from sale);

select kind, sum(previous % 100) from (select kind, lag(id) over (partition by day_key order by id) as previous from sale) group by 1;

-- Keys in stored order, with NULLs, groups that cross blocks, and late rows that fall among the first.
create table visit as
select case when n % 1000 > 0 then floor((n + 1) / 3)::int * 2 end as session_id, n % 4 as page, 'step ' || (n % 9)::varchar as step, n
from numbers order by n;

select session_id, count(*), max(step), sum(n) from visit group by 1 having count(*) <> 3 or sum(n) % 997 = 0;

insert into visit select session_id, page, 'late', n from visit where n between 100 and 2000;

select count(*), sum(visits * visits), sum(session_id * page), max(latest)
from (select page, session_id, count(*) as visits, max(step) as latest from visit where n % 10 > 0 group by 1, 2);

select session_id, count(*), median(n) from visit where session_id is not null group by 1 order by 1 desc limit 5;

update visit set session_id = 40 where n % 50000 = 7;

select session_id, count(*) from visit group by 1 having count(*) > 5 and coalesce(session_id, 0) < 100;

-- Many text and compound keys, with NULLs, a few repeats, and one key that repeats often.
select count(*), count(b.id), sum(a.id * b.day_key % 1000) from sale a
left join (select * from sale where note <> '' and id % 10 > 0) b on a.note = b.note;

select count(*), count(a.id), count(b.id) from (select * from sale where id % 4 > 0) a
full join (select * from sale where id % 3 > 0) b on a.amount * 1000003 = b.amount * 1000003 and a.kind = b.kind;

select count(*) from sale where note in (select note from sale where id % 3 > 0);

select count(*) from sale where note not in (select note from sale where id % 3 > 0 and note <> '');

select count(*), count(kind), count(amount) from (
    select amount * 1000003 as amount, kind from sale except select amount * 1000003, kind from sale where id % 5 > 0);

select count(*), count(customer) from (select id, customer from sale except select id, customer from sale where day_key > 0);

select count(*), sum(length(least) + length(greatest)), sum(middle % 1000) from (
    select id % 50021, min(note) as least, max(note) as greatest, percentile_disc(0.5) within group (order by id) as middle
    from sale group by 1);

-- Joins on inequalities: of each lane, with NULLs, intervals that overlap, and values that do not fit 64 bits.
create table band as
select n, n % 4 as region, case when n % 17 > 0 then n * 7919 % 100003 - 50000 end as low,
       case when n % 13 > 0 then n * 7919 % 100003 - 50000 + n * n % 211 end as high
from numbers where n < 400;

select count(*), sum(n * id % 1000) from sale join band on amount between low and high;

select count(*), count(n), count(id) from sale full join band on amount > low and high > amount and region = day_key % 4;

select count(*), count(n) from sale left join band on amount + 1 between low * 2 and low * 2 + 9 and id % 3 = n % 3;

select count(*), sum(n) from sale join band on amount * 0.5::double >= low::double and amount * 0.5::double < high::double;

select count(*), sum(n) from sale join band on note >= low::varchar and note < (low + 1)::varchar where low > 1000;

select count(*), sum(n) from sale join band
on amount::decimal(30, 0) * 1000000000000000 between low::decimal(30, 0) * 1000000000000000 and high::decimal(30, 0) * 1000000000000000
where id % 50 = 0;

select count(*) from sale where exists (select 1 from band where region = day_key % 4 and low > amount + 99000);

select count(*) from sale where not exists (select 1 from band where low < amount and amount < high and n <> id % 400);

select count(*) from band where not exists (select 1 from sale where amount > low and amount < high - 150);

select count(*), sum(id) from sale where coalesce(amount, 70000) - id > (select max(high) from band);

select count(*), count(n), count(id), sum(id % 7 * n) from (select * from sale where id < 9000) full join band on amount = low or day_key = n * 3;

-- The first rows of each partition: where later rows keep winning, with NULLs and ties, and where nearly all rows are first.
select count(*), sum(id), max(note) from (select * from sale qualify row_number() over (partition by customer order by id desc) = 1);

select count(*), sum(id * place) from (
    select id, rank() over (partition by kind, id % 3 order by amount desc nulls first) as place from sale) where place <= 3;

select count(*), sum(id * place), sum(level) from (
    select id, row_number() over (partition by day_key order by note nulls last, id) as place,
           dense_rank() over (partition by day_key order by note nulls last, id) as level from sale) where place in (2, 7);

select count(*), sum(id) from (select id from sale qualify dense_rank() over (partition by kind order by day_key nulls last) <= 2);

select count(*), sum(id) from (select id from sale qualify rank() over (order by amount * 0.5::double nulls last) < 20);

select count(*), sum(n) from (
    select a.n + b.n as n from numbers a, numbers b where b.n < 3
    qualify row_number() over (partition by a.n, b.n % 2 + a.n % 10 * b.n order by b.n desc) = 1);

select id, place from (select id, row_number() over (order by amount desc nulls last, id) as place from sale) where place between 5 and 9;

select count(*), sum(a.id % 7) from sale a join sale b on a.amount * -0.5::double = b.amount * 0.5::double;

select count(*), count(amount), sum(n * id % 1000) from sale join band
on (low is null or amount >= low) and (amount < high or high is null) and region = day_key % 4;

select count(*), count(amount) from sale join band on amount is null or amount > high + 99000 where id % 10 = 0;

select count(*), count(kind), sum(level * lines), sum(total % 1000), sum(least_amount), sum(noted) from (
    select kind, grouping(kind, customer, day_key) as level, count(*) as lines, sum(amount) as total,
           min(amount) as least_amount, count(note) as noted
    from sale group by rollup (kind, customer, day_key));

select count(*), sum(lines), sum(mean) from (
    select count(*) as lines, round(avg(amount * 10)) as mean from sale group by cube (ticket, kind) having count(*) > 1);

select count(*), sum(lines) from (
    select count(*) as lines from sale group by grouping sets ((id, kind), (id, kind), (id), (), ()));

select count(*), sum(amount) from sale where amount * amount = 2 group by rollup (id, ticket, customer);

select period, sum(case when c.day_key % 7 = 0 then amount end), sum(case when c.day_key % 7 = 1 then amount else 0 end),
       count(case when c.day_key % 7 = 2 then note end), max(case when c.day_key > 5 then amount end), count(*)
from sale s join calendar c on s.day_key = c.day_key group by period;

select sum(case when kind = 'kind 1' then amount end), sum(case when kind = 'kind 2' then amount else 0 end),
       sum(case when kind is null then amount end), sum(case when kind = 'none' then amount end),
       count(case when kind = 'none' then 1 end), count(case when kind > 'kind 3' then 1 end)
from sale;

select count(*), sum(lines * lines), count(a), count(b) from (
    select nullif(id * id % 9973, 3) - 5000 as a, nullif(id * 1000003 % 31, 0) * id as b, count(*) as lines
    from sale where id < 90000 or id % 3 = 0 group by 1, 2);

with pair as (select a.ticket, a.amount from sale a join sale b on a.ticket = b.ticket and a.kind <> b.kind)
select count(*), sum(id) from sale
where ticket in (select ticket from pair where amount > 49000) and id not in (select ticket from pair where amount < 0);

select count(*), count(label), count(distinct label), sum(length(label)) from (
    select kind || '/' || coalesce(city, 'nowhere') as label from sale s join customer c on s.customer = c.customer
    where lower(coalesce(kind, '') || city) not like '%3city 1_');

select id, kind from sale order by kind desc nulls last, amount desc nulls last, id limit 7;

select count(*) from customer where credit > all (select amount * 1000000000000 from sale where amount is not null);

select count(*) from customer where region <= all (select amount from sale where amount > -10 or id = 11);

select region >= any (select amount from sale where amount > 10 or id = 11), count(*) from customer group by 1;

select count(*) from sale where kind < any (select 'kind ' || region::varchar from customer where region < 4);

select count(*), sum(id % 1000 * c.customer) from sale s join customer c
on s.customer = c.customer or (s.amount = c.customer and city < 'city 2') or note = 'never ' || city or s.id = c.customer
where s.id < 3000 and c.customer < 20000 and s.id + c.customer <> 14;

select count(*), sum(a * b), count(label) from (
    select day_key, day_key % 7 as a, 'all' as label, count(*) as b from sale group by 1, 2, 3);

select count(*) from (select 1 as one, 2 as two from sale where amount * amount = 2 group by 1, 2);

select count(*), count(distinct customer) > 148 from (select distinct customer from sale limit 150 offset 3000);

select count(*), sum(m % 1000), count(t), sum(length(t)), sum(n) from (
    select min(amount) over (partition by kind order by id rows between 40 preceding and 3 following) as m,
           max(note) over (order by id rows between 9 preceding and 2 preceding) as t,
           count(*) over (partition by kind order by amount range between 10 preceding and 500 following) as n
    from sale);

select extract(year from moment) * 100 + extract(month from moment), count(*) from (
    select cast(date '2019-12-25' + cast(day_key as int) as timestamp) as moment from sale) group by 1;

select count(*), count(amount), sum(n * id % 1000) from sale join band
on (amount is null or amount >= high + 95000) and (id * 3 - 40000 < low or id * 3 - 40000 is null);

select count(*), count(amount), sum(n * id % 1000) from sale join band on (amount < low - 95000 or amount is null) where id % 10 = 0;

-- Workers share the work on a large dictionary. Its entry 'x' cannot be cast, and no row that is left has it.
create table page_view as
select n, case when n = 77 then 'x' else (n * 7919 % 30011)::varchar end as page from numbers order by n;

select count(*), sum(length(replace(page, '1', 'one'))), max(reverse(page)) from page_view where page not like '%9_';

select sum(cast(page as bigint)) from page_view where n <> 77;

-- Columns that are only shown are fetched for the rows that win.
create table remark as
select n * 7 % 300007 as id, n % 1000 as score, 'remark ' || n::varchar as body, n % 2 as a, n % 3 as b, nullif(n % 5, 0) as c
from numbers order by n;

delete from remark where score % 10 = 3;

update remark set body = 'changed ' || body where score = 999;

select r.*, s.note, s.kind, s.ticket, s.day_key from sale s join remark r on r.id = s.id
where s.id > 20000 order by s.amount * r.score desc nulls last, s.id limit 30 offset 5;

select body, body as again, a, b, c from remark order by score * 2 + a desc, id limit 25;

select s.id, s.note, r.body, c.city from remark r right join sale s on r.id = s.id left join customer c on c.customer = s.customer
order by coalesce(r.score, 2000) desc, s.id limit 40;

-- A limit on the left side passes outer joins, which may multiply its rows.
select s.id, r.id, r.body from sale s left join remark r on r.score = s.day_key order by s.amount desc nulls last, s.id, r.id limit 700;

select count(*) from (select s.id, r.body from sale s left join remark r on r.score = s.day_key limit 1234 offset 5);

-- The same grouping twice, and one that only looks the same.
select count(*), sum(total) from (select customer, sum(amount) as total from sale where id % 3 = 0 group by 1) a
where total * 2 > (select max(total) from (select customer, sum(amount) as total from sale where id % 3 = 0 group by 1) b)
   or total * 2 < (select min(total) from (select customer, sum(amount) as total from sale where id % 3 = 1 group by 1) c);

-- Long runs under one key, of which one match is enough.
select count(*), sum(id) from sale a
where (id % 5000 = 0 or amount > 49980) and not exists (select 1 from sale b where b.kind = a.kind and b.amount > a.amount);

select count(*), sum(id) from sale a
where id % 40 = 0 and exists (select 1 from remark r where r.score = a.day_key and (r.id + a.id) % 211 = 0);

-- An outer join whose columns go unused is dropped only if it cannot multiply rows.
select count(*), sum(id) from sale s
left join (select customer, max(amount) as most from sale group by 1) a on a.customer = s.customer and most > 0
left join (select day_key, kind, count(*) as lines from sale group by 1, 2) b on b.day_key = s.day_key;

select count(*), sum(id), count(kind) from (
    select id - id % 2 as pair, id, kind from sale except select id - id % 2, id, kind from sale where amount > -45000);

select count(*), sum(id) from (select id, kind from sale intersect select id * 2, kind from sale);

-- Few rows that each meet many.
select count(*), sum(c.customer * d.day_key), count(d.day_key) from customer c
left join calendar d on d.period = c.region + 20 and (d.day_key + c.customer) % 7 = 0;

-- Alternatives under every kind of join.
select count(*), count(c.customer), sum(s.id + c.region) from (select * from sale where id % 100 = 0) s
left join (select * from customer where customer < 3000) c
on (c.customer = s.customer or c.customer = s.amount or (c.region = s.day_key and c.customer < 60)) and c.city <> 'city 7';

select count(*), sum(id), sum(case when exists (
    select 1 from calendar d where d.period < 60 and (d.day_key = s.day_key or d.day_key = s.amount)) then 1 else 0 end)
from sale s where id % 100 = 0
and not exists (select 1 from customer c where c.customer < 900 and (c.customer = s.customer or c.customer = s.day_key + 400))
and exists (select 1 from customer c where c.customer < 2000 and (c.region = s.day_key % 40 or c.customer = s.amount));

select count(*), sum(a.id), count(b.id) from (select * from sale where id % 300 = 0) a full join (select * from sale where id < 900) b
on (a.day_key = b.day_key or (b.day_key is null and a.day_key is null)) and ((a.kind is null and b.kind is null) or a.kind = b.kind);

select count(*), sum(id) from sale where (day_key, kind) in ((1, 'kind 1'), (2, 'kind 0'), (-3, 'kind 4'), (7, 'none'), (500, 'kind 2'));

-- A long CASE of one column is looked up.
select sum(case day_key when 1 then 10 when 2 then null when 3 then 100 % day_key else day_key end),
       count(case when day_key is null then 1 when day_key < 0 then 2 when day_key < 9 then 3 end) from sale;

-- Large tables on scattered integers hold the keys themselves, here with NULLs and with keys beyond their range.
create table sparse as
select n, case when n % 11 = 0 then null else n * 7919 % 250007 * 40009 end as far, n * 31 % 1009 - 500 as near,
       'user' || n || '@site' || n % 5 as mail, cast(n % 2001 - 1000 as double) / 4 as quarter
from numbers;

select count(*), sum(a.n - b.n) from sparse a join (select * from sparse where n < 200000) b on a.far = b.far;

select count(*), count(a.n), count(b.n), sum(a.n - b.n)
from (select n, far * (n % 3) as far, near + n % 2 * 2000 as near from sparse) a
full join (select * from sparse where n > 100000) b on a.far = b.far and a.near = b.near;

select count(*), sum(b.n) from sparse a join sparse b on a.far is not distinct from b.far and a.near = b.near and a.n % 1000 = b.n % 1000;

select count(*) from sparse where far + 40009 not in (select far from sparse where n % 11 <> 0);

-- Runs of rows that come in the order of their key, with gaps.
select count(*), sum(a.n - b.n) from numbers a join (select n, (n - n % 3) * 2 as k from numbers where n < 200000) b on a.n = b.k;

-- A small table on two keys, neither of which is unique.
select count(*), sum(total) from sparse a
join (select near, n % 4 as k, sum(n) as total from sparse group by 1, 2) b on a.near = b.near and a.n % 5 = b.k;

-- A function of a large dictionary that has few values.
select split_part(b.mail, '@', 2), count(*) from numbers a join (select * from sparse where n < 60000) b on a.n % 60000 = b.n group by 1;

-- Whole floats beside others, and beside the tiniest.
select count(*), sum(rows_in) from (select quarter, count(*) as rows_in from sparse group by 1) g where quarter = floor(quarter) and quarter < 0;

select k, count(*) from (select case n % 4 when 0 then floor(quarter / 100) when 1 then quarter * 0 else floor(quarter / 100) * 5e-324 end + 0 as k from sparse) t
where k = floor(k) group by 1;

select count(*), count(case when k < 0 and k > -1 then 1 end)
from (select distinct case when n % 2 = 0 then floor(quarter) else floor(quarter) * 5e-324 end as k from sparse) t;

create table reading as
select id, nullif(id * 7919 % 1000003, 7919) * 0.37::double - 9000 as level, amount, kind, note from sale order by id;

select id, level from reading order by level desc nulls first, id limit 7;

select level from reading order by level nulls last limit 7;

select id, amount from reading order by amount desc nulls last, id desc limit 7;

select id, amount from reading where id % 1100 < 3 order by amount nulls first, id limit 400;

select count(*), sum(recent), sum(previous % 1000) from (
    select count(amount) over (partition by kind, id % 50 order by id rows between 9 preceding and 2 preceding) as recent,
           lag(id) over (partition by left(note, 3) order by id) as previous
    from reading);

select count(*), sum(first_id), sum(last_id) from (
    select min_by(id, level) as first_id, max_by(id, level) as last_id from reading group by id % 30011);

-- Few enough rows that the columns are patched, twice over.
update reading set amount = amount + 1000000, note = note || '!' where id % 17 = 3;

update reading set amount = null, level = -level where id % 31 = 3 and id > 140000;

select count(*), count(amount), min(amount), max(amount), min(level), max(note) from reading;

select count(*), sum(id) from reading where amount > 900000 or note like '%Kettle!';
