-- setup: rows
CREATE TABLE t (id INT PRIMARY KEY, g VARCHAR, k INT, n INT, d DATE, tm TIME);
INSERT INTO t VALUES (1, 'a', 1, 10, '2024-01-30', '00:10:00'), (2, 'a', 2, NULL, '2024-01-31', '00:50:00'), (3, 'a', 2, 30, '2024-02-02', '12:00:00'), (4, 'a', 5, 30, '2024-02-29', '23:30:00'), (5, 'b', NULL, 50, NULL, NULL), (6, 'b', 7, NULL, '2024-03-01', '23:50:00');

-- case: ranks
-- use: rows
SELECT row_number() OVER (ORDER BY id DESC), rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w FROM t WINDOW w AS (PARTITION BY g ORDER BY k NULLS FIRST) ORDER BY id;
-- rows:
-- | 6 | 1 | 1 | 0.0 | 0.25
-- | 5 | 2 | 2 | 0.3333333333333333 | 0.75
-- | 4 | 2 | 2 | 0.3333333333333333 | 0.75
-- | 3 | 4 | 3 | 1.0 | 1.0
-- | 2 | 1 | 1 | 0.0 | 0.5
-- | 1 | 2 | 2 | 1.0 | 1.0
SELECT ntile(4) OVER (ORDER BY id), ntile(9) OVER (ORDER BY id), rank() OVER (), percent_rank() OVER (PARTITION BY id ORDER BY id) FROM t ORDER BY id;
-- rows:
-- | 1 | 1 | 1 | 0.0
-- | 1 | 2 | 1 | 0.0
-- | 2 | 3 | 1 | 0.0
-- | 2 | 4 | 1 | 0.0
-- | 3 | 5 | 1 | 0.0
-- | 4 | 6 | 1 | 0.0

-- case: neighbours
-- use: rows
SELECT lag(n) OVER w, lead(n, 2, -1) OVER w, lag(n, -1) OVER w, lag(n, 0) OVER w, lead(n, k, id) OVER w FROM t WINDOW w AS (ORDER BY id) ORDER BY id;
-- rows:
-- | NULL | 30 | NULL | 10 | NULL
-- | 10 | 30 | 30 | NULL | 30
-- | NULL | 50 | 30 | 30 | 50
-- | 30 | NULL | 50 | 30 | 4
-- | 30 | -1 | NULL | 50 | NULL
-- | 50 | -1 | NULL | NULL | 6
SELECT lag(n) IGNORE NULLS OVER w, lead(n, 2, 0) IGNORE NULLS OVER w, last_value(n) IGNORE NULLS OVER w FROM t WINDOW w AS (ORDER BY id) ORDER BY id;
-- rows: NULL | 30 | 10; 10 | 30 | 10; 10 | 50 | 30; 30 | 0 | 30; 30 | 0 | 50; 50 | 0 | 50

-- case: values of a frame
-- use: rows
SELECT first_value(n) OVER w, last_value(n) OVER w, nth_value(n, 3) OVER w FROM t WINDOW w AS (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) ORDER BY id;
-- rows:
-- | 10 | NULL | NULL
-- | 10 | 30 | 30
-- | NULL | 30 | 30
-- | 30 | 50 | 50
-- | 30 | NULL | NULL
-- | 50 | NULL | NULL
SELECT last_value(k) OVER (ORDER BY k NULLS LAST), nth_value(id, 2) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW) FROM t ORDER BY id;
-- rows: 1 | NULL; 2 | 3; 2 | 4; 5 | 5; NULL | 6; 7 | NULL

-- case: the default frame ends at the last peer
-- use: rows
SELECT sum(id) OVER (ORDER BY k NULLS FIRST), count(*) OVER (), avg(id) OVER (PARTITION BY g), sum(id) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) FROM t ORDER BY id;
-- rows:
-- | 6 | 6 | 2.5 | 1
-- | 11 | 6 | 2.5 | 3
-- | 11 | 6 | 2.5 | 6
-- | 15 | 6 | 2.5 | 10
-- | 5 | 6 | 5.5 | 15
-- | 21 | 6 | 5.5 | 21
SELECT g, sum(sum(id)) OVER (ORDER BY g), rank() OVER (ORDER BY count(*)) FROM t GROUP BY g ORDER BY g;
-- rows: a | 10 | 2; b | 21 | 1

