-- Precision and scale follow Snowflake's rules, and nothing wraps.
select 12.3 + 1, 12.3 - 0.05, 12.3 * 0.25, 2 / 7, 10.1 / 2.1, -7 % 3, 7.5 % 2, -(1.5), +2;
---- types NUMBER(4,1) | NUMBER(5,2) | NUMBER(6,3) | NUMBER(7,6) | NUMBER(10,7) | NUMBER(1,0) | NUMBER(2,1) | NUMBER(2,1) | NUMBER(1,0)
----
13.3 | 12.25 | 3.075 | 0.285714 | 4.8095238 | -1 | 1.5 | -1.5 | 2

create table n (id int, a number(38,0), b number(38,0), d number(20,8), f float, t varchar);

insert into n values
  (1, 7, 2, 0.00000005, 0.5, '1.5'),
  (2, -2, 3, -1.5, -2.5, ' -2 '),
  (3, 9223372036854775807, 9223372036854775807, 100000.00000001, 1e300, '1e2'),
  (4, null, 0, null, null, null);

select a + b, a - b, a * b, a / b, a % b from n order by id;
----
9 | 5 | 14 | 3.500000 | 1
1 | -5 | -6 | -0.666667 | -2
18446744073709551614 | 0 | 85070591730234615847396907784232501249 | 1.000000 | 0
NULL | NULL | NULL | NULL | NULL

-- A product keeps at most twelve fraction digits. Text that is not constant is read as NUMBER(18,5).
select d * d, f * 2, f + d, t + 1, '2.25' * 2 from n order by id;
----
0.000000000000 | 1 | 0.50000005 | 2.50000 | 4.50
2.250000000000 | -5 | -4 | -1.00000 | 4.50
10000000000.002000000000 | 2e300 | 1e300 | 101.00000 | 4.50
NULL | NULL | NULL | NULL | 4.50

select a * b * 2 from n;
---- error 100046 out of representable range

select 99999999999999999999999999999999999999 + 1;
---- error 100046

select 1 / b from n;
---- error 100051 Division by zero

select 1::float / b from n;
---- error 100051

select 1 % b from n;
---- error 100051

select true + 1;
---- error 1044 Invalid argument types for function '+'

select 'abc' + 1;
---- error 100038 Numeric value 'abc' is not recognized

-- A constant that lies between two of the column's values.
select id, b < 2.5, b >= 2.5, b = 2.5, b <> 2.5, 2.0 = b, b in (2.5, 3.0), b in (2.5), b not in (2, null), b in ('2', id) from n where id <> 3 order by id;
----
1 | true | false | false | true | true | false | false | false | true
2 | false | true | false | true | false | true | false | NULL | false
4 | true | false | false | true | false | false | false | NULL | false

select div0(a, b), div0null(1, a), div0(1, a), mod(a, 4), abs(a), sign(a), abs(f), sign(f) from n where id <> 3 order by id;
----
3.500000 | 0.142857 | 0.142857 | 3 | 7 | 1 | 0.5 | 1
-0.666667 | -0.500000 | -0.500000 | -2 | 2 | -1 | 2.5 | -1
NULL | 0.000000 | NULL | NULL | NULL | NULL | NULL | NULL

select div0(1, 0), factorial(0), factorial(33), width_bucket(399999.99, 200000, 600000, 4), width_bucket(400000, 200000, 600000, 4),
  width_bucket(-1, 0, 1, 10), width_bucket(1, 0, 1, 10), width_bucket(0.3, 0, 1, 10), width_bucket(9, 10, 0, 5);
----
0.000000 | 1 | 8683317618811886495518194401280000000 | 2 | 3 | 0 | 11 | 4 | 1

select factorial(34);
---- error 100046

