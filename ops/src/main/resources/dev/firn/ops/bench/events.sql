-- Queries on the event log. The patterns below put Snowflake's spellings into DuckDB's.
-- for DuckDB: properties:([\w.\[\]]+)::(\w+) => (properties->>'\$.$1')::$2
-- for DuckDB: regexp_substr\((\w+), ('[^']*'), 1, 1, 'e'\) => nullif(regexp_extract($1, $2, 1), '')
-- for DuckDB: regexp_like => regexp_full_match

-- name: Totals
select count(*), sum(bytes_sent), avg(duration_ms), max(score), count(referrer) from events where status <> 404

-- name: By type and country
select event_type, country, count(*), sum(revenue), avg(duration_ms) from events group by event_type, country

-- name: Busiest users
select user_id, count(*) as events, sum(bytes_sent) from events group by user_id order by events desc, user_id limit 20

-- name: Busiest pages
select url, count(*) as views from events group by url order by views desc, url limit 20

-- name: Longest sessions
select session_key, sum(duration_ms) as total from events group by session_key order by total desc, session_key limit 20

-- name: User and phrase
select user_id, search_phrase, count(*) as searches from events where search_phrase is not null
group by user_id, search_phrase order by searches desc, user_id, search_phrase limit 20

-- name: Distinct users
select count(distinct user_id) from events

-- name: Distinct users by country
select country, count(distinct user_id), count(*) from events group by country

-- name: Two distinct counts
select device, count(distinct user_id), count(distinct search_phrase) from events where event_type = 'search' group by device

-- name: LIKE
select count(*), sum(bytes_sent) from events where url like '%campaign=warm%'

-- name: ILIKE
select country, count(*) from events where url ilike '%waterproof%' and user_agent ilike '%android%' group by country

-- name: Pattern match
select count(*) from events where regexp_like(url, '.*/(tent|stove)/[a-z]+-item-[0-9]*77.*')

-- name: Referring hosts
select regexp_substr(referrer, '^https?://([^/]+)/', 1, 1, 'e') as host, count(*), avg(length(referrer))
from events where referrer is not null group by host

-- name: Slowest events
select event_id, url, user_agent, duration_ms from events order by duration_ms desc, event_id limit 25

-- name: Latest errors
select event_id, user_id, url from events where status = 500 order by event_time desc, event_id limit 50

-- name: One user
select event_id, event_type, url from events where user_id = 7919 * 5000 order by event_id

-- name: Percentiles
select event_type, percentile_disc(0.5) within group (order by duration_ms),
       percentile_disc(0.99) within group (order by duration_ms)
from events group by event_type

-- name: Hours of a week
select hour(event_time) as hour_of_day, dayofweek(event_time) as weekday, count(*), sum(revenue)
from events where event_time >= '2026-02-01' group by hour_of_day, weekday

-- name: Sessions by gap
with gaps as (
    select country, datediff('second', lag(event_time) over (partition by user_id order by event_id), event_time) as gap
    from events where event_time < '2026-02-01')
select country, sum(case when gap is null or gap > 1800 then 1 else 0 end) as sessions from gaps group by country

-- name: Last event of each user
select event_type, count(*) from (
    select event_type from events where is_member
    qualify row_number() over (partition by user_id order by event_id desc) = 1)
group by event_type

-- name: JSON groups
select properties:plan::varchar as plan, count(*), sum(properties:cart.items::integer) from events group by plan

-- name: JSON filter
select count(*), sum(duration_ms) from events where properties:tags[0]::varchar = 'tent'