-- case: ROWS frames
-- use: rows
SELECT sum(n) OVER (ORDER BY id ROWS 1 PRECEDING), min(n) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING), count(*) OVER (ORDER BY id ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING) FROM t ORDER BY id;
-- rows: 10 | 10 | 0; 10 | 30 | 0; 30 | 30 | 1; 60 | 30 | 2; 80 | 50 | 2; 50 | NULL | 2
SELECT count(*) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 2 PRECEDING), max(id) OVER (ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 1000000000000 FOLLOWING), string_agg(g, '') OVER (ORDER BY id ROWS 2 PRECEDING) FROM t ORDER BY id;
-- rows: 0 | 6 | a; 0 | 6 | aa; 0 | 6 | aaa; 0 | 6 | aaa; 0 | NULL | aab; 0 | NULL | abb

-- case: RANGE frames
-- use: rows
SELECT sum(id) OVER (ORDER BY k NULLS FIRST RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING), sum(id) OVER (ORDER BY k DESC NULLS LAST RANGE 3 PRECEDING), sum(id) OVER (ORDER BY k NULLS LAST RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) FROM t ORDER BY id;
-- rows: 6 | 6 | 20; 6 | 9 | 15; 6 | 9 | 15; 10 | 10 | 11; 5 | 5 | 5; 6 | 6 | 5
SELECT sum(id) OVER (ORDER BY d RANGE INTERVAL '2' DAY PRECEDING), sum(id) OVER (ORDER BY d RANGE BETWEEN CURRENT ROW AND INTERVAL '1' MONTH FOLLOWING), sum(id) OVER (ORDER BY tm RANGE BETWEEN INTERVAL '1' HOUR PRECEDING AND INTERVAL '1' HOUR FOLLOWING) FROM t ORDER BY id;
-- rows: 1 | 10 | 3; 3 | 9 | 3; 5 | 13 | 3; 4 | 10 | 10; 5 | 5 | 5; 10 | 6 | 10
SELECT count(*) OVER (ORDER BY d RANGE '2 days' PRECEDING) FROM t ORDER BY id;
-- rows: 1; 2; 2; 1; 1; 2

-- case: EXCLUDE, FILTER and DISTINCT
-- use: rows
SELECT sum(id) OVER (ORDER BY k NULLS FIRST RANGE UNBOUNDED PRECEDING EXCLUDE CURRENT ROW), sum(id) OVER (ORDER BY k NULLS FIRST RANGE UNBOUNDED PRECEDING EXCLUDE GROUP), sum(id) OVER (ORDER BY k NULLS FIRST RANGE UNBOUNDED PRECEDING EXCLUDE TIES) FROM t ORDER BY id;
-- rows: 5 | 5 | 6; 9 | 6 | 8; 8 | 6 | 9; 11 | 11 | 15; NULL | NULL | 5; 15 | 15 | 21
SELECT count(DISTINCT n) OVER (ORDER BY id), sum(DISTINCT n) OVER (ORDER BY id ROWS 1 PRECEDING), sum(id) FILTER (WHERE n > 10) OVER (ORDER BY id ROWS 2 PRECEDING), median(n) OVER (PARTITION BY g) FROM t ORDER BY id;
-- rows:
-- | 1 | 10 | NULL | 30
-- | 1 | 10 | NULL | 30
-- | 2 | 30 | 3 | 30
-- | 2 | 30 | 7 | 30
-- | 3 | 80 | 12 | 50
-- | 3 | 50 | 9 | 50

-- case: a frame or a clause that cannot apply is refused
-- use: rows
SELECT sum(n) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND 1 PRECEDING) FROM t;
-- error: 42601
SELECT sum(n) OVER (ORDER BY id ROWS UNBOUNDED FOLLOWING) FROM t;
-- error: 42601
SELECT sum(n) OVER (ORDER BY id, k RANGE 1 PRECEDING) FROM t;
-- error: 42601
SELECT sum(n) IGNORE NULLS OVER () FROM t;
-- error: 42601
SELECT lag(DISTINCT n) OVER (ORDER BY id) FROM t;
-- error: 42601
SELECT lag(n) FILTER (WHERE n > 1) OVER (ORDER BY id) FROM t;
-- error: 42601
SELECT sum(n) OVER (ORDER BY g RANGE 1 PRECEDING) FROM t;
-- error: 42804
SELECT sum(n) OVER (ORDER BY id ROWS -1 PRECEDING) FROM t;
-- error: 22023
SELECT sum(n) OVER (ORDER BY id ROWS 1.5 PRECEDING) FROM t;
-- error: 22023
SELECT ntile(0) OVER (ORDER BY id) FROM t;
-- error: 22023
SELECT nth_value(n, 0) OVER () FROM t;
-- error: 22023
SELECT upper(g) OVER () FROM t;
-- error: 42883