select round(x), round(x, 2), round(x, -1), round(x, 0, 'HALF_TO_EVEN'), ceil(x), floor(x), trunc(x, 1), truncate(x, -2), round(x, s), ceil(x, 9)
from values (1, 2.5, 0), (2, -975.975, 2), (3, 135.135, -2), (4, -0.5, 50) v(id, x, s) order by id;
----
3 | 2.50 | 0 | 2 | 3 | 2 | 2.5 | 0 | 3.000 | 2.500
-976 | -975.98 | -980 | -976 | -975 | -976 | -975.9 | -900 | -975.980 | -975.975
135 | 135.14 | 140 | 135 | 136 | 135 | 135.1 | 100 | 100.000 | 135.135
-1 | -0.50 | 0 | 0 | 0 | -1 | -0.5 | 0 | -0.500 | -0.500

select round(2.5::float), round(-975.975::float, 2), round(1.005::float, 2), round(135.135::float, 50), round(135.135::float, -2),
  ceil(1.2::float), floor(-1.2::float), trunc(-1.29::float, 1), round(1, null), round(5, -100);
----
3 | -975.98 | 1 | 135.135 | 100 | 2 | -2 | -1.2 | NULL | 0

select pi(), sqrt(2), cbrt(-8), square(1.5), exp(1), ln(10), log(2, 8), log(10, 1000), pow(2, 10), power(4, -0.5), degrees(pi()), radians(90);
----
3.141592654 | 1.414213562 | -2 | 2.25 | 2.718281828 | 2.302585093 | 3 | 3 | 1024 | 0.5 | 180 | 1.570796327

select sin(1), cos(1), tan(1), cot(1), asin(0.5), acos(0.5), atan(1), atan2(1, -1), sinh(1), cosh(1), tanh(1), asinh(-1), acosh(2), atanh(0.5);
----
0.8414709848 | 0.5403023059 | 1.557407725 | 0.6420926159 | 0.5235987756 | 1.047197551 | 0.7853981634 | 2.35619449 | 1.175201194 | 1.543080635 | 0.761594156 | -0.881373587 | 1.316957897 | 0.5493061443

select sqrt(f) from n;
---- error Invalid floating point operation: sqrt(-2.5)

select ln(0);
---- error Invalid floating point operation

select bitand(a, 6), bitor(a, 8), bitxor(a, 1), bitnot(a), bitshiftleft(a, 2), bitshiftright(a, 1), getbit(a, 0), getbit(a, 100) from n order by id;
----
6 | 15 | 6 | -8 | 28 | 3 | 1 | 0
6 | -2 | -1 | 1 | -8 | -1 | 0 | 1
6 | 9223372036854775807 | 9223372036854775806 | -9223372036854775808 | 36893488147419103228 | 4611686018427387903 | 1 | 0
NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

select bitand(x'BCBC', x'EEFF'), bitor(x'1010', x'11001010', 'RIGHT'), bitxor(x'BCBC', x'ABCDABCD', 'left'), bitnot(x'0F'),
  bitshiftleft(x'BCBC', 1), bitshiftleft(x'ABCDABCD', 16), bitshiftright(x'BCBC', 9);
----
ACBC | 11101010 | ABCD1771 | F0 | 7978 | ABCD0000 | 005E

select bitand(x'10', x'1010');
---- error do not match

select sqr(2);
---- error 2140 Did you mean SQRT?

select sqrt(1, 2);
---- error 939

select st_distance(1, 2);
---- error 2 Geospatial functions are not supported

select round(expr => 2.5, scale => 0, rounding_mode => 'HALF_TO_EVEN'), round(scale => 1, expr => 2.25), round(expr => 2.5);
----
2 | 2.3 | 3

select round(scale => 1);
---- error ROUND takes EXPR

select system$typeof(12.3), system$typeof('ab'), system$typeof(1.5::float), system$typeof(sum(1));
----
NUMBER(3,1)[SB2] | VARCHAR(2)[LOB] | FLOAT[DOUBLE] | NUMBER(13,0)[SB8]
