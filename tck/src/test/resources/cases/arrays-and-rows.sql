-- setup: sale
CREATE TABLE sale (id INT PRIMARY KEY, item VARCHAR(9), qty INT, due DATE);
INSERT INTO sale VALUES (1, 'nut', 1, '2024-01-31'), (2, 'bolt', 2, '2024-02-01'), (3, 'nut', 5, NULL);

-- case: ANY and ALL of a NULL array are unknown, and of an empty one are not
-- use: sale
SELECT 1 = ANY (a), 1 <> ALL (a), 1 < ANY (a), NOT (1 > ALL (a)) FROM (SELECT array_agg(id) AS a FROM sale WHERE id = 9) k;
-- rows: NULL | NULL | NULL | NULL
SELECT 1 = ANY (ARRAY[]), 1 <> ALL (ARRAY[]), 1 = ANY (NULL), 1 <> ALL (JSON 'null'), 1 <> ALL (JSON '[2]');
-- rows: false | true | NULL | NULL | true
DELETE FROM sale WHERE id <> ALL (?);
-- params: NULL
-- count: 0
SELECT item FROM sale WHERE id = ANY (ARRAY[2, 9]);
-- rows: bolt
-- cost: access = BATCH GET

-- case: an SQL array counts from 1, wherever it comes from
-- use: sale
SELECT a[0], a[1], a[2], a[3], a[-1], a[NULL], a['2'] FROM (SELECT ARRAY['a', 'b'] AS a) t;
-- rows: NULL | a | b | NULL | NULL | NULL | b
SELECT (regexp_match('order-17', '(\d+)'))[1], (string_to_array('x,y', ','))[2], (ARRAY(SELECT id FROM sale WHERE id = 2))[1];
-- rows: 17 | y | 2
SELECT (ARRAY[ARRAY[1, 2], ARRAY[3, 4]])[2][1], (ARRAY[ARRAY[1, 2], ARRAY['c']])[2][1], (ARRAY[JSON '[7, 8]'])[1][0];
-- rows: 3 | c | 7
SELECT (ARRAY[ARRAY[1, 2], 'c'])[1][1];
-- rows: 1

-- case: an element keeps its type
-- use: sale
SELECT (array_agg(qty ORDER BY id))[3] / 2, (array_agg(due ORDER BY id))[1] + 1 FROM sale;
-- rows: 2 | 2024-02-01
-- types: INTEGER | DATE
SELECT x / 2 FROM (SELECT array_agg(qty) || 7 AS a FROM sale) s, UNNEST(a) u(x);
-- unordered: 0; 1; 2; 3
SELECT id FROM sale WHERE id = ANY (string_to_array('1,3', ','));
-- unordered: 1; 3

-- case: a document counts from 0, and back from -1
CREATE TABLE t (id INT PRIMARY KEY, j JSON);
INSERT INTO t VALUES (1, '["p", "q"]'), (2, '["q", "r"]');
SELECT j[0], j[-1], j -> -2, j ->> -3, jsonb_extract_path_text(j, '-1'), j[-1] IS MISSING FROM t WHERE id = 1;
-- rows: p | q | p | NULL | q | false
SELECT id FROM t WHERE j[-1] = 'q';
-- rows: 1
UPDATE t SET j->0 = j[-1] WHERE id = 1 AND j[-1] = 'q' RETURNING j[0];
-- rows: q
DELETE FROM t WHERE id = 2 AND j[-1] IS NULL;
-- count: 0

-- case: a row is one value, with the fields f1, f2 and so on
SELECT COUNT(DISTINCT x) FROM (VALUES (ROW(1, 2)), (ROW(1, 3))) v(x);
-- rows: 2
SELECT (ROW(5, 'a')).f2, (x).f1, x.f2, y, x = ROW(1, 2) FROM (VALUES (ROW(1, 2), 3)) v(x, y);
-- rows: a | 1 | 2 | 3 | true
SELECT a, b FROM (VALUES ROW(1, 2)) v(a, b);
-- rows: 1 | 2
SELECT (ROW(5, 6)).f3;
-- error: 42703 f3
SELECT x.name FROM (VALUES (ROW(1, 2))) v(x);
-- error: 42703 name

-- case: a row in a column is still a row
SELECT n, x IS NULL, x IS NOT NULL, (x).f1 / 2 FROM (VALUES (1, ROW(NULL, NULL)), (2, ROW(3, NULL)), (3, ROW(5, 'a')), (4, NULL)) v(n, x);
-- unordered: 1 | true | false | NULL; 2 | false | false | 1; 3 | false | true | 2; 4 | true | false | NULL
SELECT ROW(1, 2) = ANY (ARRAY[ROW(3, 4), ROW(1, 2)]), to_json(ARRAY[ROW(1, ROW('a', NULL))]), json_agg(ROW(1, 2));
-- rows: true | [{"f1":1,"f2":{"f1":"a","f2":null}}] | [{"f1":1,"f2":2}]

-- case: the type of an array or a row that a recursion nests ever deeper settles
WITH RECURSIVE r(n, a, b) AS (SELECT 1, NULL, NULL UNION ALL SELECT n + 1, ARRAY[a], ROW(b, n) FROM r WHERE n < 3)
SELECT a, b FROM r WHERE n = 3;
-- rows: [[null]] | [[null,1],2]

-- case: arrays to text and back, and along a second dimension
SELECT string_to_array('ab', NULL), string_to_array('a,*', ',', '*'), string_to_array('', ','), string_to_array(NULL, ',');
-- rows: ["a","b"] | ["a",null] | [] | NULL
SELECT array_to_string(a, '-'), array_length(a, 1), array_length(a, 2), array_length(a, 3) FROM (SELECT ARRAY[ARRAY[1, 2, 3], ARRAY[4, NULL, 6]] AS a) t;
-- rows: 1-2-3-4-6 | 2 | 3 | NULL

-- case: an array of arrays has the elements of them all, and an array of rows has its rows
SELECT cardinality(a), 3 = ANY (a), a || ARRAY[5, 6], a || ARRAY[], (SELECT SUM(x) FROM UNNEST(a) u(x)) FROM (SELECT ARRAY[ARRAY[1, 2], ARRAY[3, 4]] AS a) t;
-- rows: 4 | true | [[1,2],[3,4],[5,6]] | [[1,2],[3,4]] | 10
SELECT cardinality(a), to_json(a || ROW(3, 'c')) FROM (SELECT ARRAY[ROW(1, 'a'), ROW(2, NULL)] AS a) t;
-- rows: 2 | [{"f1":1,"f2":"a"},{"f1":2,"f2":null},{"f1":3,"f2":"c"}]

-- case: the type of a JSON null is null
CREATE TABLE t (id INT PRIMARY KEY, j JSON);
INSERT INTO t VALUES (1, '{"a": null}'), (2, 'null'), (3, NULL);
SELECT id, jsonb_typeof(j), jsonb_typeof(j -> 'a') FROM t;
-- unordered: 1 | object | 'null'; 2 | 'null' | NULL; 3 | NULL | NULL
