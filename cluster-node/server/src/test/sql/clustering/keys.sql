-- Declaring, showing, changing and inheriting a clustering key.
create table visits (id int, day date, site varchar, details variant) cluster by (day, lower(site));
create table plain (id int, "Mixed case" int);
create table before_columns cluster by linear (id) (id int);

show tables;
---- only name | cluster_by | automatic_clustering
----
BEFORE_COLUMNS | LINEAR(ID) | ON
PLAIN | (empty) | OFF
VISITS | LINEAR(DAY, lower(SITE)) | ON

drop table before_columns;

alter table plain cluster by ("Mixed case");
alter table visits suspend recluster;
alter table visits rename column site to place;

show tables;
---- only name | cluster_by | automatic_clustering
----
PLAIN | LINEAR("Mixed case") | ON
VISITS | LINEAR(DAY, lower(PLACE)) | OFF

alter table visits drop column day;
---- error Cannot drop column 'DAY' which belongs to a clustering key

-- A new key resumes the service. A clone has the key and starts suspended; LIKE copies it; a query does not.
alter table visits cluster by (details:day::date, substr(place, 1, 2) || 'day');
alter table visits drop column day;
alter table plain drop clustering key;
create table visits_clone clone visits;
create table visits_like like visits;
create table visits_query as select * from visits;

show tables;
---- only name | cluster_by | automatic_clustering
----
PLAIN | (empty) | OFF
VISITS | LINEAR(DETAILS:day::date, substr(PLACE, 1, 2) || 'day') | ON
VISITS_CLONE | (any) | OFF
VISITS_LIKE | LINEAR(DETAILS:day::date, substr(PLACE, 1, 2) || 'day') | ON
VISITS_QUERY | (empty) | OFF

alter table visits_clone resume recluster;
create table visits_clone_2 clone visits_clone;

show tables like 'visits_clone%';
---- only name | automatic_clustering
----
VISITS_CLONE | ON
VISITS_CLONE_2 | OFF

alter table plain suspend recluster;
---- error is not clustered

alter table plain recluster;
---- error is not clustered

alter table plain cluster by (nothing);
---- error 904 NOTHING

alter table visits cluster by (details);
---- error Cast it to another type

alter table plain cluster by (id + random());
---- error does not always give the same value

alter table plain cluster by (1);
---- error reads no column

alter table plain cluster by (id || current_user());
---- error cannot use CURRENT_USER

alter table plain cluster by (sum(id));
---- error 2035 aggregate function cannot be used

create table broken (id int) cluster by (other);
---- error 904 OTHER

create schema no_keys cluster by (id);
---- error CLUSTER BY
