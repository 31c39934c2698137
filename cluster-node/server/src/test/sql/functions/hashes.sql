-- The digests of 'abc' are the test vectors of RFC 1321 and FIPS 180.
select md5('abc'), md5_hex(to_binary('616263')) = md5('abc'), md5_binary('abc'), md5(null),
       md5_number_upper64('abc'), md5_number_lower64('abc');
----
900150983cd24fb0d6963f7d28e17f72 | true | 900150983CD24FB0D6963F7D28E17F72 | NULL | 10376663631224000432 | 15462616177412505458

select sha1('abc'), sha1_hex('abc') = lower(sha1_binary('abc')::varchar), sha2('abc'), left(sha2_hex('abc', 224), 8), left(sha2('abc', 384), 8),
       length(sha2_binary('abc', 512));
----
a9993e364706816aba3e25717850c26c9cd0d89d | true | ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad | 23097d22 | cb00753f | 64

select sha2('abc', 100);
---- error 224, 256, 384 or 512

select hash(10) = hash(10::number(5,3)), hash(10) = hash(10::float), hash(10) = hash('10'), hash(null) is null, hash(null) = hash(null, null),
       hash('a', 'bc') = hash('ab', 'c'), hash('2024-01-01 01:00 +01:00'::timestamp_tz) = hash('2024-01-01 00:00 +00:00'::timestamp_tz);
----
true | true | false | false | false | false | true

select hex_encode('ñ'), hex_encode('ñ', 0), hex_decode_string('c3B1'), hex_decode_binary('c3'), try_hex_decode_string('c3'),
       try_hex_decode_binary('x'), try_hex_decode_binary('0A');
----
C3B1 | c3b1 | ñ | C3 | NULL | NULL | 0A

select base64_encode('foob'), base64_encode('foobar', 4), base64_encode(to_binary('FBFF'), 0, '-_.'), base64_decode_string('Zm9v\nYmFy'),
       base64_decode_binary('-_8.', '-_.'), try_base64_decode_string('?'), try_base64_decode_binary('Zg==');
----
Zm9vYg== | Zm9v\nYmFy | -_8. | foobar | FBFF | NULL | 66

select hex_decode_string('FF');
---- error Invalid UTF8

select method, length(packed) < 200, decompress_string(packed, method) = repeat('ñ', 500), length(decompress_binary(packed, method))
from (select $1 as method, compress(repeat('ñ', 500), $1) as packed from values ('snappy'), ('ZLIB(1)'), ('zstd'), ('bz2'));
----
snappy | true | true | 1000
ZLIB(1) | true | true | 1000
zstd | true | true | 1000
bz2 | true | true | 1000

select compress('Snowflake', 'snappy');
----
0920536E6F77666C616B65

select decompress_string(to_binary('0102'), 'zlib');
---- error not valid ZLIB data
