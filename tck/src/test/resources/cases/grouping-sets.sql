-- setup: sale
CREATE TABLE sale (id INT PRIMARY KEY, shop VARCHAR(9), item VARCHAR(9), qty INT);
INSERT INTO sale VALUES (1, 'east', 'nut', 1), (2, 'east', 'bolt', 2), (3, 'west', 'nut', 4);

-- case: a set that occurs twice gives its rows twice, unless GROUP BY is DISTINCT
-- use: sale
SELECT shop, item, SUM(qty) FROM sale WHERE id = 3 GROUP BY ROLLUP ((shop, item), shop);
-- unordered: west | nut | 4; west | nut | 4; NULL | NULL | 4
SELECT shop FROM sale WHERE id = 3 GROUP BY CUBE (shop, 1);
-- unordered: west; west; west; NULL
SELECT shop FROM sale WHERE id = 3 GROUP BY DISTINCT CUBE (shop, shop);
-- unordered: west; NULL
SELECT shop, item, GROUPING(item), GROUPING(item, shop) FROM sale WHERE id = 3 GROUP BY shop, ROLLUP (shop, item);
-- unordered: west | nut | 0 | 0; west | NULL | 1 | 2; west | NULL | 1 | 2
SELECT 7 FROM sale WHERE id = 9 GROUP BY GROUPING SETS ((), ());
-- rows: 7; 7

-- case: grouping sets nest, with labels and ordinals at any depth
-- use: sale
SELECT SUM(qty) FROM sale GROUP BY GROUPING SETS (GROUPING SETS ((), (shop, item)));
-- unordered: 1; 2; 4; 7
SELECT shop AS s, SUM(qty) FROM sale GROUP BY GROUPING SETS (ROLLUP (s), CUBE (1)) HAVING SUM(qty) > 3;
-- unordered: west | 4; NULL | 7; west | 4; NULL | 7

-- case: a primary key brings its table's columns only if every set has it
-- use: sale
SELECT item, shop FROM sale WHERE id = 3 GROUP BY GROUPING SETS ((id, shop), (id));
-- unordered: nut | west; nut | NULL
SELECT item FROM sale GROUP BY ROLLUP (id);
-- error: 42803 item

-- case: an aggregate of none but outer columns belongs to the outer query
-- use: sale
SELECT (SELECT COUNT(*) FILTER (WHERE s.qty > 1) FROM (VALUES (1)) v) FROM sale s;
-- rows: 2
SELECT shop, (SELECT MAX((SELECT i.qty FROM sale i WHERE i.id = s.id))) FROM sale s GROUP BY shop;
-- unordered: east | 2; west | 4
SELECT (SELECT COUNT(*) FILTER (WHERE s.qty > 1 AND current_date IS NOT NULL)) FROM sale s;
-- rows: 2
SELECT (SELECT MAX((SELECT s.qty + v.n)) FROM (VALUES (10)) v(n)) FROM sale s;
-- unordered: 11; 12; 14

-- case: an unknown aggregate is called unknown
-- use: sale
SELECT first(qty) FROM sale GROUP BY shop;
-- error: 42883 first
SELECT product(qty ORDER BY id) FROM sale GROUP BY shop;
-- error: 42883 product
SELECT product(qty) FILTER (WHERE id > 1) FROM sale GROUP BY shop;
-- error: 42883 product

-- case: a key may be a subquery with a WITH
-- use: sale
SELECT id FROM sale s ORDER BY (WITH w AS (SELECT 9 - s.qty AS r) SELECT r FROM w);
-- rows: 3; 2; 1
SELECT COUNT(*) FROM sale s GROUP BY (WITH w AS (SELECT s.shop AS r) SELECT r FROM w);
-- unordered: 1; 2

-- case: the label of random() is the value that was selected
SELECT MIN(r) > 0.5, COUNT(*) < 200 FROM (SELECT random() AS r FROM generate_series(1, 200) g(i) GROUP BY i HAVING r > 0.5) t;
-- rows: true | true
SELECT MIN(r) > 0.5, COUNT(*) < 200 FROM (SELECT random() AS r FROM generate_series(1, 200) g(i) QUALIFY r > 0.5) t;
-- rows: true | true
SELECT MIN(r) > 0.5 FROM (SELECT random() AS r FROM generate_series(1, 200) g(i) GROUP BY r HAVING r > 0.5) t;
-- rows: true
SELECT MIN(r) > 0.5 FROM (SELECT random() AS r FROM generate_series(1, 400) g(i) ORDER BY -r LIMIT 20) t;
-- rows: true

-- case: a key may repeat a selected subquery
-- use: sale
SELECT (SELECT s.qty % 2), COUNT(*) FROM sale s GROUP BY (SELECT s.qty % 2);
-- unordered: 0 | 2; 1 | 1
SELECT DISTINCT (SELECT s.qty % 2) FROM sale s ORDER BY (SELECT s.qty % 2) DESC;
-- rows: 1; 0
