-- setup: t
CREATE TABLE t (id INT PRIMARY KEY, doc JSON, tags STRING SET, nums NUMBER SET);
INSERT INTO t VALUES (1, '{"n": 1, "list": [1, 2, 3], "map": {}}', '["a"]', NULL);

-- case: the store edits a path with no read
-- use: t
UPDATE t SET doc.n = doc.n + 0.1, doc.map.a = 'x', doc.list[9] = 4 REMOVE doc.list[0] WHERE id = 1 AND doc.z IS MISSING;
-- [expressions] cost: requests = 1, read_units = 0
-- [no expressions] cost: requests = 2, read_units = 1
UPDATE t SET doc.list = list_append(doc.list, '[5]'), doc.hits = COALESCE(doc.hits, 0) + 1 WHERE id = 1 AND contains(doc.list, 2);
-- [expressions] cost: requests = 1, read_units = 0
-- [no expressions] cost: requests = 2, read_units = 1
SELECT doc FROM t;
-- rows: {"n":1.1,"list":[2,3,4,5],"map":{"a":"x"},"hits":1}

-- case: NULL in a document is there, and a removed field is not
-- use: t
UPDATE t SET doc.n = NULL REMOVE doc.map, doc.never.was WHERE id = 1;
SELECT doc.n IS NULL, doc.n IS MISSING, doc.map IS MISSING FROM t;
-- rows: true | false | true

-- case: a path needs its parent, and is changed once
-- use: t
UPDATE t SET doc.a.b = 1 WHERE id = 1;
-- error: 22023 doc.a
UPDATE t SET doc.map = JSON '{}', doc.map.a = 1 WHERE id = 1;
-- error: 22023 once
UPDATE t SET id.a = 1;
-- error: 42804 JSON
UPDATE t SET doc = '{' WHERE id = 1;
-- error: 22018

-- case: a document is stored as it was last written
-- use: t
UPDATE t SET doc = '{"a": 1, "b": 2}';
UPDATE t SET doc = '{"b": 2, "a": 1}';
SELECT doc FROM t;
-- rows: {"b":2,"a":1}

-- case: sets
-- use: t
UPDATE t SET tags = set_add(tags, 'b', 'a'), nums = set_add(nums, 1.0, 1) WHERE id = 1 RETURNING size(tags), size(nums);
-- rows: 2 | 1
UPDATE t SET tags = set_delete(tags, 'a', 'b') WHERE id = 1 AND contains(tags, 'a') RETURNING tags;
-- rows: NULL
-- [expressions] cost: requests = 1, read_units = 0
-- [no expressions] cost: requests = 2, read_units = 1
UPDATE t SET tags = '[]' WHERE id = 1;
-- error: 22023
UPDATE t SET nums = '["x"]' WHERE id = 1;
-- error: 22018

-- case: text is one member of a set whatever it holds, and an array or a JSON list is several
CREATE TABLE tagged (id INT PRIMARY KEY, tags STRING SET);
INSERT INTO tagged (id) VALUES (1);
UPDATE tagged SET tags = set_add(tags, CAST(? AS JSON)) WHERE id = 1;
-- params: '["q", "r"]'
UPDATE tagged SET tags = set_add(tags, ?) WHERE id = 1;
-- params: '["q"]'
SELECT size(tags), contains(tags, 'q'), contains(tags, '["q"]'), size(set_add(tags, ARRAY['["r"]'])) FROM tagged WHERE id = 1;
-- rows: 3 | true | true | 4
UPDATE tagged SET tags = set_delete(tags, ?) WHERE id = 1 RETURNING size(tags), contains(tags, 'q');
-- params: '["q"]'
-- rows: 2 | true

-- case: only a boolean of a document is true or false
CREATE TABLE flagged (id INT PRIMARY KEY, j JSON);
INSERT INTO flagged VALUES (1, '{"b": "true"}'), (2, '{"b": 1}'), (3, '{"b": false}'), (4, '{"b": true}');
SELECT j.b IS FALSE, j.b IS TRUE, NOT (j.b OR id = 9) IS NULL FROM flagged WHERE id = 1;
-- rows: false | false | false
DELETE FROM flagged WHERE id = 1 AND NOT j.b;
DELETE FROM flagged WHERE id = 2 AND NOT (j.b AND id = 2);
DELETE FROM flagged WHERE id = 3 AND NOT j.b;
DELETE FROM flagged WHERE id = 4 AND j.b;
SELECT COUNT(*), MAX(id) FROM flagged WHERE id IN (1, 2, 3, 4);
-- rows: 2 | 2

-- case: || appends to a document's list, and does not join two documents as text
CREATE TABLE listed (id INT PRIMARY KEY, j JSON);
INSERT INTO listed VALUES (1, '{"l": [1, 2], "m": {"a": 1}, "s": "[x"}');
SELECT j.l || ARRAY[3], ARRAY[0] || j.l, j.nothing || ARRAY[3], j.s || j.s, '[' || j.l FROM listed WHERE id = 1;
-- rows: [1,2,3] | [0,1,2] | [3] | [x[x | [[1,2]
UPDATE listed SET j.m = j.m || '{"b": 2}' WHERE id = 1;
-- error: 22018
SELECT j.l || j.l FROM listed WHERE id = 1;
-- error: 22018
UPDATE listed SET j.l = j.l || ARRAY[3] WHERE id = 1 RETURNING j.l, CAST(j.m AS JSON) || '{"b": 2}';
-- rows: [1,2,3] | {"a":1,"b":2}
