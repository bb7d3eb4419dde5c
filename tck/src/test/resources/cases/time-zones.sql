-- Berlin skipped 02:00 to 03:00 on 2024-03-31, and had it twice on 2024-10-27. Both were at 01:00 UTC.

-- case: the zone is set, shown and reset
-- properties: timeZone=asia/tokyo
SHOW timeZone;
-- rows: Asia/Tokyo
SET TIME ZONE 'Europe/Berlin'; SHOW TIME ZONE;
-- rows: Europe/Berlin
SET TIME ZONE -8; SHOW timeZone;
-- rows: '-08:00'
SET TIME ZONE INTERVAL '+05:30' HOUR TO MINUTE; SHOW timeZone;
-- rows: '+05:30'
SET timeZone = 'Europe/Atlantis';
-- error: 22023 'not a time zone'
RESET timeZone; SHOW timeZone;
-- rows: Asia/Tokyo

-- case: casts go by the session's clock
SET TIME ZONE 'Europe/Berlin';
SELECT z, z::timestamp, z::date, z::time, 'at ' || z, try_cast(z AS DATE)
  FROM (VALUES TIMESTAMPTZ '2024-06-30 22:15:00Z') v(z);
-- rows: 2024-07-01 00:15:00+02 | 2024-07-01 00:15:00 | 2024-07-01 | 00:15:00 | at 2024-07-01 00:15:00+02 | 2024-07-01
SELECT DATE '2024-01-01'::timestamptz, '2024-03-31 02:30'::timestamptz, '2024-10-27 02:30'::timestamptz,
  '2024-07-01 10:00Z'::timestamp;
-- rows: 2024-01-01 00:00:00+01 | 2024-03-31 03:30:00+02 | 2024-10-27 02:30:00+02 | 2024-07-01 12:00:00

-- case: the clocks agree with each other and with a default
SET TIME ZONE '+14:00';
CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMP DEFAULT CURRENT_TIMESTAMP);
INSERT INTO t (id) VALUES (1);
SELECT at BETWEEN now() - INTERVAL '10' MINUTE AND now() + INTERVAL '10' MINUTE,
  localtimestamp - (now() AT TIME ZONE 'UTC'), current_date + current_time = localtimestamp
  FROM t WHERE id = 1;
-- rows: true | 14:00:00 | true

-- case: sessions in two zones share statements, views and defaults, but not their values
SET TIME ZONE 'Asia/Tokyo';
CREATE TABLE t (id INT PRIMARY KEY, ts TIMESTAMP,
  z TIMESTAMPTZ DEFAULT TIMESTAMP WITH TIME ZONE '2024-01-01 09:00:00');
CREATE VIEW hours AS SELECT id, extract(hour FROM z) AS h FROM t;
INSERT INTO t (id, ts) VALUES (1, TIMESTAMP '2024-01-01 00:00:00Z');
SELECT id FROM t WHERE z = '2024-01-01 09:00:00';
-- rows: 1
-- connection: other
SET TIME ZONE 'UTC';
INSERT INTO t (id, ts) VALUES (2, TIMESTAMP '2024-01-01 00:00:00Z');
SELECT id FROM t WHERE z = '2024-01-01 09:00:00';
-- rows: 2
SELECT id, ts, h FROM t JOIN hours USING (id) ORDER BY id;
-- rows: 1 | 2024-01-01 09:00:00 | 0; 2 | 2024-01-01 00:00:00 | 9

-- case: the two instants of an hour that comes twice stay apart
SET TIME ZONE 'Europe/Berlin';
CREATE TABLE t (k INT, z TIMESTAMPTZ, PRIMARY KEY (k, z));
INSERT INTO t VALUES (1, '2024-10-27 00:30Z'), (1, '2024-10-27 01:30Z');
SELECT z, date_trunc('hour', z), extract(epoch FROM z), extract(timezone_hour FROM z) FROM t WHERE k = 1 ORDER BY z;
-- rows:
-- | 2024-10-27 02:30:00+02 | 2024-10-27 02:00:00+02 | 1729989000 | 2
-- | 2024-10-27 02:30:00+01 | 2024-10-27 02:00:00+01 | 1729992600 | 1
SELECT z FROM t WHERE k = 1 AND z = '2024-10-27 02:30+01';
-- rows: 2024-10-27 02:30:00+01
-- cost: access = GET
SELECT z FROM t WHERE k = 1 AND z IN (TIMESTAMP '2024-10-27 02:30', DATE '2024-10-27');
-- rows: 2024-10-27 02:30:00+02
SELECT max(z) - min(z), datediff(hour, min(z), max(z)), (min(z), max(z)) OVERLAPS (max(z), max(z)) FROM t WHERE k = 1;
-- rows: 01:00:00 | 1 | false
SELECT count(*) OVER (ORDER BY z RANGE INTERVAL '59' MINUTE PRECEDING) FROM t WHERE k = 1;
-- rows: 1; 1

