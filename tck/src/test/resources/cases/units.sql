-- setup: jobs
CREATE TABLE job (id INT PRIMARY KEY, s VARCHAR, week VARCHAR, month INT, d DATE, due TIMESTAMP);
INSERT INTO job VALUES (1, 'year', 'month', 3, '2024-05-17', '2024-05-17 08:09:10');

-- case: a text column that is named like a unit holds the unit
-- use: jobs
SELECT date_part(s, due), date_trunc(week, due), dateadd(s, 1, due), datediff(s, DATE '2020-01-01', due) FROM job;
-- rows: 2024 | 2024-05-01 00:00:00 | 2025-05-17 08:09:10 | 4
SELECT date_part(m, due), (SELECT date_part(m, due)) FROM (SELECT s AS m, due FROM job) j;
-- rows: 2024 | 2024

-- case: a column that cannot hold a unit leaves the word a unit
-- use: jobs
SELECT dateadd(d, 1, d), date_part(month, due), date_part(h, due) FROM job;
-- rows: 2024-05-18 | 5 | 8
SELECT date_part(month, max(due)) FROM job;
-- rows: 5
SELECT date_part(month, due), dateadd(d, 1, d) FROM (SELECT * FROM job) j;
-- rows: 5 | 2024-05-18

-- case: a unit's full name is a keyword to dateadd and datediff
-- use: jobs
SELECT dateadd(week, 1, d), dateadd(job.week, 1, d) FROM job;
-- rows: 2024-05-24 | 2024-06-17 00:00:00

-- case: a check follows the column that holds its unit to a new name
CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR, due TIMESTAMP, CHECK (date_part(s, due) > 2000));
ALTER TABLE t RENAME COLUMN s TO unit;
INSERT INTO t VALUES (1, 'year', '2024-01-01');
INSERT INTO t VALUES (2, 'day', '2024-01-01');
-- error: 23514
