use database prod;
alter table orders set data_retention_time_in_days = 0;
drop table orders;
