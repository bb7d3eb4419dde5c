-- case: set-up is exempt from the scan guard and the transaction limits, until it ends
-- needs: bulk writes
-- properties: scanPolicy=strict;maxTransactionItems=2;maxReadUnits=1
CREATE TABLE t (id INT PRIMARY KEY, n INT);
SET setup = true;
BEGIN;
INSERT INTO t VALUES (1, 0), (2, 0), (3, 0);
UPDATE t SET n = 1;
-- count: 3
-- warning: none
COMMIT;
SET timeZone = 'UTC';
SELECT SUM(n) FROM t;
-- rows: 3
SHOW scanPolicy;
-- rows: strict
RESET setup;
SELECT SUM(n) FROM t;
-- error: 54P01
SET maxReadUnits = none;
INSERT INTO t VALUES (4, 0), (5, 0), (6, 0);
-- error: 54000

-- case: only the embedded store lifts the scan guard for set-up
-- properties: scanPolicy=strict;setup=true
CREATE TABLE t (id INT PRIMARY KEY);
SELECT COUNT(*) FROM t;
-- [simulation] rows: 0
-- [no simulation] error: 54P01

-- case: set-up reads what it has just written
-- needs: bulk writes
-- properties: consistency=eventual;setup=true
CREATE TABLE t (id INT PRIMARY KEY);
INSERT INTO t VALUES (1);
SELECT id FROM t WHERE id = 1;
-- rows: 1
-- cost: read_units = 1