-- case: a timestamp key serves a comparison with an instant
SET TIME ZONE 'Europe/Berlin';
CREATE TABLE t (k INT, ts TIMESTAMP, PRIMARY KEY (k, ts));
INSERT INTO t VALUES (1, '2024-03-31 01:30'), (1, '2024-03-31 02:30'), (1, '2024-03-31 03:00'), (1, '2024-03-31 03:30');
SELECT ts::time FROM t WHERE k = 1 AND ts > ? ORDER BY ts;
-- params: TIMESTAMPTZ '2024-03-31T01:15:00Z'
-- rows: 02:30:00; 03:30:00
-- cost: access = QUERY, items_read = 2
DELETE FROM t WHERE k = 1 AND ts = TIMESTAMPTZ '2024-03-31 01:30Z';
-- count: 2
-- cost: access <> SCAN

-- case: the last moment of 9999 is in the future west of Greenwich too
SET TIME ZONE 'America/New_York';
SELECT TIMESTAMP '9999-12-31 23:59:59' > now(), coalesce(TIMESTAMP '9999-12-31 23:59:59', now()) > now();
-- rows: true | true

-- case: a day is a day of the calendar, and hours are hours
SET TIME ZONE 'Europe/Berlin';
SELECT z + INTERVAL '1' DAY, z + INTERVAL '24' HOUR, dateadd(month, 1, z), date_trunc('day', z, 'Asia/Tokyo')
  FROM (VALUES TIMESTAMPTZ '2024-03-30 12:00') v(z);
-- rows: 2024-03-31 12:00:00+02 | 2024-03-31 13:00:00+02 | 2024-04-30 12:00:00+02 | 2024-03-29 16:00:00+01
SELECT * FROM generate_series(TIMESTAMPTZ '2024-10-27 00:00', TIMESTAMPTZ '2024-10-28 00:00', INTERVAL '1' DAY);
-- rows: 2024-10-27 00:00:00+02; 2024-10-28 00:00:00+01
SELECT make_timestamptz(2024, 7, 1, 12, 0, 0), make_timestamptz(2024, 7, 1, 12, 0, 0, 'UTC');
-- rows: 2024-07-01 12:00:00+02 | 2024-07-01 14:00:00+02

-- case: formats read and write the session's clock, and leave a plain timestamp as it is
SET TIME ZONE 'Europe/Berlin';
SELECT to_char(to_timestamp(1719828000), 'HH24 TZ OF'), to_timestamp('2024-07-01 12', 'YYYY-MM-DD HH24'),
  to_char(TIMESTAMP '2024-03-31 02:30', 'HH24:MI');
-- rows: 12 CEST +02 | 2024-07-01 12:00:00+02 | 02:30

-- case: text in a document or an array is read in the session's zone unless it names one
SET TIME ZONE 'Europe/Berlin';
CREATE TABLE t (id INT PRIMARY KEY, d JSON);
INSERT INTO t VALUES (1, '{"at": "2024-07-01T10:00:00Z"}'), (2, '{"at": "2024-07-01T12:00:00"}'), (3, '{"at": "soon"}');
SELECT id FROM t WHERE d.at = TIMESTAMPTZ '2024-07-01 10:00Z' AND d.at = TIMESTAMP '2024-07-01 12:00';
-- unordered: 1; 2
SELECT extract(epoch FROM d.at), hour(d.at) FROM t WHERE id = 1;
-- rows: 1719828000 | 12
SELECT TIMESTAMP '2024-07-01 12:00' = ANY (ARRAY[z]), array_contains(ARRAY[z], TIMESTAMP '2024-07-01 12:00'),
  array_to_string(ARRAY[z], ',') FROM (VALUES TIMESTAMPTZ '2024-07-01 10:00Z') v(z);
-- rows: true | true | 2024-07-01 12:00:00+02
SELECT json_value(d, '$.at' RETURNING TIMESTAMP) FROM t WHERE id = 1;
-- rows: 2024-07-01 12:00:00

-- case: timestamps and instants meet in joins, subqueries, unions and arrays
SET TIME ZONE 'Europe/Berlin';
CREATE TABLE a (ts TIMESTAMP PRIMARY KEY);
CREATE TABLE b (z TIMESTAMPTZ PRIMARY KEY);
INSERT INTO a VALUES ('2024-07-01 12:00'), ('2024-07-01 10:00');
INSERT INTO b VALUES ('2024-07-01 10:00Z');
SELECT ts FROM a JOIN b ON ts = z WHERE z = '2024-07-01 12:00';
-- rows: 2024-07-01 12:00:00
-- cost: access <> SCAN
SELECT ts FROM a WHERE ts IN (SELECT z FROM b);
-- rows: 2024-07-01 12:00:00
SELECT ts FROM a EXCEPT SELECT z FROM b;
-- rows: 2024-07-01 10:00:00+02
SELECT ts FROM a WHERE ts = ANY (SELECT x FROM unnest(ARRAY[TIMESTAMPTZ '2024-07-01 10:00Z', DATE '2024-01-01']) u(x));
-- rows: 2024-07-01 12:00:00
SELECT count(DISTINCT x) FROM unnest(ARRAY[TIMESTAMPTZ '2024-07-01 10:00Z', TIMESTAMP '2024-07-01 12:00']) u(x);
-- rows: 1
