-- case: casts to array types, and the text of an array
SELECT '{1, 2,NULL}'::int[], CAST('{a b,"c,\"d", "NULL" ,e\ }' AS TEXT ARRAY), '{}'::int[], ARRAY[]::text[];
-- rows: [1,2,null] | ["a b","c,\"d","NULL","e "] | [] | []
SELECT ('{1,2}'::int[])[2] + 1, (ARRAY['1', '2']::int[])[1] + 1, (ARRAY[1.6]::int[])[1], ('{2024-01-31}'::date[])[1] + 1;
-- rows: 3 | 2 | 2 | 2024-02-01
SELECT '{{1,2},{3,4}}'::int[][], cardinality(ARRAY[ARRAY[1], ARRAY[2]]::text[]);
-- rows: [[1,2],[3,4]] | 2
SELECT unnest(ARRAY['"a"', '{"b": 1}']::jsonb[]);
-- rows: "a"; {"b":1}
SELECT * FROM unnest(?::uuid[]);
-- params: '{00000000-0000-0000-0000-000000000001}'
-- rows: 00000000-0000-0000-0000-000000000001
SELECT '{1,x}'::int[];
-- error: 22018
SELECT '{1,2'::int[];
-- error: 22018
SELECT '{1,,2}'::int[];
-- error: 22018
SELECT '{{1},{2,3}}'::int[][];
-- error: 22018
SELECT ('{{1},{2}}'::int[])[2][1], ARRAY[[1, 2], [3, 4]], cardinality(ARRAY[[[1], [2]]]);
-- rows: 2 | [[1,2],[3,4]] | 2
SELECT 1 WHERE 2 = ANY ('{{1},{2}}'::int[]);
-- rows: 1
SELECT ?::int[];
-- params: '{{1},{2}}'
-- error: 22018 INT[][]
SELECT '[2:3]={1,2}'::int[];
-- error: HYC00 bounds
SELECT '{1}'::int[3];
-- error: HYC00 size INT[]

-- case: text is read as the array that it meets
CREATE TABLE t (id INT PRIMARY KEY, code VARCHAR, info JSONB);
INSERT INTO t VALUES (1, '1', '{"n": 1}'), (2, '02', '{"n": 2}'), (3, 'c', NULL);
SELECT id FROM t WHERE id = ANY ('{1,3}') ORDER BY id;
-- rows: 1; 3
SELECT id FROM t WHERE id = ANY ('{2}') ORDER BY id;
-- rows: 2
SELECT id FROM t WHERE code = ANY ('{1,2,c}') ORDER BY id;
-- rows: 1; 3
SELECT id FROM t WHERE id <> ALL (?::int[]) ORDER BY id;
-- params: '{1,2}'
-- rows: 3
SELECT id FROM t WHERE info.n = ANY ('{2,5}');
-- rows: 2
SELECT ARRAY[1, 2] = '{1,2}', ARRAY['1'] = '{1}', ARRAY[1] || '{2,3}', array_cat(ARRAY['a'], '{1}'), coalesce(NULL::int[], '{7}');
-- rows: true | true | [1,2,3] | ["a","1"] | [7]
SELECT array_remove('{1,2}', 1), array_remove(ARRAY[1, 2], '2'), array_append('{1}', 2);
-- rows: [2] | [1] | [1,2]

-- case: slices
SELECT a[2:3], a[:2], a[3:], a[:], a[0:9], a[3:2], a[NULL:2], (a[2:3])[1] FROM (SELECT ARRAY[1, 2, 3, 4] AS a) s;
-- rows: [2,3] | [1,2] | [3,4] | [1,2,3,4] | [1,2,3,4] | [] | NULL | 2
SELECT a[lo:hi] FROM (SELECT ARRAY[1, 2, 3, 4] AS a, 2 AS lo, 3 AS hi) s;
-- rows: [2,3]
SELECT a[1:2][2:2], a[2][1:1], a[1:2][5:6], a[2][1] FROM (SELECT ARRAY[ARRAY[1, 2], ARRAY[3, 4]] AS a) s;
-- rows: [[2],[4]] | [[1],[3]] | [] | 3
SELECT (ARRAY['a', 'b', 'c'])[?:?];
-- params: 2 | 3
-- rows: ["b","c"]
SELECT ('[1, 2]'::jsonb)[1:2];
-- error: 42804

-- case: positions and bounds
SELECT array_position(ARRAY['a', 'b', 'a'], 'a'), array_position(ARRAY['a', 'b', 'a'], 'a', 2), array_position(ARRAY[1, NULL], NULL), array_position(ARRAY[1], 2);
-- rows: 1 | 3 | 2 | NULL
SELECT array_positions(ARRAY[1, 2, 1], 1), array_positions(ARRAY[1], 2), array_positions(NULL::int[], 1), array_replace(ARRAY[1, NULL, 1], 1, 5), array_replace(ARRAY[1, NULL], NULL, 0);
-- rows: [1,3] | [] | NULL | [5,null,5] | [1,0]
SELECT array_lower(ARRAY[7], 1), array_upper(ARRAY[7, 8], 1), array_upper(ARRAY[7], 2), array_ndims(ARRAY[ARRAY[1]]), array_dims(ARRAY[ARRAY[1, 2]]), trim_array(ARRAY[1, 2, 3], 2);
-- rows: 1 | 2 | NULL | 2 | [1:1][1:2] | [1]
SELECT n FROM generate_series(1, 3) n ORDER BY array_position(?, n);
-- params: '{3,1,2}'
-- rows: 3; 1; 2
SELECT trim_array(ARRAY[1], 2);
-- error: 22023

-- case: containment and overlap
SELECT ARRAY[1, 2] @> ARRAY[2, 2], ARRAY[1, 2] <@ '{1,3}', ARRAY[1, 2] && '{2,3}', ARRAY[1] @> '{}', ARRAY[1, NULL] @> ARRAY[NULL::int], ARRAY['1'] && '{1}', NULL::int[] && ARRAY[1];
-- rows: true | false | true | true | false | true | NULL
