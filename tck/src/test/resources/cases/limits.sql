-- case: an item holds 400 KB
-- needs: dynamodb limits
CREATE TABLE t (k VARCHAR PRIMARY KEY, v VARCHAR, w VARCHAR);
INSERT INTO t (k, v) VALUES ('a', '${'x' * 409597}');
-- cost: write_units = 400
INSERT INTO t (k, v) VALUES ('b', '${'x' * 409598}');
-- error: 54000 400
UPDATE t SET w = '' WHERE k = 'a';
-- error: 54000 400
ALTER TABLE t RENAME v TO vv;
-- error: 54000 400
-- autocommit: off
UPDATE t SET w = '' WHERE k = 'a';
-- error: 54000 400

-- case: with its local index entries
CREATE TABLE t (p VARCHAR, s VARCHAR, l VARCHAR, v VARCHAR, PRIMARY KEY (p, s), LOCAL INDEX i (p, l));
INSERT INTO t VALUES ('a', 'a', 'a', '${'x' * 204793}');
INSERT INTO t VALUES ('a', 'b', 'a', '${'x' * 204794}');
-- error: 54000

-- case: keys, of tables and of indexes
CREATE TABLE t (p VARCHAR, s VARCHAR, g VARCHAR, PRIMARY KEY (p, s), INDEX i (g));
INSERT INTO t VALUES ('${'x' * 2048}', '${'x' * 1024}', '${'x' * 2048}');
UPSERT INTO t (p, s) VALUES ('${'x' * 2049}', 'a');
-- error: 54000 2048
UPDATE t SET s = s || 'x';
-- error: 54000 1024
UPDATE t SET g = g || 'x';
-- [no update checks] skip
-- error: 54000 2048
UPSERT INTO t (p, s) VALUES ('a', '');
-- error: 22023
DELETE FROM t WHERE p = '${'x' * 2049}' AND s = '';
-- count: 0

-- case: 32 levels, however they are reached
CREATE TABLE t (id INT PRIMARY KEY, doc JSON);
INSERT INTO t VALUES (1, '{}');
UPDATE t SET doc.a = JSON '${'[' * 30}1${']' * 30}' WHERE id = 1;
UPDATE t SET doc.a = JSON '${'[' * 31}1${']' * 31}' WHERE id = 1;
-- [update checks] error: 54000 32

-- case: numbers
CREATE TABLE t (id INT PRIMARY KEY, n NUMBER);
INSERT INTO t VALUES (1, ${'9' * 38}), (2, 1E-130), (3, 9.9E125);
INSERT INTO t VALUES (4, ${'9' * 39});
-- error: 22003
INSERT INTO t VALUES (4, 1E-131);
-- error: 22003
INSERT INTO t VALUES (4, 1E126);
-- error: 22003

-- case: indexes
CREATE TABLE a (p INT, s INT, v INT, PRIMARY KEY (p, s), LOCAL INDEX i0 (p, v), LOCAL INDEX i1 (p, v), LOCAL INDEX i2
  (p, v), LOCAL INDEX i3 (p, v), LOCAL INDEX i4 (p, v));
CREATE TABLE b (p INT, s INT, v INT, PRIMARY KEY (p, s), LOCAL INDEX i0 (p, v), LOCAL INDEX i1 (p, v), LOCAL INDEX i2
  (p, v), LOCAL INDEX i3 (p, v), LOCAL INDEX i4 (p, v), LOCAL INDEX i5 (p, v));
-- error: 54000 5
DROP INDEX i0;
-- error: 42P16
-- needs: quotas
CREATE INDEX g${i} ON a (v);
-- repeat: 20
CREATE INDEX more ON a (v);
-- error: 54000 20

-- case: included columns
CREATE TABLE t (id INT PRIMARY KEY, v INT, c0 INT, c1 INT, c2 INT, c3 INT, c4 INT, c5 INT, c6 INT, c7 INT, c8 INT, c9
  INT, c10 INT, c11 INT, c12 INT, c13 INT, c14 INT, c15 INT, c16 INT, c17 INT, c18 INT, c19 INT, c20 INT);
CREATE INDEX wide ON t (v) INCLUDE (c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17, c18,
  c19, c20);
-- error: 54000 20
CREATE INDEX i${i} ON t (v) INCLUDE (c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17,
  c18, c19);
-- repeat: 5
CREATE INDEX more ON t (v) INCLUDE (c0);
-- error: 54000 100

-- case: names
CREATE TABLE ${'t' * 255} (${'k' * 255} INT PRIMARY KEY);
CREATE TABLE ${'t' * 256} (k INT PRIMARY KEY);
-- error: 54000 255
CREATE TABLE t (${'é' * 128} INT PRIMARY KEY);
-- error: 54000 255

