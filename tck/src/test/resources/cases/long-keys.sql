-- setup: lines
CREATE TABLE line (w INT, d INT, o DECIMAL(6,2), tag VARCHAR, qty INT, PRIMARY KEY (w, d, o, tag));
INSERT INTO line VALUES (1, 2, 10, 'a', 1), (1, 2, 9, 'b', 2), (1, 2, -1.5, 'a', 3), (1, 10, 1, 'a', 4),
  (1, 2, 9, '', 5), (1, 2, 9, 'b c', 6);
INSERT INTO line VALUES (2, 2, 9, 'b', 7);

-- case: every prefix of a long key is a range
-- use: lines
SELECT qty FROM line WHERE w = 1 AND d = 2 AND o = 9 AND tag = '';
-- rows: 5
-- cost: access = GET
SELECT qty FROM line WHERE w = 1 ORDER BY d, o, tag;
-- rows: 3; 5; 2; 6; 1; 4
SELECT qty FROM line WHERE w = 1 AND d = 2 AND o <= 9 ORDER BY o DESC, tag DESC;
-- rows: 6; 2; 5; 3
-- cost: access = QUERY, items_read = 4
SELECT qty FROM line WHERE w = 1 AND d > 2;
-- rows: 4
-- cost: access = QUERY, items_read = 1
SELECT qty FROM line WHERE w = 1 AND d = 2 AND o = 9 AND tag LIKE 'b%';
-- rows: 2; 6
-- cost: items_read = 2
SELECT qty FROM line WHERE w = 1 AND d = 2 AND o = 9 AND (tag LIKE 'b%') IS TRUE;
-- rows: 2; 6
-- cost: items_read = 2
SELECT qty FROM line WHERE w = 1 AND d = 2 AND o = 9 AND (tag LIKE 'b%_') IS TRUE;
-- rows: 6
SELECT qty FROM line WHERE w = 1 AND (d, o, tag) > (2, 9, 'b') ORDER BY d, o, tag;
-- rows: 6; 1; 4
SELECT qty FROM line WHERE (w, d, o, tag) IN ((1, 2, 9, 'b'), (2, 2, 9, 'b'), (1, 10, 9, 'b'));
-- unordered: 2; 7
-- cost: access = BATCH GET
SELECT qty FROM line WHERE (w = 1 AND d = 2 AND o = 10) OR (w = 1 AND d = 10 AND o = 1);
-- rows: 1; 4
-- cost: items_read = 2

-- case: a bound may be longer than any key
-- use: lines
SELECT qty FROM line WHERE w = 1 AND d = 2 AND o = 9 AND tag > '${'a' * 3000}';
-- rows: 2; 6
SELECT qty FROM line WHERE w = 1 AND d = 2 AND o = 9 AND tag < 'b${'a' * 3000}';
-- rows: 5; 2; 6
SELECT qty FROM line WHERE w = 1 AND d = 2 AND o = 9 AND tag = '${'a' * 3000}';
-- rows:
INSERT INTO line VALUES (1, 1, 1, '${'a' * 3000}', 0);
-- error: 54000 d,o,tag

-- case: writes by a long key
-- use: lines
INSERT INTO line VALUES (1, 2, 9, 'b', 0);
-- error: 23505 '(1, 2, 9, ''b'')'
UPDATE line SET o = 11 WHERE w = 1 AND d = 2 AND o = 9 AND tag = 'b';
UPDATE line SET qty = qty + 10 WHERE w = 1 AND d = 2 AND o = 11 AND tag = 'b';
DELETE FROM line WHERE w = 1 AND d = 2 AND o = 9;
-- count: 2
ALTER TABLE line ADD COLUMN note VARCHAR DEFAULT 'n';
UPSERT INTO line (w, d, o, tag, qty) VALUES (1, 2, 12, 'c', 8);
UPSERT INTO line (w, d, o, tag, note) VALUES (1, 2, 12, 'c', 'm');
SELECT * FROM line WHERE w = 1 AND d = 2 AND o > 9;
-- rows: 1 | 2 | 10 | a | 1 | n; 1 | 2 | 11 | b | 12 | n; 1 | 2 | 12 | c | 8 | m
ALTER TABLE line DROP COLUMN tag;
-- error: 42P16 'primary key'

