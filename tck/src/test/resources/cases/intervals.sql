-- case: a literal's units say what its bare numbers count
SELECT INTERVAL '2 3:04' HOUR TO SECOND, INTERVAL '2 3:04' MINUTE TO SECOND, INTERVAL '2 3' DAY TO HOUR,
  INTERVAL '7' DAY TO MINUTE, INTERVAL '3-4' YEAR TO MONTH, INTERVAL '5:06.5' HOUR TO SECOND;
-- rows: 2 days 03:04:00 | 2 days 00:03:04 | 2 days 03:00:00 | 00:07:00 | 3 years 4 mons | 00:05:06.5
SELECT INTERVAL '-2 3:04' DAY TO MINUTE, INTERVAL '-0-5' YEAR TO MONTH, INTERVAL '2 3:04:05' DAY TO HOUR,
  INTERVAL '3:04.567' MINUTE TO SECOND(1), INTERVAL '1.5' HOUR;
-- rows: -2 days -03:04:00 | -5 mons | 2 days 03:00:00 | 00:03:04.6 | 01:30:00

-- case: fields that do not make an interval are refused
SELECT INTERVAL '2 3' DAY TO SECOND;
-- error: 22018
SELECT INTERVAL '3:75' HOUR TO MINUTE;
-- error: 22018
SELECT INTERVAL '1-12' YEAR TO MONTH;
-- error: 22018

-- case: text is read in PostgreSQL's forms and in ISO's
SELECT INTERVAL '@ 3 days 2 hours ago', INTERVAL 'P1Y2M3DT4H5M6.5S', INTERVAL '-2 days +03:00', INTERVAL '0.6 years', INTERVAL '90';
-- rows: -3 days -02:00:00 | 1 year 2 mons 3 days 04:05:06.5 | -2 days +03:00:00 | 7 mons | 00:01:30

-- case: hours become days only when asked
SELECT i, extract(hour FROM i), extract(day FROM i), justify_hours(i), i = INTERVAL '2 days 2 hours'
  FROM (VALUES INTERVAL '50' HOUR) v(i);
-- rows: 50:00:00 | 50 | 0 | 2 days 02:00:00 | true
SELECT extract(day FROM i), extract(hour FROM i), justify_interval(i), date_trunc('day', i)
  FROM (VALUES INTERVAL '35 days -1 hour') v(i);
-- rows: 35 | -1 | 1 mon 4 days 23:00:00 | 35 days
SELECT TIMESTAMP '2024-01-03 02:00' - TIMESTAMP '2024-01-01 00:00', INTERVAL '1 mon -1 day' * 0.3, justify_days(INTERVAL '65' DAY);
-- rows: 2 days 02:00:00 | 9 days -07:12:00 | 2 mons 5 days