-- case: capacity
-- needs: quotas
CREATE TABLE a (id INT PRIMARY KEY) WITH (read_capacity = 40001, write_capacity = 1);
-- error: 54000
CREATE TABLE a (id INT PRIMARY KEY) WITH (read_capacity = 1, write_capacity = 40001);
-- error: 54000
CREATE TABLE t${i} (id INT PRIMARY KEY) WITH (read_capacity = 40000, write_capacity = 40000);
-- repeat: 2
CREATE TABLE a (id INT PRIMARY KEY) WITH (read_capacity = 1, write_capacity = 1);
-- error: 54000

-- case: 2,500 tables
-- needs: dynamodb limits
-- properties: sync=false
CREATE TABLE t${i} (id INT PRIMARY KEY);
-- repeat: 2500
CREATE TABLE more (id INT PRIMARY KEY);
-- error: 54000

-- case: a transaction holds 100 items
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (-1, 0);
-- autocommit: off
INSERT INTO t VALUES (${i}, 0);
-- repeat: 100
UPDATE t SET v = 1 WHERE id = 0;
INSERT INTO t VALUES (100, 0);
-- error: 54000 100 maxTransactionItems
SELECT * FROM t WHERE id = -1 FOR UPDATE;
-- error: 54000 100
-- commit
-- cost: write_units = 200, requests = 1
-- needs: bulk writes
SET maxTransactionItems = 0;
DELETE FROM t;
-- count: 101
-- commit

-- case: and 4 MB
-- needs: dynamodb limits
CREATE TABLE t (k VARCHAR PRIMARY KEY, v VARCHAR);
-- autocommit: off
INSERT INTO t VALUES ('${i}', '${'x' * 409597}');
-- repeat: 10
-- Each insert's test that its key is free counts 68 bytes.
INSERT INTO t VALUES ('a', '${'x' * 97554}');
-- error: 54000 '4 MB'
INSERT INTO t VALUES ('a', '${'x' * 97553}');
-- commit
-- cost: requests = 1
-- autocommit: on
UPDATE /*+ ALLOW_SCAN */ t SET v = upper(v);
-- [bulk writes] warning: 01P02 '4 MB'
-- [no bulk writes] error: 54000 '4 MB' NON_ATOMIC

-- setup: fifty rows of 100 KB
-- needs: dynamodb limits
-- properties: scanPolicy=strict
CREATE TABLE big (pk INT, sk INT, n INT, s VARCHAR, PRIMARY KEY (pk, sk));
INSERT INTO big VALUES (1, ${i + 1}, 0, repeat('x', 100000));
-- repeat: 50

-- case: the 4 MB are those of the request, in which a changed value travels with the old one
-- use: fifty rows of 100 KB
UPDATE big SET s = upper(s) WHERE pk = 1 AND sk <= 35;
-- error: 54000 '4 MB'
DELETE FROM big WHERE pk = 1 AND s <> 'q';
-- error: 54000 '4 MB'
UPDATE big SET n = 1 WHERE pk = 1;
-- count: 50
-- autocommit: off
UPDATE big SET s = repeat('y', 100000) WHERE pk = 1 AND sk <= 25;
-- error: 54000 '4 MB'
SELECT sk FROM big WHERE pk = 1 FOR UPDATE;
-- error: 54000 '4 MB'
UPDATE big SET s = repeat('y', 100000) WHERE pk = 1 AND sk <= 20;
-- count: 20
-- commit
SELECT count(*), sum(n) FROM big WHERE pk = 1 AND s LIKE 'x%';
-- rows: 30 | 30

-- case: a statement's own size
SELECT ${'(' * 200}1${')' * 200};
-- rows: 1
SELECT ${'(' * 1001}1${')' * 1001};
-- error: 54000 1000
SELECT 1 WHERE '${'x' * 16777000}' = '';
-- rows:
SELECT 1 WHERE '${'x' * 16777216}' = '';
-- error: 54000 16777216

-- case: twenty regions
-- needs: simulation
CREATE TABLE a (id INT PRIMARY KEY) WITH (regions = 'a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t');
CREATE TABLE b (id INT PRIMARY KEY) WITH (regions = 'a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u');
-- error: 54000 20 regions

-- case: a table and its indexes under one quota
-- properties: combinedQuota=true;tableQuota=100
CREATE TABLE t (id INT PRIMARY KEY, g INT) WITH (read_capacity = 60, write_capacity = 60);
CREATE INDEX i ON t (g) WITH (read_capacity = 41, write_capacity = 40);
-- error: 54000 100
CREATE INDEX i ON t (g) WITH (read_capacity = 40, write_capacity = 41);
-- error: 54000 100
CREATE INDEX i ON t (g) WITH (read_capacity = 40, write_capacity = 40);

-- case: lists on both key columns multiply, up to a limit
CREATE TABLE t (a INT, b INT, PRIMARY KEY (a, b));
INSERT INTO t VALUES (1, 2);
SELECT * FROM t WHERE a IN (SELECT * FROM generate_series(1, 1001)) AND b IN (SELECT * FROM generate_series(1, 1000));
-- error: 54000 1000000 pairs
SELECT * FROM t WHERE a IN (SELECT * FROM generate_series(1, 1001)) AND b BETWEEN 1 AND 1000;
-- rows: 1 | 2