-- case: a partition key of two columns
CREATE TABLE t (a INT, b VARCHAR, c INT, PRIMARY KEY ((a, b), c));
INSERT INTO t VALUES (1, 'x', 2), (1, 'x', 1);
INSERT INTO t VALUES (1, '', 3);
SELECT c FROM t WHERE a = 1 AND b = 'x';
-- rows: 1; 2
-- cost: access = QUERY
SELECT c FROM t WHERE a = 1 ORDER BY c;
-- rows: 1; 2; 3
-- cost: access = SCAN
SHOW CREATE TABLE t;
-- contains: PRIMARY KEY ((a, b), c)
-- needs: simulation
SELECT DISTINCT partition_key FROM sys.hot_keys WHERE partition_key LIKE '%x%';
-- rows: '(1, ''x'')'

-- case: a key has up to 16 columns
CREATE TABLE t (a INT, b INT, c INT, d INT, e INT, f INT, g INT, h INT, i INT, j INT, k INT, l INT, m INT, n INT, o INT,
  p INT, q INT, PRIMARY KEY (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q));
-- error: 42P16 17 16
CREATE TABLE t (a INT, b INT, c INT, d INT, e INT, f INT, g INT, h INT, i INT, j INT, k INT, l INT, m INT, n INT, o INT,
  "p,%2C" INT, PRIMARY KEY (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, "p,%2C"));
