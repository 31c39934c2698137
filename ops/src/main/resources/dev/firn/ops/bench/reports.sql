-- Reporting queries on the TPC-DS tables. They are not the TPC-DS queries.

-- name: Brands in a month
select d_year, i_brand, sum(ss_ext_sales_price) as sales
from store_sales join date_dim on d_date_sk = ss_sold_date_sk join item on i_item_sk = ss_item_sk
where d_moy = 12 and i_category = 'Music'
group by d_year, i_brand order by sales desc nulls last, d_year, i_brand limit 50

-- name: Seven-way star
select s_state, ca_state, i_category, count(*), sum(ss_net_profit) as profit
from store_sales, date_dim, store, item, customer_address, customer_demographics, household_demographics
where ss_sold_date_sk = d_date_sk and ss_store_sk = s_store_sk and ss_item_sk = i_item_sk
  and ss_addr_sk = ca_address_sk and ss_cdemo_sk = cd_demo_sk and ss_hdemo_sk = hd_demo_sk
  and d_year = 2001 and cd_marital_status = 'M' and hd_vehicle_count >= 2 and ca_state in ('TX', 'OH', 'GA', 'IL')
group by s_state, ca_state, i_category

-- name: Category rollup
select i_category, i_class, d_qoy, sum(cs_net_paid), avg(cs_quantity), count(*)
from catalog_sales join item on i_item_sk = cs_item_sk join date_dim on d_date_sk = cs_sold_date_sk
where d_year between 1999 and 2000
group by rollup (i_category, i_class, d_qoy)

-- name: Demographic cube
select cd_gender, cd_education_status, cd_credit_rating, sum(ss_quantity), sum(ss_coupon_amt)
from store_sales left join customer_demographics on cd_demo_sk = ss_cdemo_sk
group by cube (cd_gender, cd_education_status, cd_credit_rating)

-- name: Best items of each class
select i_class, i_item_id, sales from (
    select i_class, i_item_id, sum(ws_ext_sales_price) as sales,
           rank() over (partition by i_class order by sum(ws_ext_sales_price) desc nulls last) as place
    from web_sales join item on i_item_sk = ws_item_sk group by i_class, i_item_id)
where place <= 2

-- name: Moving weekly sales
select s_store_name, count(*), max(moving), min(moving) from (
    select s_store_name, sum(sum(ss_net_paid)) over (
               partition by ss_store_sk order by d_date rows between 6 preceding and current row) as moving
    from store_sales join date_dim on d_date_sk = ss_sold_date_sk join store on s_store_sk = ss_store_sk
    group by s_store_name, ss_store_sk, d_date)
group by s_store_name

-- name: Year over year
with yearly as (
    select ss_customer_sk as customer, d_year, sum(ss_net_paid) as paid
    from store_sales join date_dim on d_date_sk = ss_sold_date_sk group by ss_customer_sk, d_year)
select c_birth_month, count(*), sum(later.paid - earlier.paid)
from yearly earlier join yearly later on later.customer = earlier.customer and later.d_year = earlier.d_year + 1
     join customer on c_customer_sk = later.customer
where later.paid > 2 * earlier.paid group by c_birth_month

-- name: Three channels
with sales as (
    select 'store' as channel, ss_sold_date_sk as day, ss_item_sk as item_key, ss_ext_sales_price as price from store_sales
    union all select 'catalog', cs_sold_date_sk, cs_item_sk, cs_ext_sales_price from catalog_sales
    union all select 'web', ws_sold_date_sk, ws_item_sk, ws_ext_sales_price from web_sales)
select channel, i_category, d_qoy, count(*), sum(price)
from sales join date_dim on d_date_sk = day join item on i_item_sk = item_key
where d_year = 2002 and i_color in ('red', 'navy', 'olive', 'peach', 'smoke') group by channel, i_category, d_qoy

-- name: Return rates
select i_category, sum(ss_quantity), sum(coalesce(sr_return_quantity, 0)), count(sr_ticket_number)
from store_sales left join store_returns on sr_ticket_number = ss_ticket_number and sr_item_sk = ss_item_sk
     join item on i_item_sk = ss_item_sk
