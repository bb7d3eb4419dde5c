-- setup: t
CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT);
CREATE INDEX by_a ON t (a);
-- [no indexes] skip
INSERT INTO t VALUES (1, 1, 1), (2, 2, 2);
-- autocommit: off

-- case: writes are buffered, seen by their connection, and paid for at commit
-- use: t
INSERT INTO t VALUES (3, 2, 3);
-- cost: write_units = 0
DELETE FROM t WHERE id = 2;
SELECT id FROM t WHERE a = 2;
-- rows: 3
-- cost: index_name = by_a
INSERT INTO t VALUES (4, 0, 0), (1, 0, 0);
-- error: 23505
-- connection: other
SELECT id FROM t ORDER BY id;
-- rows: 1; 2
-- connection: main
-- commit
-- cost: requests = 1
-- [index prices] cost: write_units = 6
SELECT id FROM t ORDER BY id;
-- rows: 1; 3

-- case: savepoints
-- use: t
UPDATE t SET a = 10 WHERE id = 1;
SAVEPOINT one;
UPDATE t SET a = 20, id = 5 WHERE id = 1;
SAVEPOINT two;
ROLLBACK TO one;
RELEASE SAVEPOINT two;
-- error: 3B001
-- commit
SELECT id, a FROM t ORDER BY id;
-- rows: 1 | 10; 2 | 2

-- case: DDL commits, and so does turning autocommit on
-- use: t
DELETE FROM t WHERE id = 1;
CREATE TABLE u (id INT PRIMARY KEY);
-- rollback
INSERT INTO u VALUES (1);
-- autocommit: on
BEGIN; DELETE FROM u; ROLLBACK;
SELECT t.id, u.id FROM t, u;
-- rows: 2 | 1

-- case: another attribute may change meanwhile
-- use: t
UPDATE t SET a = 5 WHERE id = 1;
-- connection: other
UPDATE t SET b = 9 WHERE id = 1;
-- connection: main
-- commit
SELECT a, b FROM t WHERE id = 1;
-- rows: 5 | 9

-- case: a plain read is not checked
-- use: t
SELECT * FROM t; DELETE FROM t WHERE id = 2;
-- connection: other
UPDATE t SET b = 9 WHERE id = 1;
-- connection: main
-- commit
SELECT id, b FROM t WHERE id IN (1, 2);
-- rows: 1 | 9

-- case: one that was written may not
-- use: t
UPDATE t SET b = 5;
-- connection: other
UPDATE t SET b = 9 WHERE id = 1;
-- connection: main
-- commit
-- error: 40001
SELECT b FROM t ORDER BY id;
-- rows: 9; 2

-- case: nor one that a write was based on
-- use: t
UPDATE t SET a = 5 WHERE id = 1 AND b = 1;
-- connection: other
UPDATE t SET b = 9 WHERE id = 1;
-- connection: main
-- commit
-- error: 40001

-- case: nor one that UPSERT replaced
-- use: t
UPSERT INTO t VALUES (1, 5, 5);
-- connection: other
UPDATE t SET b = 9 WHERE id = 1;
-- connection: main
-- commit
-- error: 40001

-- case: nor one that was deleted
-- use: t
DELETE FROM t WHERE id = 1;
-- connection: other
UPDATE t SET b = 9 WHERE id = 1;
-- connection: main
-- commit
-- error: 40001

-- case: nor one that moved with its row
-- use: t
UPDATE t SET id = 7 WHERE id = 1;
-- connection: other
UPDATE t SET b = 9 WHERE id = 1;
-- connection: main
-- commit
-- error: 40001

-- case: nor one that was read FOR UPDATE
-- use: t
SELECT b FROM t WHERE id = 1 FOR UPDATE;
-- connection: other
UPDATE t SET b = 9 WHERE id = 1;
-- connection: main
-- commit
-- error: 40001

-- case: even if it changes back
-- use: t
SELECT b FROM t WHERE id = 1 FOR UPDATE;
-- connection: other
UPDATE t SET b = 9 WHERE id = 1;
-- connection: main
UPDATE t SET b = b + 1 WHERE id = 1;
-- connection: other
UPDATE t SET b = 1 WHERE id = 1;
-- connection: main
-- commit
-- error: 40001

-- case: FOR UPDATE OF checks only that table
CREATE TABLE t (id INT PRIMARY KEY, b INT);
INSERT INTO t VALUES (1, 1);
INSERT INTO t VALUES (2, 2);
-- autocommit: off
SELECT * FROM t x, t y WHERE x.id = 1 AND y.id = 2 FOR UPDATE OF y;
-- connection: other
UPDATE t SET b = 9 WHERE id = 1;
-- connection: main
-- commit
-- cost: write_units = 1

-- case: a key that was free must still be
-- use: t
INSERT INTO t (id) VALUES (3);
-- connection: other
INSERT INTO t (id) VALUES (3);
-- connection: main
-- commit
-- error: 40001

-- case: a transaction does not survive TRUNCATE
-- use: t
INSERT INTO t (id) VALUES (3);
-- connection: other
TRUNCATE t;
-- connection: main
-- commit
-- error: 40001

-- case: nor a table made again as it was
-- use: t
INSERT INTO t (id) VALUES (3);
-- connection: other
DROP TABLE t; CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT, INDEX by_a (a));
-- connection: main
-- commit
-- error: 40001

-- case: nor one made with another key
-- use: t
INSERT INTO t (id) VALUES (3);
-- connection: other
DROP TABLE t; CREATE TABLE t (id VARCHAR, k INT, PRIMARY KEY (id, k));
-- connection: main
INSERT INTO t VALUES ('a', 1);
-- error: 40001 'roll back'
-- commit
-- error: 40001
INSERT INTO t VALUES ('a', 1);
-- commit

-- case: but a new index takes its rows
-- use: t
INSERT INTO t VALUES (3, 3, 3);
-- connection: other
CREATE INDEX by_b ON t (b);
-- connection: main
-- commit
SELECT id FROM t.by_b WHERE b = 3;
-- rows: 3
