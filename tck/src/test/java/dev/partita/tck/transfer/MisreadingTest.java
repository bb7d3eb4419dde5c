package dev.partita.tck.transfer;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.jdbc.ExportOptions;
import dev.partita.jdbc.ImportOptions;
import dev.partita.tck.Need;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Files that could be taken for something else: they give the right values, or say why not. */
class MisreadingTest extends TransferTest {
  @Test
  void dataPipelineTagsAreTypes() throws Exception {
    store.assume(Need.ATTRIBUTE_ORDER);
    load(
        json(
            "t.json",
            """
            {'id':{'s':'a'},'n':{'n':'5'},'ok':{'bOOL':true},'b':{'b':'AQ=='},'ss':{'sS':['x']},'ns':{'nS':['1']},\
            'bs':{'bS':['AQ==']},'m':{'m':{'s':{'l':[{'nULL':true},{'nULLValue':true}]}}}}
            """),
        "id");
    assertThat(items("t"))
        .containsExactly(
            "{'id':{'S':'a'},'n':{'N':'5'},'ok':{'BOOL':true},'b':{'B':'AQ=='},'ss':{'SS':['x']},'ns':{'NS':['1']},"
                + "'bs':{'BS':['AQ==']},'m':{'M':{'s':{'L':[{'NULL':true},{'NULL':true}]}}}}");
  }

  @Test
  void aDocumentIsNoKey() throws Exception {
    execute("CREATE TABLE old (id VARCHAR PRIMARY KEY)");
    for (String key : List.of("{'$oid':'a'}", "['a']", "{'$SS':['a']}", "{'L':[]}")) {
      Path rows = json("t.jsonl", "{'id':'a'}\n{'id':" + key + "}");
      assertFails("22018", () -> load(rows, "id"), "t.jsonl:2", "cannot be a key");
      assertFails("22018", () -> loadInto("old", rows), "t.jsonl:2", "cannot be a key");
    }
    assertThat(tables()).containsExactly("old");
    assertThat(load(json("t.jsonl", "{'id':'a'}\n{'id':2}"), "id").warnings())
        .singleElement()
        .asString()
        .contains("Column id", "kept as text");
  }

  @Test
  void odataAnnotationsAreTypes() throws Exception {
    load(
        json(
            "t.json",
            """
            {'odata.metadata':'m','value':[
             {'odata.etag':'e','odata.type':'a.t','odata.id':'i','odata.editLink':'l','PartitionKey':'p','RowKey':'1',
              'Timestamp':'2024-01-02T03:04:05.1234567Z','big@odata.type':'Edm.Int64','big':'9007199254740993',
              'at@odata.type':'Edm.DateTime','at':'2024-03-10T00:00:00Z','b@odata.type':'Edm.Binary','b':'AQI=',
              'g':'00000000-0000-0000-0000-00000000000A','g@odata.type':'Edm.Guid','d@odata.type':'Edm.Double','d':2},
             {'PartitionKey':'p','RowKey':'2','big':'20','big@odata.type':'Edm.Int64','e':'NaN','e@odata.type':'Edm.Double'}]}
            """),
        "PartitionKey",
        "RowKey");
    assertThat(columns("t"))
        .isEqualTo(
            "PartitionKey VARCHAR, RowKey VARCHAR, Timestamp TIMESTAMP WITH TIME ZONE, big BIGINT, at TIMESTAMP WITH TIME ZONE, b VARBINARY, g UUID, d DOUBLE, e VARCHAR, _extra JSON");
    assertThat(query("SELECT MAX(big), MAX(rawtohex(b)), MAX(g), MAX(e) FROM t"))
        .containsExactly("9007199254740993|0102|00000000-0000-0000-0000-00000000000a|NaN");
    assertFails(
        "22018",
        () -> load(json("u.json", "{'id':1,'n':'x','n@odata.type':'Edm.Int64'}"), "id"),
        "u.json:1",
        "Column n");
  }

