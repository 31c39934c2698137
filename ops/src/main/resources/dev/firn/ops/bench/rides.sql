-- An analyst's questions to a taxi firm's tables. The patterns below put Snowflake's spellings into DuckDB's.
-- for DuckDB: match_condition \(([^)]*)\) on => on $1 and
-- for DuckDB: listagg\((\w+), ',' *\) within group \(order by (\w+)\) => string_agg($1, ',' order by $2)

-- name: Weekly takings
select date_trunc('week', requested_at)::date as week, product, count(*), sum(fare + coalesce(tip, 0))
from trips where outcome = 'completed' group by all order by week, product

-- name: Waits by hour
select z.city, hour(t.requested_at) as hour_of_day, avg(datediff('second', t.requested_at, t.started_at)),
    count_if(t.outcome <> 'completed')
from trips t join zones z on z.zone_id = t.from_zone group by 1, 2

-- name: Airport routes
select a.city, a.zone_id, b.zone_id, count(*) as rides, median(t.distance_km)
from trips t join zones a on a.zone_id = t.from_zone join zones b on b.zone_id = t.to_zone
where a.kind = 'airport' or b.kind = 'airport' group by 1, 2, 3 order by rides desc, 2, 3 limit 25

-- name: Rain and demand
select case when w.rain_mm = 0 then 'dry' when w.rain_mm < 4 then 'light' else 'heavy' end as rain, count(*), sum(t.tip)
from trips t join zones z on z.zone_id = t.from_zone
    join weather w on w.city = z.city and w.hour_start = date_trunc('hour', t.requested_at)
group by rain

-- name: Cohorts
select year(r.joined_on) as cohort, month(t.requested_at) as month_of_year, count(distinct t.rider_id)
from trips t join riders r using (rider_id) group by 1, 2

-- name: Unpaid trips
select product, count(*), sum(fare) from trips t
where outcome = 'completed' and not exists (select 1 from payments p where p.trip_id = t.trip_id) group by product

-- name: Reconciliation
with paid as (select trip_id, sum(amount) as amount from payments where not refunded group by trip_id)
select sign(coalesce(p.amount, 0) - coalesce(t.fare, 0))::int as direction, count(*), sum(p.amount), sum(t.fare)
from trips t full join paid p on p.trip_id = t.trip_id group by direction

-- name: Best drivers by city
select d.city, d.licence, sum(t.fare) as takings, avg(t.rating)
from trips t join drivers d on d.driver_id = t.driver_id where t.fare is not null group by d.driver_id, d.city, d.licence
qualify row_number() over (partition by d.city order by takings desc, d.driver_id) <= 3

-- name: Idle time
select floor(gap / 600)::int as hours_by_ten, count(*) from (
    select datediff('minute', lag(ended_at) over (partition by driver_id order by trip_id), started_at) as gap
    from trips where outcome = 'completed' and requested_at >= '2026-10-01') as gaps
where gap >= 0 group by 1

-- name: Latest trip
select product, count(*), sum(fare) from (
    select * from trips qualify row_number() over (partition by rider_id order by trip_id desc) = 1) as latest
group by product

-- name: Fares against tariff
with priced as (select z.city, t.requested_at, t.distance_km, t.fare from trips t join zones z on z.zone_id = t.from_zone
    where t.requested_at < '2026-04-01' and t.fare is not null)
select p.city, count_if(p.fare > 4.005 + p.distance_km * f.per_km * 1.0001), count(*)
from priced p asof join tariffs f match_condition (p.requested_at >= f.valid_from) on p.city = f.city group by p.city

-- name: Complaints
select d.city, count(*), avg(t.rating) from trips t join drivers d on d.driver_id = t.driver_id
where t.remark ilike '%rude%' or t.remark ilike '%wrong address%' or (t.rating = 1 and t.remark like 'late%') group by d.city

-- name: Mail domains
select lower(split_part(r.email, '@', 2)) as domain, count(*), sum(t.fare), count(distinct t.promo_code)
from riders r left join trips t on t.rider_id = r.rider_id and t.product = 'comfort' group by domain

-- name: Referrals
select parent.email, count(distinct child.rider_id) as friends, sum(t.fare) as brought
from riders parent join riders child on child.referred_by = parent.rider_id join trips t on t.rider_id = child.rider_id
group by parent.email having brought is not null order by brought desc, parent.email limit 10

-- name: Lapsed riders
select count(*) from (
    select rider_id from trips where requested_at < '2026-07-01'
    except select rider_id from trips where requested_at >= '2026-07-01') as lapsed

-- name: Above own average
select count(*), sum(fare) from trips t
where fare > 3 * (select avg(fare) from trips u where u.driver_id = t.driver_id) + 0.005

-- name: Moving average
select city, day, sum(rides) over (partition by city order by day rows between 6 preceding and current row)
from (select z.city, t.requested_at::date as day, count(*) as rides
    from trips t join zones z on z.zone_id = t.from_zone group by 1, 2) as daily

-- name: Promotions
select split_part(promo_code, '-', 1) as campaign, product, count(*), stddev(distance_km), corr(distance_km, fare)
from trips where promo_code is not null group by cube (campaign, product) having count(*) > 1

-- name: One payment
select p.reference, p.amount, t.requested_at, r.email
from payments p join trips t on t.trip_id = p.trip_id join riders r on r.rider_id = t.rider_id
where p.reference like 'PAY-abc%' order by p.reference limit 50

-- name: Ways of paying
select methods, count(*) from (
    select rider_id, listagg(method, ',') within group (order by method) as methods
    from (select distinct t.rider_id, p.method from payments p join trips t on t.trip_id = p.trip_id
        where t.requested_at >= '2026-09-01') as used
    group by rider_id) as riders_methods
group by methods
