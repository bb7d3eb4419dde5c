-- setup: t
CREATE TABLE t (id INT PRIMARY KEY, n INT, s VARCHAR) WITH (schemaless = true);
INSERT INTO t (id, s, _extra) VALUES (1, 'a', '{"n": "many", "colour": "red"}');
INSERT INTO t VALUES (2, 5, 'b');

-- case: what does not fit its column is in _extra
-- use: t
SELECT * FROM t WHERE id = 1;
-- [attribute order] rows: 1 | NULL | a | {"n":"many","colour":"red"}
-- contains: "n":"many" | "colour":"red"
-- warning: 01P04 n
SELECT id FROM t WHERE n > 0;
-- error: 22018 n
SELECT sum(n) FROM t;
-- error: 22018
UPDATE t SET n = n + 1 WHERE id = 1;
-- error: 22018
DELETE FROM t WHERE id = 1 AND n IS NULL;
-- error: 22018
INSERT INTO t (id, n) SELECT 3, n FROM t WHERE id = 1;
-- error: 22018

-- case: a write keeps what it does not name
-- use: t
UPDATE t SET s = 'x' WHERE id = 1;
UPDATE t SET s = s || 'y';
UPSERT INTO t (id, s) VALUES (1, 'z');
UPDATE t SET id = 3 WHERE id = 1;
ALTER TABLE t RENAME s TO u;
SELECT u, _extra FROM t WHERE id = 3;
-- [attribute order] rows: z | {"n":"many","colour":"red"}
-- contains: "n":"many" | "colour":"red"
UPDATE t SET n = 1 WHERE id = 3 RETURNING n, _extra;
-- rows: 1 | {"colour":"red"}

-- case: _extra is no way round a column
CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL CHECK (n > 0)) WITH (schemaless = true);
INSERT INTO t VALUES (1, 1);
UPDATE t SET _extra.n = 0 WHERE id = 1;
-- error: 23514
UPDATE t SET _extra.n = NULL WHERE id = 1;
-- error: 23502
UPDATE t REMOVE _extra.n WHERE id = 1 RETURNING n;
-- error: 23502
DELETE FROM t WHERE id = 1 AND _extra.n = 2;
-- count: 0
INSERT INTO t (n, _extra) VALUES (1, '{"id": []}');
-- error: 22023 key
INSERT INTO t VALUES (2, 1, '{"n": 2}');
-- error: 22023 both
INSERT INTO t VALUES (2, 1, '[]');
-- error: 22023 object

-- case: an attribute can be declared later
-- use: t
UPDATE t SET _extra.size = 3 WHERE id = 2;
-- [expressions] cost: requests = 1, read_units = 0
-- [no expressions] cost: requests = 2, read_units = 1
ALTER TABLE t RENAME s TO colour;
-- error: 22023 colour
ALTER TABLE t ADD size INT DEFAULT 0;
SELECT id, size, _extra.size FROM t ORDER BY id;
-- rows: 1 | 0 | 0; 2 | 3 | 3
CREATE INDEX by_n ON t (n);
-- error: 22023 'item (1)'
ALTER TABLE t SET (schemaless = false);
-- error: 42P16

-- case: a NUMBER or a set is changed with no read, and still refuses a misfit
CREATE TABLE s (id INT PRIMARY KEY, n NUMBER, tags STRING SET) WITH (schemaless = true);
INSERT INTO s (id, n) VALUES (1, 1.5);
INSERT INTO s (id, _extra) VALUES (2, '{"n": "one", "tags": 7}');
UPDATE s SET n = n + 1, tags = set_add(tags, 'a') WHERE id = 1 RETURNING n, tags;
-- rows: 2.5 | ["a"]
-- [expressions] cost: read_units = 0, requests = 1
-- [no expressions] cost: read_units = 1, requests = 2
UPDATE s SET n = n + 1 WHERE id = 2;
-- error: 22018 one
UPDATE s SET tags = set_add(tags, 'a') WHERE id = 2;
-- error: 22018 tags
