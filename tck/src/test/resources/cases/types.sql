-- case: text is Unicode, unpadded and in UTF-8 order
SELECT '日本語😀', CASE WHEN TRUE THEN 'a' ELSE 'long' END || '.';
-- rows: 日本語😀 | 'a.'
SELECT s || '.' FROM (VALUES ('a'), ('long')) v (s) ORDER BY s;
-- rows: 'a.'; 'long.'
SELECT s || '.' FROM (SELECT 'a' AS s UNION SELECT 'long') u ORDER BY s;
-- rows: 'a.'; 'long.'
SELECT s FROM (VALUES ('😀'), ('ｚ'), ('a'), ('Z')) v (s) ORDER BY s;
-- rows: Z; a; ｚ; 😀

-- case: text is never cut
CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(2));
INSERT INTO t VALUES (1, '😀😀');
INSERT INTO t VALUES (2, 'abc');
-- error: 22001
SELECT CAST('abc' AS VARCHAR(2));
-- error: 22001

-- case: integers do not wrap
SELECT 2147483647 + 1;
-- error: 22003
SELECT 9223372036854775807 * 2;
-- error: 22003
SELECT CAST(128 AS TINYINT);
-- error: 22003
SELECT CAST(1e19 AS BIGINT);
-- error: 22003
SELECT sum(n), avg(n) FROM (VALUES (2147483647), (2)) v (n);
-- rows: 2147483649 | 1073741824.5

-- case: a plus sign leaves its operand as it is
CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR);
INSERT INTO t VALUES (1, 'ann');
SELECT +s, - +id, +'07' FROM t WHERE +id = 1 AND + + s IS NOT NULL;
-- rows: ann | -1 | '07'
-- cost: access = GET

-- case: a choice has one type, whichever value it gives
SELECT coalesce(43, avg(67)) / 86, CASE WHEN TRUE THEN 1 ELSE CAST(NULL AS REAL) END / 2;
-- rows: 0.5 | 0.5

-- case: a cast to an integer rounds
SELECT CAST(avg(91) / 177 + 44 AS INTEGER), CAST(-2.5 AS INTEGER);
-- rows: 45 | -3

-- case: decimals keep 38 digits, and are rounded or refused but never cut
SELECT 1234567890123456789012345678901234567.8 + 0.1, CAST(1.005 AS DECIMAL(4,2)),
  CAST(-2.5 AS INT), 0.1 + 0.2 = 0.3;
-- rows: 1234567890123456789012345678901234567.9 | 1.01 | -3 | true
SELECT CAST(99.995 AS DECIMAL(4,2));
-- error: 22003
SELECT 99999999999999999999999999999999999999 * 11;
-- error: 22003
SELECT CAST(1e-60 AS REAL);
-- error: 22003
SELECT CAST('1e-400' AS DOUBLE);
-- error: 22003

-- case: times keep microseconds, or nanoseconds when declared
-- properties: timeZone=UTC
CREATE TABLE t (id INT PRIMARY KEY, a TIMESTAMP, b TIMESTAMP(9), c TIME(0), z TIMESTAMP WITH TIME ZONE);
INSERT INTO t VALUES (1, '2024-03-10 02:30:00.1234565', '2024-03-10 02:30:00.123456789', '23:59:59.9', '2024-03-10 02:30:00-05:00');
SELECT a, b, c, z FROM t;
-- rows:
-- | 2024-03-10 02:30:00.123457 | 2024-03-10 02:30:00.123456789 | 23:59:59 | 2024-03-10 07:30:00+00
SELECT CAST('2024-03-10 14:30:00' AS TIME), DATE '1582-10-10' + 1, INTERVAL '3 months' / 3,
  CAST('1 decade 2 mins' AS INTERVAL);
-- rows: 14:30:00 | 1582-10-11 | 1 mon | 10 years 00:02:00
SELECT CAST('2023-02-29' AS DATE);
-- error: 22018
SELECT CAST('10/03/2024' AS DATE);
-- error: 22018

-- case: a parameter needs no type, and is not made to fit the column
CREATE TABLE t (id INT PRIMARY KEY);
INSERT INTO t VALUES (1), (2);
SELECT ?, upper(?), round(?, ?);
-- params: 1 | 'a' | 1.25 | 1
-- rows: 1 | A | 1.3
SELECT id FROM t WHERE id = ?;
-- params: 1.5
-- rows:

-- case: everyday syntax and names work
CREATE TABLE t (value INT PRIMARY KEY, user VARCHAR, year INT, position JSON);
INSERT INTO t VALUES (7, 'ann', 2024, '["first"]');
SELECT value % 4, user, year, position[0] FROM t WHERE value != 1;
-- rows: 3 | ann | 2024 | first

-- case: a bad value has an SQLState
SELECT CAST('x' AS INT);
-- error: 22018
SELECT CAST('1-2-3-4-5' AS UUID);
-- error: 22018
SELECT CAST('{' AS JSON);
-- error: 22018
SELECT CAST('maybe' AS BOOLEAN);
-- error: 22018
SELECT 1 / 0;
-- error: 22012

-- case: documents are equal whatever the order of their fields
SELECT count(DISTINCT j), min(j) FROM (VALUES (JSON '{"b":1,"a":2}'), (JSON '{"a":2.0,"b":1}'), (JSON '{"a":10}')) v (j);
-- rows: 2 | {"b":1,"a":2}
SELECT JSON '[9]' < JSON '[10]',
  UUID '80000000-0000-0000-0000-000000000000' > UUID '7fffffff-0000-0000-0000-000000000000';
-- rows: true | true
