-- setup: sales
CREATE TABLE sale (id INT PRIMARY KEY, shop VARCHAR, item VARCHAR, qty INT);
INSERT INTO sale VALUES (1, 'east', 'nut', 1), (2, 'east', 'bolt', 2), (3, 'west', 'nut', 4), (4, 'west', 'bolt', 2), (5, NULL, 'nut', 2);

-- case: DISTINCT ON keeps the first row of each group
-- use: sales
SELECT DISTINCT ON (shop) shop, id FROM sale ORDER BY shop NULLS FIRST, qty DESC;
-- rows: NULL | 5; east | 2; west | 3
SELECT DISTINCT ON (1) item AS i, id FROM sale ORDER BY i DESC, id DESC;
-- rows: nut | 5; bolt | 4
SELECT DISTINCT ON (i) item AS i, id FROM sale ORDER BY i, id LIMIT 1 OFFSET 1;
-- rows: nut | 1
SELECT DISTINCT ON (qty % 2, item) id FROM sale ORDER BY qty % 2, item, id;
-- rows: 2; 3; 1
SELECT DISTINCT ON (qty % 3, item) id FROM sale ORDER BY qty % 3, item, id;
-- rows: 1; 2; 5
SELECT count(*) FROM (SELECT DISTINCT ON (item) * FROM sale) s;
-- rows: 2
SELECT DISTINCT ON (count(*)) count(*), shop FROM sale GROUP BY shop ORDER BY count(*), shop;
-- rows: 1 | NULL; 2 | east
SELECT DISTINCT ON (r) rank() OVER (ORDER BY qty) AS r, id FROM sale ORDER BY r, id;
-- rows: 1 | 1; 2 | 2; 5 | 3
SELECT id FROM (SELECT DISTINCT ON (item) * FROM sale ORDER BY item, id) s WHERE qty > 1;
-- rows: 2
SELECT id, (SELECT DISTINCT ON (item) b.id FROM sale b WHERE b.item = a.item ORDER BY item, id DESC) FROM sale a ORDER BY 1;
-- rows: 1 | 5; 2 | 4; 3 | 5; 4 | 4; 5 | 5
SELECT DISTINCT ON (qty / ?) id FROM sale WHERE id > ? ORDER BY qty / ?, id;
-- params: 2 | 1 | 2
-- rows: 2; 3
SELECT DISTINCT ON (qty) item FROM sale GROUP BY item;
-- error: 42803
CREATE VIEW firsts AS SELECT DISTINCT ON (item) item, id FROM sale ORDER BY item, id;
SELECT * FROM firsts ORDER BY id;
-- rows: nut | 1; bolt | 2
DELETE FROM sale WHERE id NOT IN (SELECT DISTINCT ON (item) id FROM sale ORDER BY item, qty DESC, id);
SELECT id FROM sale ORDER BY id;
-- rows: 2; 3

-- case: LIMIT and OFFSET take expressions
-- use: sales
SELECT id FROM sale ORDER BY id LIMIT (1);
-- rows: 1
SELECT id FROM sale ORDER BY id LIMIT 0 + 1, 1 + 1;
-- rows: 2; 3
SELECT id FROM sale ORDER BY id LIMIT 1 + 1 OFFSET 2 * 1;
-- rows: 3; 4
SELECT id FROM sale ORDER BY id LIMIT 2 + 1 OFFSET 1 * 1;
-- rows: 2; 3; 4
SELECT id FROM sale ORDER BY id LIMIT NULL OFFSET '3';
-- rows: 4; 5
SELECT id FROM sale ORDER BY id OFFSET (1 + 1) ROWS FETCH NEXT (3 - 1) ROWS ONLY;
-- rows: 3; 4
SELECT id FROM sale ORDER BY id LIMIT ? + 1 OFFSET (? - 1) * ?;
-- params: 1 | 2 | 2
-- rows: 3; 4
SELECT id FROM sale ORDER BY id DESC LIMIT (SELECT count(*) / 2 FROM sale);
-- rows: 5; 4
SELECT DISTINCT qty FROM sale ORDER BY qty DESC LIMIT least(2, 7);
-- rows: 4; 2
SELECT id FROM sale UNION SELECT 9 ORDER BY 1 DESC LIMIT 1 + 1;
-- rows: 9; 5
SELECT count(*) FROM (SELECT * FROM sale LIMIT 1 + 2) s;
-- rows: 3
SELECT id FROM (SELECT * FROM sale ORDER BY id LIMIT 1 + 2) s WHERE qty = 2;
-- rows: 2
SELECT a.id, b.id FROM sale a, LATERAL (SELECT id FROM sale ORDER BY id LIMIT a.qty - 1) b WHERE a.id < 4 ORDER BY 1, 2;
-- rows: 2 | 1; 3 | 1; 3 | 2; 3 | 3
SELECT id, (SELECT id FROM sale ORDER BY id LIMIT 1 OFFSET a.qty) FROM sale a ORDER BY 1;
-- rows: 1 | 2; 2 | 3; 3 | 5; 4 | 3; 5 | 3
SELECT id FROM sale a WHERE EXISTS (SELECT 1 FROM sale OFFSET a.qty + 1) ORDER BY id;
-- rows: 1; 2; 4; 5
SELECT id FROM sale ORDER BY id LIMIT 1 + 1 FOR UPDATE;
-- rows: 1; 2
SELECT id FROM sale LIMIT qty;
-- error: 42703
SELECT id FROM sale LIMIT 1 - 2;
-- error: 22023
SELECT id FROM sale LIMIT count(*);
-- error: 42803
SELECT id FROM sale LIMIT floor(random() * 3);
-- error: HYC00 random LIMIT parameter