INSERT INTO t VALUES (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
SELECT "p,%2C" FROM t WHERE a = 1 AND b = 2 AND c >= 3;
-- rows: 16
SELECT * FROM t WHERE a = 1 AND b IN (1, 2, 3, 4) AND c IN (1, 2, 3, 4) AND d IN (1, 2, 3, 4) AND e IN (1, 2, 3, 4)
  AND f IN (1, 2, 3, 4) AND g IN (1, 2, 3, 4) AND h IN (1, 2, 3, 4) AND i IN (1, 2, 3, 4) AND j IN (1, 2, 3, 4)
  AND k IN (1, 2, 3, 4) AND l IN (1, 2, 3, 4);
-- error: 54000 1000000

-- case: the tuple of a key is neither seen nor written
CREATE TABLE t (a INT, b INT, c INT, PRIMARY KEY (a, b, c)) WITH (schemaless = true);
INSERT INTO t VALUES (1, 2, 3, '{"x":1}');
SELECT t.*, _extra."partita_key(b,c)" FROM t;
-- rows: 1 | 2 | 3 | {"x":1} | NULL
UPDATE t SET _extra = '{"y":2}' WHERE a = 1 AND b = 2 AND c = 3;
UPDATE t SET _extra.c = 4 WHERE a = 1 AND b = 2 AND c = 3;
-- error: 22023 key
UPDATE t SET _extra."partita_key(b,c)" = 'x' WHERE a = 1 AND b = 2 AND c = 3;
-- error: 22023 reserved
ALTER TABLE t ADD COLUMN "partita_key(b,c)" INT;
-- error: 22023 reserved
SELECT * FROM t WHERE a = 1 AND b = 2;
-- rows: 1 | 2 | 3 | {"y":2}
-- needs: simulation, table options
ALTER TABLE t SET (stream = true);
DELETE FROM t WHERE a = 1;
SELECT old_item FROM "t$changes";
-- contains: "y":2
-- lacks: partita

-- setup: people
-- needs: indexes
CREATE TABLE person (w INT, d INT, id INT, last VARCHAR, first VARCHAR, age INT, PRIMARY KEY (w, d, id),
  INDEX by_name (w, last, first) KEYS ONLY, LOCAL INDEX by_age (w, d, age) INCLUDE (last));
INSERT INTO person VALUES (1, 1, 1, 'Lee', 'Bo', 30), (1, 1, 2, 'Lee', 'Al', 20), (1, 2, 3, 'Lee', NULL, 10);

-- case: a long index follows its columns, and keeps a row with a NULL in its sort key
-- use: people
SELECT * FROM person.by_name WHERE w = 1 AND last = 'Lee';
-- rows: 1 | 2 | 3 | Lee | NULL; 1 | 1 | 2 | Lee | Al; 1 | 1 | 1 | Lee | Bo
SELECT id FROM person WHERE w = 1 AND last = 'Lee' ORDER BY id;
-- rows: 1; 2; 3
-- cost: access = INDEX QUERY
UPDATE person SET first = 'Cy' WHERE w = 1 AND d = 2 AND id = 3;
UPDATE person SET first = NULL WHERE w = 1 AND d = 1 AND id = 2;
UPSERT INTO person (w, d, id, first, age) VALUES (1, 1, 1, 'Di', 5);
SELECT id, first, age FROM person WHERE w = 1 AND last = 'Lee' AND first > 'A';
-- rows: 3 | Cy | 10; 1 | Di | 5
SELECT id FROM person WHERE w = 1 AND d = 1 AND age < 25;
-- rows: 1; 2
-- cost: access = INDEX QUERY
SELECT sort_key, projection FROM sys.indexes ORDER BY index_name;
-- rows: d, age | INCLUDE (last); last, first | KEYS ONLY
SHOW CREATE TABLE person;
-- contains: (w, last NULLS FIRST, first NULLS FIRST) KEYS ONLY | (w, d, age NULLS FIRST) INCLUDE (last)
ALTER TABLE person RENAME COLUMN first TO given;
-- error: 42P16 by_name

-- case: two writers cannot each set one column of a long index
-- properties: locks=false
-- use: people
-- autocommit: off
UPDATE person SET first = 'Zed' WHERE w = 1 AND d = 2 AND id = 3;
-- connection: other
UPDATE person SET last = 'Ng' WHERE w = 1 AND d = 2 AND id = 3;
-- connection: main
-- commit
-- error: 40001

-- case: CREATE INDEX fills in the tuples, and ends a transaction that lacks them
-- needs: indexes
CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT, c VARCHAR);
INSERT INTO t VALUES (1, 1, 2, 'x'), (2, 1, 1, 'y'), (3, 1, NULL, 'z');
-- connection: other
-- autocommit: off
INSERT INTO t VALUES (4, 1, 1, 'a');
-- connection: main
CREATE INDEX i ON t (a, b, c);
CREATE INDEX IF NOT EXISTS i ON t (a, b, c);
CREATE INDEX same_tuple ON t (id, b, c);
-- connection: other
-- commit
-- error: 40001
-- connection: main
DROP INDEX same_tuple;
SELECT id FROM t.i WHERE a = 1;
-- rows: 3; 2; 1
DROP INDEX i;
ALTER TABLE t DROP COLUMN b;

-- case: a long index that is dropped, or cannot be made, leaves no bytes behind
-- needs: indexes, sizes
CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT, c VARCHAR);
INSERT INTO t VALUES (1, 1, 2, 'x');
SELECT size_bytes FROM sys.tables;
-- rows: 12
CREATE INDEX i ON t (a, b, c);
SELECT size_bytes FROM sys.tables;
-- rows: 42
DROP INDEX i;
INSERT INTO t VALUES (2, 1, 2, '${'x' * 2000}');
CREATE INDEX i ON t (a, b, c);
-- error: 54000 'row (2)'
DELETE FROM t WHERE id = 2;
UPDATE t SET b = 3 WHERE id = 1;
SELECT size_bytes FROM sys.tables;
-- rows: 12
