create table t (amount int, "lower" int);

select 1 +
  from t;
---- error 1003 syntax error line 2 at position 2 unexpected 'from'

select * form t;
---- error 1003 unexpected

select * from t a b;
---- error 1003 unexpected 'b'

select 1,
       amuont from t;
---- error 904 line 2 at position 7

select amuont from t;
---- error 904 invalid identifier 'AMUONT'. Did you mean AMOUNT?

select lower from t;
---- error 904 Did you mean "lower"?

select t.amount from t x;
---- error 904 T.AMOUNT

select amount from t a, t b;
---- error 2028 ambiguous column name 'AMOUNT'

select * from missing;
---- error 2003 MISSING

select uper('a');
---- error 2140 Did you mean UPPER?

select amount from t where sum(amount) > 1;
---- error 2035 WHERE

select sum(max(amount)) from t;
---- error 2035 another aggregate

select amount from t where row_number() over (order by amount) = 1;
---- error 2035 WHERE

select * from values (1, 2), (3);
---- error 2020

select 1::number(39);
---- error 1008 precision

select * from table(generator(rowcount => 1, colour => 2));
---- error 939 ROWCOUNT

-- What is not built is refused by name.
select amount from t start with amount = 1 connect by amount = prior amount;
---- error 2 CONNECT BY

select * from t match_recognize (order by amount pattern (a) define a as true);
---- error 2 MATCH_RECOGNIZE

select * from t changes (information => default) at (offset => -1);
---- error 2 CHANGES

select * from t a, t b where a.amount = b.amount(+);
---- error 2 (+)

select 'a' collate 'en';
---- error 2 COLLATE

insert all into t select * from t;
---- error 2 multi-table INSERT

select 1::geography;
---- error 2 GEOGRAPHY

select 1 intersect all select 1;
---- error 2 INTERSECT ALL
