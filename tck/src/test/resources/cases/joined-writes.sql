-- setup: tables
CREATE TABLE stock (id INT PRIMARY KEY, qty INT);
CREATE TABLE delivery (id INT PRIMARY KEY, extra INT);
INSERT INTO stock VALUES (1, 10), (2, 20), (3, 30);
INSERT INTO delivery VALUES (1, 1), (2, 2), (4, 4);

-- case: RETURNING sees the row that the target was joined to
-- use: tables
UPDATE stock s SET qty = qty + extra FROM delivery d WHERE d.id = s.id RETURNING *;
-- unordered: 1 | 11 | 1 | 1; 2 | 22 | 2 | 2
-- columns: id | qty | id | extra
UPDATE /*+ NON_ATOMIC */ stock s SET qty = 0 FROM delivery d WHERE d.id = s.id RETURNING d.*, qty - extra;
-- unordered: 1 | 1 | -1; 2 | 2 | -2
DELETE FROM stock USING delivery WHERE stock.id = delivery.id RETURNING id;
-- error: 42702 id
-- autocommit: off
DELETE FROM stock USING delivery WHERE stock.id = delivery.id RETURNING stock.id, extra;
-- unordered: 1 | 1; 2 | 2

-- case: RETURNING leaves the rows that are still to be joined as they were
-- use: tables
UPDATE stock s SET qty = qty + n FROM (VALUES (1), (1)) v(n) WHERE s.id = 1 AND qty = 10 * n RETURNING qty, n;
-- rows: 11 | 1

-- case: RETURNING and ON CONFLICT see the statement's WITH
-- use: tables
WITH delivery AS (SELECT 7 AS extra) DELETE FROM stock WHERE id = 1 RETURNING (SELECT MAX(extra) FROM delivery);
-- rows: 7
WITH delivery AS (SELECT 7 AS extra) INSERT INTO stock VALUES (2, DEFAULT)
ON CONFLICT (id) DO UPDATE SET qty = (SELECT MAX(extra) FROM delivery) RETURNING qty, (SELECT COUNT(*) FROM delivery);
-- rows: 7 | 1
WITH stock AS (SELECT 8 AS id) INSERT INTO stock VALUES ((SELECT id FROM stock), 0) RETURNING id, qty;
-- rows: 8 | 0

-- case: the RETURNING of a MERGE sees the source, and then the target
-- use: tables
MERGE INTO stock s USING delivery d ON s.id = d.id
WHEN MATCHED AND d.id = 1 THEN DELETE
WHEN MATCHED THEN UPDATE SET qty = qty + extra
WHEN NOT MATCHED THEN INSERT VALUES (d.id, -extra) RETURNING *;
-- unordered: 1 | 1 | 1 | 10; 2 | 2 | 2 | 22; 4 | 4 | 4 | -4

-- case: WHEN NOT MATCHED sees only the source
-- use: tables
MERGE INTO stock s USING delivery d ON s.id = d.id
WHEN NOT MATCHED AND id > 3 THEN INSERT (id, qty) VALUES (id, (SELECT id + extra)) RETURNING s.*;
-- rows: 4 | 8
MERGE INTO stock s USING delivery d ON s.id = d.id WHEN NOT MATCHED THEN INSERT VALUES (id, qty);
-- error: 42703 qty

-- case: INSERT takes a query in brackets
-- use: tables
INSERT INTO stock (SELECT id + 10, qty FROM stock WHERE id = 1);
-- count: 1
INSERT INTO stock ((SELECT 20, 0) UNION ALL (SELECT 21, 0));
-- count: 2
INSERT INTO stock (WITH w AS (SELECT 30 AS id) SELECT id, 0 FROM w);
-- count: 1
INSERT INTO stock (VALUES (40, 0));
-- count: 1
UPDATE stock SET (id, qty) = (ROW(40, 5)) WHERE id = 40 RETURNING qty;
-- rows: 5