  @Test
  void numbersAndDatesThatCanMeanOneThingAreRead() throws Exception {
    List<String> warnings =
        load(
                file(
                    "t.csv",
                    """
                    id;a;b;c;d;e;f;g;h
                    1;1\u00a0500;\u22121\u2009500,5;1'500;2024/03/10;03/10/2024;10 Mar 2024;3/10/2024 1:05\u202fPM;""
                    2;1\u202f000\u202f000;2,25;7;2024/12/25;25/12/2024;Dec 25, 2024;12/25/2024;7
                    """),
                "id")
            .warnings();
    assertThat(warnings).isEmpty();
    assertThat(columns("t"))
        .isEqualTo(
            "id BIGINT, a BIGINT, b NUMBER, c BIGINT, d DATE, e DATE, f DATE, g TIMESTAMP, h BIGINT");
    assertThat(query("SELECT * FROM t ORDER BY id"))
        .containsExactly(
            "1|1500|-1500.5|1500|2024-03-10|2024-10-03|2024-03-10|2024-03-10 13:05:00|null",
            "2|1000000|2.25|7|2024-12-25|2024-12-25|2024-12-25|2024-12-25 00:00:00|7");
  }

  @Test
  void whatStaysTextIsNamedWithItsLine() throws Exception {
    List<String> warnings =
        load(
                file(
                    "t.csv",
                    """
                    id,a,b,c,d,e,f,g,h,paid_on,name
                    1,1,1,2024-01-01,01/02/2024,5,31/12/99,2024.1.2,2024-03-10T01:02:03Z,45361,x
                    2,007,555 010,2024-02-30,03/04/2024,"6",1/1/00,2024.2.1,2024-03-11T01:02:03Z,45362,y
                    """),
                "id")
            .warnings();
    assertThat(warnings)
        .map(
            warning ->
                warning.replaceAll(".*t.csv(:\\d): Column (\\w+) .*?('.*?'|\\d+).*", "$2$1 $3"))
        .containsExactly(
            "a:3 '007'",
            "b:3 '555 010'",
            "c:3 '2024-02-30'",
            "d:2 '01/02/2024'",
            "e:3 '6'",
            "f:2 '31/12/99'",
            "g:2 '2024.1.2'",
            "h:2 '2024-03-10T01:02:03Z'",
            "paid_on:2 45361");
    assertThat(query("SELECT a, b, d, h FROM t WHERE id = 2"))
        .containsExactly("007|555 010|03/04/2024|2024-03-11T01:02:03Z");
  }

  @Test
  void aLineOfTotalsIsNotARow() throws Exception {
    String rows = "id;n\na;1,5\nb;2\n";
    assertFails(
        "22023", () -> load(file("t.csv", rows + "Total;3,5\n\n"), "id"), "t.csv:4", "'Total'");
    assertThat(load(file("t.csv", rows + "Total;9\n"), "id").rows()).isEqualTo(3);
    assertThat(load(file("u.csv", rows + "\"Total\";3,5\n"), "id").rows()).isEqualTo(3);
  }

  @Test
  void anExportKeepsItsTypesAndItsTextInANewTable() throws Exception {
    execute(
        """
        CREATE TABLE t (id BIGINT PRIMARY KEY, a VARCHAR, b VARCHAR, c VARCHAR, d VARCHAR, ts TIMESTAMP, tz TIMESTAMPTZ);
        INSERT INTO t VALUES (1, '[1]', '2024/03/10', '1\u00a0500', 'Mar 5 2024', '2024-01-02 03:04:05', '2024-01-02 03:04:05+02')
        """);
    ImportOptions options = ImportOptions.DEFAULTS.withTable("fresh").withKey("id");
    assertThat(partita().importFiles(List.of(export("t", "t.csv")), options).warnings()).isEmpty();
    assertThat(columns("fresh")).isEqualTo(columns("t"));
    assertThat(items("fresh")).isEqualTo(items("t"));
  }

