-- case: Unicode escapes have four digits, or a plus and six
SELECT U&'x\+000041y', ascii(U&'\+01F600'), ascii(U&'\D83D\DE00'), U&'a\\b', U&'!0041!!\' UESCAPE '!', 1 AS U&"\+000061";
-- rows: xAy | 128512 | 128512 | a\b | A!\ | 1
SELECT a FROM (SELECT 1 AS U&"\+000061") t;
-- rows: 1
SELECT U&'\+110000';
-- error: 42601 10FFFF
SELECT U&'\D83D';
-- error: 42601 surrogate
SELECT U&'\00g1';
-- error: 42601 hexadecimal

-- case: a backslash escape is a character, or a byte of UTF-8
SELECT E'\101\x42\u0043\U00000044\q''\'$1', E'\303\251' = U&'\00e9', E'\xc3\xa9' = U&'\00e9', ascii(E'\n'), E'\\n';
-- rows: ABCDq''$1 | true | true | 10 | \n
SELECT E'\U00110000';
-- error: 42601 10FFFF
SELECT E'\UFFFFFFFF';
-- error: 42601 10FFFF
SELECT E'\xff';
-- error: 42601 UTF-8
SELECT E'\u12';
-- error: 42601 four

-- case: text for bytes may be hexadecimal, and for BYTEA octal
SELECT '\x4142'::bytea, CAST('a\000\\' AS BYTEA), bytea '\x 41 42', CAST('a\000' AS VARBINARY), encode('\x41', 'hex');
-- rows: '4142' | '61005c' | '4142' | '615c303030' | '41'
CREATE TABLE t (k VARBINARY PRIMARY KEY, b BYTEA);
INSERT INTO t VALUES ('\x00ff', '\x01');
SELECT b || '\x02' FROM t WHERE k = '\x00FF';
-- rows: '0102'
SELECT '\x414'::bytea;
-- error: 22018 hexadecimal
SELECT 'a\9'::bytea;
-- error: 22018 octal

-- case: to a function, text stays text
SELECT octet_length('\x41'), convert_to('\x41', 'UTF8'), md5('\x41') = md5(X'5c783431');
-- rows: 4 | '5c783431' | true

-- case: a name of any length may start with any letter, or an underscore
SELECT 1 AS __activity_data, 2 AS ßeventeen_chars;
-- rows: 1 | 2
