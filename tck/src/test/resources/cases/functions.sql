-- case: text is measured and cut by code points
SELECT length('a😀é'), char_length(''), octet_length('a😀é'), bit_length('é'), length(X'00ff'),
  length(NULL);
-- rows: 3 | 0 | 7 | 16 | 2 | NULL
SELECT substring('a😀cd' FROM 2 FOR 2), substr('abc', 0, 2), substring('abc', -1), substr('abc', 9),
  substring(X'010203', 2, 1);
-- rows: 😀c | a | abc | '' | '02'
SELECT left('😀bc', 1), left('abc', -1), right('ab😀', 1), right('abc', -1), right('abc', 9),
  reverse('a😀b');
-- rows: 😀 | ab | 😀 | bc | abc | b😀a
SELECT position('c' IN '😀bc'), strpos('abc', 'x'), strpos('abc', ''), locate('a', 'aba', 2),
  instr('aba', 'b');
-- rows: 3 | 0 | 1 | 3 | 2
SELECT strpos(repeat('a', 300) || 'b', repeat('a', 100) || 'b'),
  strpos(repeat('ab', 99), repeat('ab', 50) || 'b');
-- rows: 201 | 0
SELECT lpad('😀', 4, 'xy'), rpad('a', 3, '😀'), lpad('hello', 2), lpad('a', 3), rpad('a', 3, ''),
  lpad('a', -1);
-- rows: xyx😀 | a😀😀 | he | '  a' | a | ''
SELECT overlay('abcdef' PLACING '😀' FROM 2 FOR 3), overlay('abc' PLACING 'XY' FROM 3), ascii('😀'),
  chr(128512);
-- rows: a😀ef | abXY | 128512 | 😀
SELECT substr('abc', 1, -1);
-- error: 22023
SELECT chr(55296);
-- error: 22023
SELECT split_part('a', ',', 0);
-- error: 22023
SELECT locate('a', 'b', 0);
-- error: 22023
SELECT upper(X'61');
-- error: 42804

-- case: text is changed and joined
SELECT upper('straße é'), lower('ÀI'), initcap('hELLO wOrld-élan 1st'),
  translate('12345', '143', 'ax');
-- rows: STRAßE É | ài | Hello World-Élan 1st | a2x5
SELECT trim('  a '), trim(BOTH 'xy' FROM 'xyaxby'), trim(LEADING FROM ' a '),
  trim(TRAILING '😀' FROM 'a😀');
-- rows: a | axb | 'a ' | a
SELECT ltrim('  a '), rtrim('axx', 'x'), btrim('xax', 'x'), replace('aXbX', 'X', '--'),
  replace('ab', '', 'x'), replace('aba', 'a');
-- rows: 'a ' | a | a | a--b-- | ab | b
SELECT concat('a', NULL, 1, 2.50), concat_ws('-', 'a', NULL, 'b'), concat_ws(NULL, 'a'),
  'a' || NULL, repeat('ab', 2), repeat('a', -1);
-- rows: a12.50 | a-b | NULL | NULL | abab | ''
SELECT split_part('a,b,c', ',', 2), split_part('a,b,c', ',', -1), split_part('a', ',', 2),
  ends_with('ab', 'b'), space(2);
-- rows: b | c | '' | true | '  '
SELECT format('%s is %L, %1$s 100%%', 'a', 'b''c'), soundex('Robert'),
  difference('Robert', 'Rupert'), difference('a', '1');
