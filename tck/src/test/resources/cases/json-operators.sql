-- setup: documents
CREATE TABLE doc (id INT PRIMARY KEY, j JSONB);
INSERT INTO doc VALUES (1, '{"a": 1, "b": {"c": [1, 2, {"d": "x"}]}, "tags": ["p", "q"]}'), (2, '{"a": 2, "e": null}'), (3, '["a", "z"]'), (4, NULL);

-- case: containment
-- use: documents
SELECT id FROM doc WHERE j @> '{"a": 1.0}';
-- rows: 1
SELECT id FROM doc WHERE j @> '{"e": null}';
-- rows: 2
SELECT id FROM doc WHERE j @> '{"b": {"c": [{}, 2]}}';
-- rows: 1
SELECT id FROM doc WHERE j @> '{"tags": "p"}';
-- rows:
SELECT id FROM doc WHERE j->'tags' @> '"p"' OR j @> '"z"' ORDER BY id;
-- rows: 1; 3
SELECT id FROM doc WHERE j <@ '["z", "y", "a"]';
-- rows: 3
SELECT id FROM doc WHERE j @> ?::jsonb AND id > ?;
-- params: '{}' | 1
-- rows: 2

-- case: the operator ? is written twice
-- use: documents
SELECT id FROM doc WHERE j ?? 'a' ORDER BY id;
-- rows: 1; 2; 3
SELECT id FROM doc WHERE j ?? 'e' ORDER BY id;
-- rows: 2
SELECT id FROM doc WHERE j ?? ? AND id > ? ORDER BY id;
-- params: 'a' | 2
-- rows: 3
SELECT id FROM doc WHERE j ??| ARRAY['e', 'z'] ORDER BY id;
-- rows: 2; 3
SELECT id FROM doc WHERE j ??& '{a,b}';
-- rows: 1
CREATE VIEW tagged AS SELECT id FROM doc WHERE j ?? 'tags';
SELECT * FROM tagged;
-- rows: 1
SELECT id, jsonb_exists(j, 'b'), jsonb_exists_any(j, '{}'), jsonb_exists_all(j, '{}'), j->'tags' ?? 'q' FROM doc ORDER BY id;
-- rows: 1 | true | false | true | true; 2 | false | false | true | NULL; 3 | false | false | true | NULL; 4 | NULL | NULL | NULL | NULL
SELECT id FROM doc WHERE j ? ?;
-- params: 'a' | 'b'
-- error: HYC00 ?? jsonb_exists

-- case: paths
-- use: documents
SELECT j #> '{b,c,2}', j #>> '{b,c,-1,d}', j #> ARRAY['tags', '0'], j #>> '{nope}'::text[], j #> '{b}' -> 'c' ->> 0 FROM doc WHERE id = 1;
-- rows: {"d":"x"} | x | "p" | NULL | 1
SELECT id FROM doc WHERE j #>> '{a}' = '2';
-- rows: 2
SELECT id FROM doc WHERE j #>> '{1}' = 'z';
-- rows: 3
SELECT j #>> ? FROM doc WHERE id = 1;
-- params: '{tags,1}'
-- rows: q

-- case: deleting from a document
-- use: documents
SELECT j - 'b' - 'tags', j - '{a,b}'::text[], (j->'tags') - 'p', j #- '{b,c}' #- '{tags,-1}' FROM doc WHERE id = 1;
-- rows: {"a":1} | {"tags":["p","q"]} | ["q"] | {"a":1,"b":{},"tags":["p"]}
SELECT j - 0, j - -1, j - 5, j - 'z' FROM doc WHERE id = 3;
-- rows: ["z"] | ["a"] | ["a","z"] | ["a"]
SELECT j - 0 FROM doc WHERE id = 1;
-- error: 22023
SELECT j.a - 1, j.a - '1' FROM doc WHERE id = 2;
-- rows: 1 | 1
UPDATE doc SET j = j - ? WHERE id = 2;
-- params: 'e'
SELECT j FROM doc WHERE id = 2;
-- rows: {"a":2}

-- case: jsonb_set and jsonb_insert
-- use: documents
SELECT jsonb_set(j, '{a}', '[5]'), jsonb_set(j, '{f}', '"x"'), jsonb_set(j, '{f}', '1', FALSE), jsonb_set(j, '{f,g}', '1'), jsonb_set(j, '{a}', NULL) FROM doc WHERE id = 2;
-- rows: {"a":[5],"e":null} | {"a":2,"e":null,"f":"x"} | {"a":2,"e":null} | {"a":2,"e":null} | NULL
SELECT jsonb_set(j, '{-1}', '1'), jsonb_set(j, '{9}', '1'), jsonb_set(j, '{-9}', '1'), jsonb_insert(j, '{1}', '1'), jsonb_insert(j, '{1}', '1', TRUE) FROM doc WHERE id = 3;
-- rows: ["a",1] | ["a","z",1] | [1,"a","z"] | ["a",1,"z"] | ["a","z",1]
SELECT jsonb_insert(j, '{a}', '1') FROM doc WHERE id = 2;
-- error: 22023
SELECT jsonb_set(j, '{x}', '1') FROM doc WHERE id = 3;
-- error: 22023
UPDATE doc SET j = jsonb_set(j, '{b,c,0}', '7') WHERE id = 1;
UPDATE doc SET j = jsonb_set(j, ?, to_jsonb(?)) WHERE id = 1;
-- params: '{b,c,1}' | 'y'
SELECT j #> '{b,c}' FROM doc WHERE id = 1;
-- rows: [7,"y",{"d":"x"}]