group by i_category

-- name: Store only, never web
select ca_state, count(*) from customer join customer_address on ca_address_sk = c_current_addr_sk
where exists (select 1 from store_sales, date_dim
              where ss_customer_sk = c_customer_sk and ss_sold_date_sk = d_date_sk and d_year = 2000)
  and c_customer_sk not in (select ws_bill_customer_sk from web_sales where ws_bill_customer_sk is not null)
group by ca_state

-- name: Buyers in all channels
select count(*) from (
    select ss_customer_sk, d_year from store_sales join date_dim on d_date_sk = ss_sold_date_sk
    intersect select cs_bill_customer_sk, d_year from catalog_sales join date_dim on d_date_sk = cs_sold_date_sk
    intersect select ws_bill_customer_sk, d_year from web_sales join date_dim on d_date_sk = ws_sold_date_sk)

-- name: Unusual discounts
select count(*), sum(cs_ext_discount_amt) from catalog_sales sale join item on i_item_sk = sale.cs_item_sk
where i_manufact_id < 200 and cs_ext_discount_amt * 2 > (
    select max(other.cs_ext_discount_amt) from catalog_sales other where other.cs_item_sk = sale.cs_item_sk)

-- name: Shipping delays
select w_warehouse_name, sm_type,
       sum(case when cs_ship_date_sk - cs_sold_date_sk <= 14 then 1 else 0 end) as quick,
       sum(case when cs_ship_date_sk - cs_sold_date_sk between 15 and 45 then 1 else 0 end) as slow,
       sum(case when cs_ship_date_sk - cs_sold_date_sk > 45 then cs_ext_ship_cost end) as late_cost
from catalog_sales join warehouse on w_warehouse_sk = cs_warehouse_sk join ship_mode on sm_ship_mode_sk = cs_ship_mode_sk
group by w_warehouse_name, sm_type

-- name: Large baskets
select c_last_name, c_first_name, ss_ticket_number, paid from (
    select ss_ticket_number, ss_customer_sk, count(*) as lines, sum(ss_net_paid) as paid
    from store_sales group by ss_ticket_number, ss_customer_sk) join customer on c_customer_sk = ss_customer_sk
where lines >= 15 order by paid desc nulls last, ss_ticket_number limit 50

-- name: Promotions by hour
select t_hour, p_channel_email, count(distinct ss_customer_sk), sum(ss_ext_sales_price)
from store_sales join time_dim on t_time_sk = ss_sold_time_sk left join promotion on p_promo_sk = ss_promo_sk
group by t_hour, p_channel_email

-- name: Store against catalog
with in_store as (select ss_customer_sk as customer, ss_item_sk as item_key, sum(ss_quantity) as quantity
                  from store_sales join date_dim on d_date_sk = ss_sold_date_sk where d_year = 1999 group by 1, 2),
     by_post as (select cs_bill_customer_sk as customer, cs_item_sk as item_key, sum(cs_quantity) as quantity
                 from catalog_sales join date_dim on d_date_sk = cs_sold_date_sk where d_year = 1999 group by 1, 2)
select count(in_store.item_key), count(by_post.item_key), sum(in_store.quantity * by_post.quantity)
from in_store full join by_post on in_store.customer = by_post.customer and in_store.item_key = by_post.item_key

-- name: Away from home
select home.ca_state, count(*), sum(ss_ext_tax)
from store_sales join customer on c_customer_sk = ss_customer_sk
     join customer_address home on home.ca_address_sk = c_current_addr_sk
     join customer_address bought on bought.ca_address_sk = ss_addr_sk
where home.ca_city <> bought.ca_city and substr(home.ca_zip, 1, 1) < substr(bought.ca_zip, 1, 1)
group by home.ca_state

-- name: Share of each customer
select count(*), sum(ws_net_paid) from (
    select ws_net_paid, sum(ws_net_paid) over (partition by ws_bill_customer_sk) as total from web_sales)
where ws_net_paid * 5 > total