-- case: a computed limit reads no more than a written one
CREATE TABLE event (device INT, seq INT, PRIMARY KEY (device, seq));
INSERT INTO event SELECT 1, n FROM generate_series(1, 20) n;
SELECT seq FROM event WHERE device = 1 ORDER BY seq LIMIT ? + 1;
-- params: 1
-- rows: 1; 2
-- cost: access = QUERY, items_read = 2
-- autocommit: off
SELECT seq FROM event WHERE device = 1 AND seq = 1 FOR UPDATE;
-- rows: 1
-- connection: other
-- autocommit: off
SELECT seq FROM event WHERE device = 1 ORDER BY seq LIMIT 1 + 1 FOR UPDATE SKIP LOCKED;
-- rows: 2; 3

-- case: FETCH WITH TIES and PERCENT
-- use: sales
SELECT qty FROM sale ORDER BY qty FETCH FIRST ROW WITH TIES;
-- rows: 1
SELECT qty FROM sale ORDER BY qty FETCH FIRST 2 ROWS WITH TIES;
-- rows: 1; 2; 2; 2
SELECT qty FROM sale ORDER BY qty FETCH FIRST 5 ROWS WITH TIES;
-- rows: 1; 2; 2; 2; 4
SELECT qty FROM sale ORDER BY qty OFFSET 2 FETCH FIRST 1 ROW WITH TIES;
-- rows: 2; 2
SELECT qty FROM sale ORDER BY qty FETCH FIRST 1 ROW WITH TIES OFFSET 2;
-- rows: 2; 2
SELECT qty FROM sale ORDER BY qty OFFSET 2 FETCH FIRST 0 ROWS WITH TIES;
-- rows:
SELECT DISTINCT qty FROM sale ORDER BY qty FETCH FIRST 2 ROWS WITH TIES;
-- rows: 1; 2
SELECT qty FROM sale ORDER BY qty DESC FETCH FIRST ? ROWS WITH TIES;
-- params: 2
-- rows: 4; 2; 2; 2
SELECT qty FROM sale FETCH FIRST 2 ROWS WITH TIES;
-- error: 42601
SELECT id FROM sale ORDER BY id FETCH FIRST 50 PERCENT ROWS ONLY;
-- rows: 1; 2; 3
SELECT id FROM sale ORDER BY id FETCH FIRST 20 PERCENT ROWS ONLY;
-- rows: 1
SELECT id FROM sale ORDER BY id OFFSET 1 ROW FETCH FIRST ? PERCENT ROWS ONLY;
-- params: 20.5
-- rows: 2; 3
SELECT qty FROM sale ORDER BY qty FETCH FIRST 40 PERCENT ROWS WITH TIES;
-- rows: 1; 2; 2; 2
SELECT id FROM sale FETCH FIRST 101 PERCENT ROWS ONLY;
-- error: 22023
SELECT id FROM sale ORDER BY qty FETCH FIRST ROW WITH TIES FOR UPDATE SKIP LOCKED;
-- error: HYC00 'SKIP LOCKED' LIMIT