  @Test
  void exportedTextWithACommaStaysText() throws Exception {
    execute(
        """
        CREATE TABLE t (id BIGINT PRIMARY KEY, a VARCHAR, b VARCHAR);
        INSERT INTO t VALUES (1, '1,234.5', 'Mar 5, 2024'), (2, '2,000.25', NULL)
        """);
    for (String format : List.of("csv", "tsv")) {
      ImportOptions options = ImportOptions.DEFAULTS.withTable(format).withKey("id");
      assertThat(partita().importFiles(List.of(export("t", "t." + format)), options).warnings())
          .hasSize(2)
          .allMatch(warning -> warning.contains("all its values are in quotes"));
      assertThat(items(format)).isEqualTo(items("t"));
    }
    load(file("u.csv", "id,a,b\n1,\"1,234.5\",\"Mar 5, 2024\"\n2,7,2024-03-06"), "id");
    assertThat(columns("u")).isEqualTo("id BIGINT, a NUMBER, b DATE");
  }

  @Test
  void aDateIsTheDayThatItsTextSpells() throws Exception {
    execute(
        """
        SET TIME ZONE 'Asia/Tokyo';
        CREATE TABLE t (id INT PRIMARY KEY, day DATE);
        INSERT INTO t VALUES (1, '2024-03-10T23:05-05:00'), (2, CAST('2024-03-10 00:30+14' AS DATE))
        """);
    assertThat(
            load(file("t.csv", "id,day\n3,2024-03-10T00:00Z\n4,2024-03-10T23:05-05:00")).warnings())
        .singleElement()
        .asString()
        .contains("t.csv:3", "lost its time");
    assertThat(query("SELECT DISTINCT day FROM t")).containsExactly("2024-03-10");
    assertThat(query("SELECT CAST(TIMESTAMPTZ '2024-03-10T23:05-05:00' AS DATE)"))
        .containsExactly("2024-03-11");
  }

  @Test
  void timesAreReadAsAnInsertReadsThem() throws Exception {
    execute(
        """
        SET TIME ZONE 'America/New_York';
        CREATE TABLE t (id INT PRIMARY KEY, day DATE, ts TIMESTAMP, tz TIMESTAMPTZ);
        INSERT INTO t VALUES (1, '2024-07-10 23:05', '2024-07-10T03:05:00Z', '2024-07-10 23:05')
        """);
    Path row =
        file("t.csv", "id,day,ts,tz\n2,2024-07-10 23:05,2024-07-10T03:05:00Z,2024-07-10 23:05");
    assertThat(load(row).warnings())
        .singleElement()
        .asString()
        .contains("t.csv:2", "lost its time");
    assertThat(query("SELECT DISTINCT day, ts, tz FROM t")).hasSize(1);
  }

  @Test
  void anExportNamesTheTypesThatItsFormatLacks() throws Exception {
    execute("CREATE TABLE t (id INT PRIMARY KEY, tags STRING SET, raw VARBINARY)");
    assertThat(
            partita()
                .exportTable("t", directory.resolve("t.jsonl"), ExportOptions.DEFAULTS)
                .warnings())
        .singleElement()
        .asString()
        .contains("tags, raw");
  }

  @Test
  void anExportedRowOfDocumentsIsNotDynamoJson() throws Exception {
    execute(
        """
        CREATE TABLE t (doc JSON); INSERT INTO t VALUES ('{"s": "x"}');
        CREATE TABLE u (Item JSON); INSERT INTO u VALUES ('{"a": 1}')
        """);
    loadInto("t", export("t", "t.jsonl"));
    loadInto("u", export("u", "u.jsonl"));
    assertThat(query("SELECT DISTINCT doc.s FROM t")).containsExactly("x");
    assertThat(query("SELECT Item.a FROM u")).containsExactly("1", "1");
  }
}