-- rows: 'a is ''b''''c'', a 100%' | R163 | 4 | 0
SELECT format('%s %s', 1);
-- error: 22023
SELECT format('%d', 1);
-- error: 22023

-- case: a result has a limit
SELECT length(repeat('a', 16777216));
-- rows: 16777216
SELECT repeat('a', 16777217);
-- error: 54000
SELECT repeat('abc', 9223372036854775807);
-- error: 54000
SELECT lpad('a', 2000000000, 'x');
-- error: 54000
SELECT replace(repeat('a', 5000), 'a', repeat('b', 5000));
-- error: 54000
SELECT regexp_replace(repeat('a', 5000), 'a', repeat('b', 5000), 'g');
-- error: 54000
SELECT repeat('a', 16777216) || 'a';
-- error: 54000

-- case: ILIKE matches all that LIKE does
SELECT 'ΟΔΟΣΑ' ILIKE 'ΟΔΟΣ%', 'οδος' ILIKE 'ΟΔΟΣ', 'İ' ILIKE '_', 'ab' ILIKE 'aB' ESCAPE 'A', 'É%' ILIKE 'é\%',
  'ab' NOT ILIKE 'A';
-- rows: true | true | true | true | true | true
SELECT X'41' LIKE '41';
-- error: 42804

-- case: regular expressions
SELECT 'abc' ~ 'b', 'abc' ~ '^b', 'ABC' ~* 'b', 'abc' !~ 'x', 'ABC' !~* 'b',
  regexp_like('É', 'é', 'i'), 'a1' ~ '^[[:alpha:]][[:digit:]]$';
-- rows: true | false | true | true | false | true | true
SELECT 'a' || chr(10) ~ 'a$', ('a' || chr(10) || 'b') ~ 'a.b',
  regexp_like('a' || chr(10) || 'b', '^b$', 'n'), 'abab' ~ '^(ab)\1$', 'a]' ~ '^[]a|]+$',
  'a b' ~ '\yb';
-- rows: false | true | true | true | true | true
SELECT regexp_replace('a1b22', '\d+', '#'), regexp_replace('a1b22', '(\d)+', '<\1\&\\$1>', 'g'),
  regexp_replace('a😀', '', '-', 'g'), regexp_replace('aXb', '(?i)x(?=b)', '');
-- rows: a#b22 | a<11\$1>b<222\$1> | -a-😀- | ab
SELECT regexp_substr('a1b22', '\d+', 1, 2), regexp_substr('ab', 'x'),
  regexp_substr('k=v', '(.)=(.)', 1, 1, '', 2), regexp_count('ababa', 'a', 2),
  substring('ab12' FROM '[0-9]+'), substring('ab12' FROM 'a(.)');
-- rows: 22 | NULL | v | 2 | 12 | b
SELECT regexp_match('k=v', '(.)=(.)(x)?'), regexp_split_to_array('a b  c', '\s+'),
  regexp_split_to_array('abc', ''), regexp_substr('aaa', 'a{1,2}?'),
  regexp_substr('abc', '(?<=a|x)b+');
-- rows: ["k","v",null] | ["a","b","c"] | ["a","b","c"] | a | b
SELECT 'abc' SIMILAR TO 'a%', 'abc' SIMILAR TO 'a.c', 'abc' SIMILAR TO '(a|b)_[c-d]+',
  'abc' NOT SIMILAR TO 'b', 'a%' SIMILAR TO 'a#%' ESCAPE '#';
-- rows: true | false | true | true | true
SELECT 'a' ~ '(';
-- error: 22023
SELECT regexp_like('a', 'a', 'z');
-- error: 22023
SELECT regexp_substr('a', 'a', 0);
-- error: 22023
SELECT regexp_count('abc', '^b', 2), regexp_substr('😀b cd', '\y\w+$', 4), regexp_substr('ab cd', '\y\w+', 2),
  regexp_substr('ab', '(?<=a)b', 2), regexp_count('ab', '^a'), regexp_count('ab', 'b', 9);
-- rows: 0 | cd | cd | b | 1 | 0

-- case: a regular expression cannot run without end
SELECT repeat('a', 60) ~ '^(.*a){30}b';
-- error: 54000
SELECT regexp_like('', repeat('(|)', 60) || 'x?(?!)');
-- error: 54000
SELECT 'a' ~ '(){1001}';
-- error: 54000
SELECT repeat('ab', 500000) ~ '^(a|b|cd?)*$';
-- error: 54000

-- case: digests and encodings
SELECT md5('é'), encode(sha256('a'), 'hex'), encode(hash('MD5', 'a'), 'hex'), to_hex(255);
-- rows: 66ddcd97cfdeabb2f6fb8a999b4bc76f | ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb | 0cc175b9c0f1b6a831c399e269772661 | ff
SELECT encode(convert_to('é', 'UTF8'), 'base64'), convert_from(decode('w6k=', 'base64'), 'UTF8'),
  decode('00ff', 'hex');
-- rows: w6k= | é | '00ff'
SELECT decode('0', 'hex');
-- error: 22023
SELECT encode(X'00', 'rot13');
-- error: 22023
SELECT convert_from(X'ff', 'UTF8');
-- error: 22023
SELECT hash('none', 'a');
-- error: 22023

-- case: numbers stay exact
SELECT abs(-2.50), sign(-0.1), ceil(-1.5), floor(-1.5), ceiling(9007199254740993), mod(-7, 2),
  mod(7.5, 2), div(7.5, 2), gcd(12, -18);
-- rows: 2.50 | -1 | -1 | -2 | 9007199254740993 | -1 | 1.5 | 3 | 6
SELECT round(2.5), round(-2.5), round(1.005, 2), round(1250, -2),
  round(12345678901234567890.125, 2), trunc(-1.99, 1), round(1.005e0, 2);
-- rows: 3 | -3 | 1.01 | 1300 | 12345678901234567890.13 | -1.9 | 1.01
SELECT CAST(round(1.5, 2) AS VARCHAR), round(7, 1) / 2;
-- rows: 1.50 | 3.5
SELECT power(2, 64), power(1.1, 2), power(2, -2), power(9, 0.5), power(0, 0),
  width_bucket(5.35, 0.024, 10.06, 5), width_bucket(1, 10, 0, 5), width_bucket(10, 0, 10, 5);
-- rows: 18446744073709551616 | 1.21 | 0.25 | 3.0 | 1 | 3 | 5 | 6
SELECT abs(-2147483648);
-- error: 22003
SELECT power(10, 5000);
-- error: 22003
SELECT lshift(1, 63);
-- error: 22003
SELECT mod(1, 0);
-- error: 22012
SELECT power(0, -1);
-- error: 22012

-- case: floating-point functions and bits
SELECT sqrt(16), cbrt(27), exp(0), ln(1), log(1000), log(2, 8), log10(0.01), round(degrees(pi())),
  sin(0), round(atan2(1, 1), 4);
-- rows: 4.0 | 3.0 | 1.0 | 0.0 | 3.0 | 3.0 | -2.0 | 180.0 | 0.0 | 0.7854
SELECT bitand(12, 10), 12 & 10, bitor(12, 10), bitxor(12, 10), bitnot(0), 1 << 4, rshift(-16, 2),
  bitget(4, 2);
-- rows: 8 | 8 | 14 | 6 | -1 | 16 | -4 | true
SELECT sqrt(-1);
-- error: 22023
SELECT ln(0);
-- error: 22023
SELECT asin(2);
-- error: 22023
SELECT exp(1000);
-- error: 22023
SELECT log(1, 2);
-- error: 22023
SELECT power(-8, 0.5);
-- error: 22023

-- case: conditionals
SELECT greatest(1, 2.5, NULL), least('b', 'a'), greatest(NULL, NULL),
  least(DATE '2024-03-10', '2024-01-01');
-- rows: 2.5 | a | NULL | 2024-01-01
SELECT ifnull(NULL, 1), nvl(2, 1 / 0), nvl2(NULL, 'a', 'b'), casewhen(1 < 2, 'y', 'n'),
  decode(NULL, 1, 'a', NULL, 'b', 'c'), decode(3, 1, 'a');
-- rows: 1 | 2 | b | y | b | NULL

-- case: volatile functions change by row, and the clock by statement
CREATE TABLE t (id INT PRIMARY KEY);
INSERT INTO t VALUES (1), (2), (3);
SELECT count(DISTINCT u), count(DISTINCT r), count(DISTINCT n), bool_and(r >= 0 AND r < 1) FROM (SELECT gen_random_uuid() AS u, random() AS r, now() AS n FROM t) q;
-- rows: 3 | 3 | 1 | true
SELECT current_date = CAST(now() AS DATE), localtimestamp = now(),
  current_timestamp(0) = date_trunc('second', current_timestamp(0)),
  localtime = CAST(now() AS TIME);
-- rows: true | true | true | true
SELECT current_schema, left(version(), 7);
-- rows: public | Partita

-- case: fields of dates, times and intervals
CREATE TABLE t (id INT PRIMARY KEY, ts TIMESTAMP);
INSERT INTO t VALUES (1, '2021-01-03 14:05:06.789');
SELECT extract(YEAR FROM ts), extract(QUARTER FROM ts), extract(WEEK FROM ts), extract(ISOYEAR FROM ts), extract(CENTURY FROM ts) FROM t;
-- rows: 2021 | 1 | 53 | 2020 | 21
SELECT extract(DOW FROM ts), extract(ISODOW FROM ts), extract(DOY FROM ts), extract(SECOND FROM ts), extract(MILLISECOND FROM ts) FROM t;
-- rows: 0 | 7 | 3 | 6.789 | 6789
SELECT extract(EPOCH FROM ts), date_part('Hour', ts), date_part('minutes', ts) FROM t;
-- rows: 1609682706.789 | 14 | 5
SELECT year(ts), month(ts), day(ts), hour(ts), second(ts), dayofweek(ts), dayofyear(ts), dayname(ts), monthname(ts) FROM t;
-- rows: 2021 | 1 | 3 | 14 | 6 | 1 | 3 | Sunday | January
SELECT id FROM t WHERE date_part('year', ts) = 2021 AND date_trunc('month', ts) = '2021-01-01' AND round(1.25, 1) = 1.3;
-- rows: 1
SELECT extract(EPOCH FROM INTERVAL '1 year 1 day'), extract(MONTH FROM INTERVAL '14 months'),
  extract(MINUTE FROM INTERVAL '-90 minutes'), extract(HOUR FROM TIME '23:10:00');
-- rows: 31644000 | 2 | -30 | 23
SELECT date_part('fortnight', now());
-- error: 22023
SELECT extract(YEAR FROM TIME '10:00:00');
-- error: 22023
SELECT year(12);
-- error: 42804

-- case: dates are truncated, moved and compared
-- properties: timeZone=UTC
SELECT date_trunc('week', TIMESTAMP '2024-03-10 14:30:00'),
  date_trunc('quarter', TIMESTAMP '2024-06-30 14:30:00'),
  date_trunc('century', TIMESTAMP '2000-03-10 14:30:00'), date_trunc('month', DATE '2024-03-10');
-- rows: 2024-03-04 00:00:00 | 2024-04-01 00:00:00 | 1901-01-01 00:00:00 | 2024-03-01 00:00:00+00
SELECT floor(TIMESTAMP '2024-03-10 14:30:00' TO HOUR), ceil(DATE '2024-03-10' TO MONTH),
  ceil(DATE '2024-03-01' TO MONTH), last_day(DATE '2024-02-10'), date('2024-03-10 14:30:00');
-- rows: 2024-03-10 14:00:00 | 2024-04-01 | 2024-03-01 | 2024-02-29 | 2024-03-10
SELECT dateadd('month', 1, DATE '2024-01-31'), dateadd('hour', -1, DATE '2024-01-01'),
  timestampadd(WEEK, 2, TIMESTAMP '2024-01-01 10:00:00'), add_months(DATE '2024-03-31', -1);
-- rows: 2024-02-29 | 2023-12-31 23:00:00 | 2024-01-15 10:00:00 | 2024-02-29
SELECT datediff('year', DATE '2023-12-31', DATE '2024-01-01'),
  timestampdiff(YEAR, DATE '2023-12-31', DATE '2024-01-01'),
  datediff('minute', TIME '10:00:59', TIME '10:02:00'),
  date_diff(DATE '2024-03-10', DATE '2024-03-01', DAY);
-- rows: 1 | 0 | 2 | 9
SELECT age(TIMESTAMP '2001-04-10 00:00:00', TIMESTAMP '1957-06-13 00:00:00'),
  age(TIMESTAMP '2024-01-31 10:00:00', TIMESTAMP '2024-03-01 00:00:00');
-- rows: 43 years 9 mons 27 days | -1 mons -14:00:00
SELECT date_bin('15 minutes', TIMESTAMP '2024-03-10 14:44:17', TIMESTAMP '2030-01-01 00:00:00'),
  make_date(2024, 2, 29), make_time(8, 15, 23.5), make_timestamp(2024, 3, 10, 8, 15, 0);
-- rows: 2024-03-10 14:30:00 | 2024-02-29 | 08:15:23.5 | 2024-03-10 08:15:00
SELECT (DATE '2024-01-01', DATE '2024-02-01') OVERLAPS (DATE '2024-02-01', DATE '2024-03-01'),
  (DATE '2024-01-01', INTERVAL '32 days') OVERLAPS (DATE '2024-03-01', DATE '2024-02-01'),
  (DATE '2024-01-01', DATE '2024-01-01') OVERLAPS (DATE '2024-01-01', DATE '2024-01-01');
-- rows: false | true | true
SELECT timestampadd(NANOSECOND, 2000000000, TIMESTAMP '2024-01-01 00:00:00');
-- rows: 2024-01-01 00:00:02
SELECT make_date(2023, 2, 29);
-- error: 22003
SELECT dateadd('year', 9000, DATE '2024-01-01');
-- error: 22003
SELECT dateadd('day', 9223372036854775807, DATE '2024-01-01');
-- error: 22003

-- case: time zones
-- properties: timeZone=UTC
SELECT TIMESTAMP '2024-07-01 12:00:00' AT TIME ZONE 'Europe/Paris',
  TIMESTAMPTZ '2024-01-01 12:00:00+00' AT TIME ZONE 'america/new_york';
-- rows: 2024-07-01 10:00:00+00 | 2024-01-01 07:00:00
SELECT TIMESTAMP '2024-10-27 02:30:00' AT TIME ZONE 'Europe/Paris',
  TIMESTAMP '2024-03-31 02:30:00' AT TIME ZONE 'Europe/Paris';
-- rows: 2024-10-27 01:30:00+00 | 2024-03-31 01:30:00+00
SELECT now() AT TIME ZONE 'Mars/Olympus';
-- error: 22023

-- case: dates are written and read by a format
-- properties: timeZone=UTC
SELECT to_char(TIMESTAMP '2024-03-01 00:05:06.789', 'YYYY-MM-DD"T"HH24:MI:SS.MS'),
  to_char(TIMESTAMP '2024-03-01 00:05:06', 'hh12:mi am');
-- rows: 2024-03-01T00:05:06.789 | 12:05 am
SELECT to_char(DATE '2024-03-01', 'Day, FMMonth FMDDth, yy'),
  to_char(DATE '2021-01-03', 'IYYY-IW ID D Q DDD DY Mon'), to_char(DATE '2024-03-01', 'yyyymmdd');
-- rows: Friday   , March 1st, 24 | 2020-53 7 1 1 003 SUN Jan | 20240301
SELECT to_date('5/3/2024', 'DD/MM/YYYY'), to_date('20240305', 'YYYYMMDD'),
  to_date('mar 2024', 'Mon YYYY'), to_timestamp('2024-03-05 12:30 AM', 'YYYY-MM-DD HH:MI AM'),
  to_timestamp('2024-03-05 10:00:01.5 +02', 'YYYY-MM-DD HH24:MI:SS.MS TZH'),
  to_timestamp(1700000000.5);
-- rows: 2024-03-05 | 2024-03-05 | 2024-03-01 | 2024-03-05 00:30:00+00 | 2024-03-05 08:00:01.5+00 | 2023-11-14 22:13:20.5+00
SELECT formatdatetime(TIMESTAMP '2024-03-01 14:05:06', 'EEE, d MMM yyyy HH:mm'),
  formatdatetime(TIMESTAMPTZ '2024-03-01 14:05:06+00', 'MMMM HH', 'de', 'Asia/Tokyo'),
  parsedatetime('10.03.2024 14:30', 'dd.MM.yyyy HH:mm'), parsedatetime('2024-03', 'yyyy-MM');
-- rows: Fri, 1 Mar 2024 14:05 | März 23 | 2024-03-10 14:30:00+00 | 2024-03-01 00:00:00+00
SELECT to_date('2024-02-30', 'YYYY-MM-DD');
-- error: 22018
SELECT to_date('2024-02-10x', 'YYYY-MM-DD');
-- error: 22018
SELECT parsedatetime('30.02.2024', 'dd.MM.yyyy');
-- error: 22018
SELECT to_date('2024 3', 'YYYY Q');
-- error: 22018
SELECT to_char(now(), 'RM');
-- error: 22023
SELECT formatdatetime(now(), 'bad');
-- error: 22023
SELECT to_char(now(), 'SSSS');
-- error: 22023
SELECT to_char(now(), 'IDDD');
-- error: 22023
SELECT parsedatetime('2024-11-03 01:30 -05:00 America/New_York', 'yyyy-MM-dd HH:mm XXX VV');
-- rows: 2024-11-03 06:30:00+00

-- case: numbers are written and read by a format
SELECT to_char(1234.5, '9,999.99'), to_char(-0.5, '990.00'), to_char(0.5, '99.99'),
  to_char(7, 'FM000'), to_char(1234.5, 'FM999,999.99'), to_char(12, 'S9,999'), to_char(0, '999'),
  to_char(0, 'FM9.99'), to_char(5, '$99.00');
-- rows: ' 1,234.50' | '  -0.50' | '   .50' | '007' | 1,234.5 | '   +12' | '   0' | '0.' | $  5.00
SELECT to_number('12,454.8', '99,999.9'), to_char(12);
-- rows: 12454.8 | 12
SELECT to_char(1234, '99');
-- error: 22003
SELECT to_char(1, 'RN');
-- error: 22023

-- case: JSON is built with exact numbers
SELECT json_object('a': 1, 'b': NULL), json_object(KEY 'a' VALUE NULL ABSENT ON NULL),
  json_array(1, NULL, 'x'), json_array(NULL NULL ON NULL), json_array(), json_object();
-- rows: {"a":1,"b":null} | {} | [1,"x"] | [null] | [] | {}
SELECT json_build_object('n', 12345678901234567890.5, 'in', json_build_array(1, NULL, TRUE)),
  to_json('a"b'::text), json_object('a': '[1]' FORMAT JSON);
-- rows: {"n":12345678901234567890.5,"in":[1,null,true]} | "a\"b" | {"a":[1]}
SELECT '{"a":1,"b":2}'::jsonb || '{"b":3}', '[1]'::jsonb || '2'::jsonb,
  json_strip_nulls('{"a":null,"b":[null]}');
-- rows: {"a":1,"b":3} | [1,2] | {"b":[null]}
SELECT json_build_object(NULL, 1);
-- error: 22023
SELECT json_build_object('a');
-- error: 42883

-- case: JSON is inspected
CREATE TABLE t (id INT PRIMARY KEY, j JSON);
INSERT INTO t VALUES (1, '{"a":{"b":[1,12345678901234567890.5]},"s":"x y","c":[{"d":1},{"d":2}],"at":"2024-03-10"}');
SELECT json_value(j, '$.a.b[1]'), json_value(j, 'strict $."s"'), json_value(j, '$.a'), json_value(j, '$.no' DEFAULT 'none' ON EMPTY), json_value('{', '$' DEFAULT 'bad' ON ERROR) FROM t;
-- rows: 12345678901234567890.5 | x y | NULL | none | bad
SELECT json_query(j, '$.c[last]'), json_query(j, '$.c[*].d' WITH ARRAY WRAPPER), json_query(j, '$.c.d'), json_query(j, '$.no' EMPTY ARRAY ON EMPTY) FROM t;
-- rows: {"d":2} | [1,2] | NULL | []
SELECT json_exists(j, '$.s'), json_exists(j, '$.no'), json_exists(j, 'strict $.no' UNKNOWN ON ERROR), json_keys(j) FROM t;
-- rows: true | false | NULL | ["a","s","c","at"]
SELECT json_typeof(j), json_typeof(j->'s'), json_array_length(j->'c'), json_extract_path_text(j, 'c', '1', 'd') FROM t;
-- rows: object | string | 2 | 2
SELECT upper(j.s), round(j.a.b[1]), year(j.at), to_char(j.at, 'YYYY'), to_char(j.a.b[0], 'FM00'), cardinality(j.c), length(j.no) FROM t;
-- rows: X Y | 12345678901234567891 | 2024 | 2024 | '01' | 2 | NULL
SELECT '{}' IS JSON, '{' IS JSON, '[]' IS JSON OBJECT, '1' IS JSON SCALAR, '[]' IS NOT JSON ARRAY;
-- rows: true | false | false | true | false
SELECT json_value('{}', '$.a' ERROR ON EMPTY);
-- error: 22023
SELECT json_value('{}', 'strict $.a' ERROR ON ERROR);
-- error: 22023
SELECT json_value('{}', 'a');
-- error: 22023
SELECT json_array_length('{}');
-- error: 22023

-- case: arrays
SELECT cardinality(ARRAY[1, NULL]), array_length(ARRAY[1, 2], 1), array_contains(ARRAY[1, 2], 2),
  ARRAY[1] || ARRAY[2], ARRAY[1] || 2, array_prepend(0, ARRAY[1]), array_append(NULL, 1);
-- rows: 2 | 2 | true | [1,2] | [1,2] | [0,1] | [1]
SELECT array_remove(ARRAY[1, 2, 1], 1), array_to_string(ARRAY['a', NULL, 'b'], '-'),
  array_to_string(ARRAY['a', NULL], '-', '?'), string_to_array('a,b,,c', ',');
-- rows: [2] | a-b | a-? | ["a","b","","c"]

-- case: an array is one value, and not a row
SELECT ARRAY[] IS NULL, ARRAY[NULL] IS NULL, ARRAY[1, NULL] IS NOT NULL, (NULL, NULL) IS NULL;
-- rows: false | false | true | true
SELECT ARRAY[1, 2] = ARRAY[1, 2, 3], ARRAY[1, 2] < ARRAY[1, 2, 3], ARRAY[1, NULL] = ARRAY[1.0, NULL],
  string_to_array('a,b', ',') = ARRAY['a', 'b'], ARRAY[2] IN (ARRAY[1], ARRAY[2]);
-- rows: false | true | true | true | true
SELECT ARRAY[1, DATE '2024-01-01'] = ARRAY['1', '2024-01-01'], ARRAY['10'] > ARRAY[9, 0], ARRAY[2] IN (ARRAY['1'], ARRAY['2']);
-- rows: true | true | true
CREATE TABLE t (id INT PRIMARY KEY, tags STRING SET, j JSON);
INSERT INTO t VALUES (1, ARRAY['a', 'b'], '[[1, 2]]');
SELECT tags = ARRAY['b', 'a'], j = ARRAY[ARRAY[1, 2]], j[0] = ARRAY[1, 2], j[0] <> ARRAY[1],
  array_contains(j, ARRAY[1, 2]), j[0] IN (SELECT ARRAY[1, 2]) FROM t;
-- rows: true | true | true | true | true | true
SELECT id FROM t JOIN (SELECT ARRAY[1, 2] AS a) q ON t.j[0] = q.a;
-- rows: 1

-- case: JDBC's escapes
SELECT {fn ucase('a')}, {fn lcase('A')}, {fn concat('a', 'b')}, {fn char(65)},
  {fn insert('abcd', 2, 2, 'X')}, {fn left('abc', 2)}, {fn locate('b', 'abc')},
  {fn substring('abc', 2, 1)};
-- rows: A | a | ab | A | aXd | ab | 2 | b
SELECT {fn truncate(1.29, 1)}, {fn ceiling(1.2)}, {fn log(1)}, {fn ifnull(NULL, 2)},
  {fn convert('12', SQL_INTEGER)} + 1, {fn convert(1.5, SQL_VARCHAR)},
  {fn curdate()} = current_date;
-- rows: 1.2 | 2 | 0.0 | 2 | 13 | 1.5 | true
SELECT {fn timestampadd(SQL_TSI_DAY, 1, {d '2024-02-28'})},
  {fn timestampdiff(SQL_TSI_HOUR, {ts '2024-01-01 00:00:00'}, {ts '2024-01-02 01:00:00'})},
  {fn week({d '2024-01-10'})};
-- rows: 2024-02-29 | 25 | 2

-- case: a wrong call says what is wrong
SELECT uper('a');
-- error: 42883
SELECT upper('a', 'b');
-- error: 42883
SELECT rank();
-- error: 42803

-- case: binary is searched and joined as bytes
SELECT contains(X'00ff80', X'ff80'), contains(X'00ff80', X'fe'), contains(X'616263', 'bc'), contains('abc', X'62'),
  contains(X'${'ff' * 200}01', X'${'ff' * 100}01'), contains(X'${'ff' * 200}01', X'${'ff' * 100}02');
-- rows: true | false | true | false | true | false
SELECT X'00' || 'é', 'a' || X'ff', X'00' || NULL;
-- rows: '00c3a9' | 61ff | NULL
-- types: VARBINARY | VARBINARY | VARBINARY
SELECT X'00' || 1;
-- error: 22018 bytes
SELECT concat('a', X'62');
-- error: 42804 convert_from
SELECT concat_ws('-', X'61', X'62');
-- error: 42804 convert_from
CREATE TABLE t (id INT PRIMARY KEY, b VARBINARY);
INSERT INTO t VALUES (1, X'010203'), (2, X'0302');
UPDATE t SET b = b || 'a' WHERE id = 1 AND contains(b, X'0203');
-- count: 1
SELECT id FROM t WHERE contains(b, ?);
-- params: X'0361'
-- rows: 1
