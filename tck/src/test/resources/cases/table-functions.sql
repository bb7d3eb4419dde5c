-- setup: posts
CREATE TABLE post (id INT PRIMARY KEY, tags VARCHAR, info JSONB);
INSERT INTO post VALUES (1, 'a,b', '{"n": 2, "lines": [{"sku": "x"}, {"sku": "y"}]}'), (2, 'b', '{"n": 0, "lines": []}'), (3, NULL, NULL);

-- case: functions that give rows, in the select list
-- use: posts
SELECT generate_series(1, 3);
-- rows: 1; 2; 3
SELECT generate_series(2, ?) * 10;
-- params: 3
-- rows: 20; 30
SELECT id, unnest(string_to_array(tags, ',')) AS tag FROM post ORDER BY tag, id;
-- rows: 1 | a; 1 | b; 2 | b
SELECT generate_series(1, 3), unnest(ARRAY['a', 'b']), unnest(NULL::int[]);
-- rows: 1 | a | NULL; 2 | b | NULL; 3 | NULL | NULL
SELECT generate_series(1, generate_series(1, 2)), generate_series(5, 7);
-- rows: 1 | 5; 1 | 6; 2 | 6
SELECT string_to_table(tags, ',') AS tag, count(*) FROM post GROUP BY 1 ORDER BY 1;
-- rows: a | 1; b | 2
SELECT string_to_table(tags, ',') AS tag, count(*) FROM post GROUP BY tag ORDER BY tag;
-- rows: a | 1; b | 2
SELECT count(*), generate_series(1, max(id)) FROM post;
-- rows: 3 | 1; 3 | 2; 3 | 3
SELECT generate_series(1, 2) AS g, count(*) OVER () FROM post WHERE id < 3 ORDER BY g;
-- rows: 1 | 2; 1 | 2; 2 | 2; 2 | 2
SELECT DISTINCT regexp_split_to_table(tags, ',') FROM post ORDER BY 1;
-- rows: a; b
SELECT generate_series(1, 2000000000) LIMIT 2;
-- rows: 1; 2
SELECT id FROM post WHERE id IN (SELECT unnest('{1,3}'::int[])) ORDER BY id;
-- rows: 1; 3
SELECT id FROM post WHERE id IN (SELECT unnest('{2}'::int[])) ORDER BY id;
-- rows: 2
SELECT id FROM post WHERE EXISTS (SELECT generate_series(2, id)) ORDER BY id;
-- rows: 2; 3
SELECT count(*) FROM (SELECT generate_series(1, id) FROM post) s;
-- rows: 6
SELECT regexp_matches('a1 b2', '(\w)(\d)', 'g');
-- rows: ["a","1"]; ["b","2"]
SELECT (jsonb_each_text(j)).key, (jsonb_each_text(j)).value FROM (SELECT '{"a": 1, "b": "x"}'::jsonb AS j) s ORDER BY 1;
-- rows: a | 1; b | x
SELECT (regexp_matches('a1 b2', '\d'))[1];
-- rows: 1
SELECT unnest(regexp_matches('a1 b2', '(\w)(\d)', 'g'));
-- rows: a; 1; b; 2
SELECT jsonb_array_elements(info->'lines')->>'sku' FROM post ORDER BY 1;
-- rows: x; y
INSERT INTO post (id) SELECT generate_series(4, 5);
SELECT count(*) FROM post;
-- rows: 5

-- case: where one value is needed, such a function is refused
-- use: posts
SELECT id FROM post WHERE id = generate_series(1, 2);
-- error: HYC00 generate_series FROM
SELECT sum(generate_series(1, 2));
-- error: HYC00
SELECT DISTINCT ON (id) generate_series(1, 2) FROM post;
-- error: HYC00 'DISTINCT ON' FROM
SELECT CASE WHEN id > 1 THEN generate_series(1, 2) END FROM post;
-- error: HYC00
SELECT coalesce(id, generate_series(1, 2)) FROM post;
-- error: HYC00
UPDATE post SET tags = unnest(ARRAY['a', 'b']) WHERE id = 1;
-- error: HYC00
INSERT INTO post (id) VALUES (generate_series(7, 8));
-- error: HYC00 generate_series
DELETE FROM post WHERE id = 1 RETURNING generate_series(1, 2);
-- error: HYC00

-- case: functions in FROM
-- use: posts
SELECT id, g FROM post, LATERAL generate_series(2, id) g ORDER BY id, g;
-- rows: 2 | 2; 3 | 2; 3 | 3
SELECT id, g FROM post LEFT JOIN LATERAL generate_series(3, id) AS s (g) ON TRUE ORDER BY id;
-- rows: 1 | NULL; 2 | NULL; 3 | 3
SELECT * FROM generate_series(5, 6) WITH ORDINALITY AS s (n, place);
-- rows: 5 | 1; 6 | 2
SELECT id, e->>'sku', e.value->>'sku' FROM post, jsonb_array_elements(info->'lines') e ORDER BY 2;
-- rows: 1 | x | x; 1 | y | y
SELECT id FROM post WHERE EXISTS (SELECT 1 FROM jsonb_array_elements(info->'lines') e WHERE e->>'sku' = 'y');
-- rows: 1
SELECT value, jsonb_typeof(value) FROM jsonb_array_elements('[1, "a", null, [2]]');
-- rows: 1 | number; "a" | string; null | null; [2] | array
SELECT * FROM jsonb_array_elements_text('[1, "a", null]') WITH ORDINALITY;
-- rows: 1 | 1; a | 2; NULL | 3
SELECT * FROM json_array_elements_text(?);
-- params: '["p", "q"]'
-- rows: p; q
SELECT * FROM jsonb_each('{"a": "x", "b": [1]}') ORDER BY key;
-- rows: a | "x"; b | [1]
SELECT * FROM jsonb_each_text('{"a": "x", "b": null}') WITH ORDINALITY AS e (k, v, place) ORDER BY k;
-- rows: a | x | 1; b | NULL | 2
SELECT id, e.value FROM post CROSS JOIN LATERAL jsonb_each_text(info) e WHERE e.key = 'n' ORDER BY id;
-- rows: 1 | 2; 2 | 0
SELECT k FROM post, jsonb_object_keys(info) k WHERE id = 1 ORDER BY k;
-- rows: lines; n
SELECT m[2] FROM regexp_matches('a1 b2', '(\w)(\d)', 'g') m;
-- rows: 1; 2
SELECT * FROM unnest(ARRAY[1, 2], ARRAY['a']) WITH ORDINALITY AS u (n, s, place);
-- rows: 1 | a | 1; 2 | NULL | 2
SELECT * FROM generate_subscripts(ARRAY['a', 'b'], 1);
-- rows: 1; 2
SELECT * FROM jsonb_each('[1]');
-- error: 22023
SELECT * FROM jsonb_array_elements('{}');
-- error: 22023
