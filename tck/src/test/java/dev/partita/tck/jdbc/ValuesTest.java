package dev.partita.tck.jdbc;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Sql;
import dev.partita.tck.StoreTest;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValuesTest extends StoreTest {
  private static final TimeZone JVM_ZONE = TimeZone.getDefault();

  /** Something that sets parameter 1. */
  private interface Binder {
    void bind(PreparedStatement insert) throws Exception;
  }

  @BeforeAll
  static void leaveUtc() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/St_Johns"));
  }

  @AfterAll
  static void restoreZone() {
    TimeZone.setDefault(JVM_ZONE);
  }

  /** Stores a value in a new column, and gives a result that is on it. */
  private ResultSet stored(String type, Binder binder) throws Exception {
    execute("DROP TABLE IF EXISTS t; CREATE TABLE t (id INT PRIMARY KEY, v " + type + ")");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (1, ?)");
    binder.bind(insert);
    insert.executeUpdate();
    ResultSet result = statement.executeQuery("SELECT v FROM t WHERE id = 1");
    result.next();
    return result;
  }

  private ResultSet storedObject(String type, Object value) throws Exception {
    return stored(type, insert -> insert.setObject(1, value));
  }

  @Test
  void aTimestampKeepsItsInstantOnEveryWayToAZonedColumn() throws Exception {
    execute("CREATE TABLE z (id INT PRIMARY KEY, at TIMESTAMPTZ)");
    for (String sql :
        List.of(
            "INSERT INTO z SELECT 1, ?",
            "INSERT INTO z SELECT * FROM (VALUES (2, ?), (3, NULL)) v",
            "MERGE INTO z USING (VALUES (4, ?)) v (id, at) ON z.id = v.id WHEN NOT MATCHED THEN INSERT VALUES (v.id, v.at)",
            "UPDATE z SET at = v.at FROM (SELECT ? AS at) v WHERE id = 3",
            "INSERT INTO z VALUES (5, CASE WHEN TRUE THEN ? END)")) {
      try (PreparedStatement write = connection.prepareStatement(sql)) {
        write.setTimestamp(1, Timestamp.from(Instant.parse("2021-01-01T12:00:00Z")));
        write.executeUpdate();
      }
    }
    assertThat(query("SELECT at, count(*) FROM z GROUP BY at"))
        .containsExactly("2021-01-01 08:30:00-03:30|5");
  }

  static Stream<Arguments> roundTrips() {
    return Stream.of(
        Arguments.of("BOOLEAN", true),
        Arguments.of("TINYINT", Byte.MIN_VALUE),
        Arguments.of("SMALLINT", Short.MAX_VALUE),
        Arguments.of("INTEGER", -7),
        Arguments.of("BIGINT", Long.MIN_VALUE),
        Arguments.of("DECIMAL(38,2)", new BigDecimal("9".repeat(36) + ".50")),
        Arguments.of("NUMBER", BigInteger.TEN.pow(30)),
        Arguments.of("REAL", 0.1f),
        Arguments.of("DOUBLE", 1e-100),
        Arguments.of("VARCHAR", "naïve 😀"),
        Arguments.of("UUID", new UUID(1, -1)),
        Arguments.of("VARBINARY(16)", new UUID(1, -1)),
        Arguments.of("VARBINARY", new byte[] {0, -1}),
        Arguments.of("DATE", LocalDate.of(1582, 10, 10)),
        Arguments.of("DATE", Date.valueOf("1500-02-03")),
        Arguments.of("TIME", LocalTime.of(1, 2, 3, 4000)),
        Arguments.of("TIME", Time.valueOf("23:59:58")),
        Arguments.of("TIMESTAMP", LocalDateTime.of(2024, 3, 10, 2, 30)),
        Arguments.of("TIMESTAMP(9)", Timestamp.valueOf("1969-12-31 23:59:59.123456789")),
        Arguments.of("TIMESTAMP", Instant.ofEpochSecond(1_700_000_000)),
        Arguments.of("TIMESTAMP WITH TIME ZONE", OffsetDateTime.parse("2024-01-02T03:04:05Z")),
        Arguments.of("TIMESTAMP WITH TIME ZONE", Timestamp.valueOf("2024-01-02 03:04:05")),
        Arguments.of("JSON", "{\"a\":[1,null,0.1000000000000000000001]}"),
        Arguments.of("STRING SET", new String[] {"a", "b"}),
        Arguments.of("NUMBER SET", new Integer[] {1, 2}));
  }

  @ParameterizedTest
  @MethodSource("roundTrips")
  void aValueComesBackAsItWent(String type, Object value) throws Exception {
    ResultSet result = storedObject(type, value);
    assertThat((Object) result.getObject("v", value.getClass())).isEqualTo(value);
    assertThat(result.getObject(1))
        .isInstanceOf(Class.forName(result.getMetaData().getColumnClassName(1)));
    assertThat(result.wasNull()).isFalse();
  }

  @Test
  void nullIsZeroToPrimitiveGetters() throws Exception {
    ResultSet result = stored("INT", insert -> insert.setNull(1, Types.OTHER));
    assertThat(result.getInt(1)).isZero();
    assertThat(result.wasNull()).isTrue();
    assertThat(result.getObject(1, Long.class)).isNull();
    assertThat(result.getTimestamp(1)).isNull();
  }

  @Test
  void gettersConvertButNeverWrap() throws Exception {
    ResultSet result = storedObject("BIGINT", 3_000_000_000L);
    assertThat(result.getString(1)).isEqualTo("3000000000");
    assertThat(result.getDouble(1)).isEqualTo(3e9);
    assertFails("22003", () -> result.getInt(1), "Column v");
    assertFails("22018", () -> result.getDate(1));
    assertFails("22018", () -> result.getObject(1, Thread.class));
    assertThat(storedObject("VARCHAR", "12").getShort(1)).isEqualTo((short) 12);
  }

  @Test
  void settersRefuseWhatCannotBeStored() {
    assertFails("22003", () -> storedObject("DOUBLE", Double.NaN));
    assertFails("22018", () -> storedObject("VARCHAR", new Object()), "java.lang.Object");
    assertFails(
        "22018", () -> stored("VARCHAR", insert -> insert.setObject(1, "x", Types.INTEGER)));
    List<Object> endless = new ArrayList<>();
    endless.add(List.of(endless));
    assertFails("54000", () -> storedObject("JSON", endless));
  }

  @Test
  void aTargetTypeAndScaleApply() throws Exception {
    assertThat(
            stored("VARCHAR", insert -> insert.setObject(1, "1.005", JDBCType.DECIMAL, 2))
                .getString(1))
        .isEqualTo("1.01");
  }

  @Test
  void timestampsGoByTheirFieldsInTheJvmsZoneOrACalendars() throws Exception {
    Timestamp noon = Timestamp.valueOf("2024-01-02 12:00:00");
    Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
    assertThat(storedObject("TIMESTAMP", noon).getString(1)).isEqualTo("2024-01-02 12:00:00");
    assertThat(storedObject("TIMESTAMP WITH TIME ZONE", noon).getString(1))
        .isEqualTo("2024-01-02 12:00:00-03:30");
    ResultSet result = stored("TIMESTAMP", insert -> insert.setTimestamp(1, noon, tokyo));
    assertThat(result.getString(1)).isEqualTo("2024-01-03 00:30:00");
    assertThat(result.getTimestamp(1, tokyo)).isEqualTo(noon);
  }

  @Test
  void boundBytesAreCopied() throws Exception {
    byte[] bytes = {1};
    assertThat(
            stored(
                    "BLOB",
                    insert -> {
                      insert.setBytes(1, bytes);
                      bytes[0] = 2;
                    })
                .getBytes(1))
        .containsExactly(1);
  }

  @Test
  void streamsAreReadToTheirLength() throws Exception {
    assertThat(
            stored("CLOB", insert -> insert.setCharacterStream(1, new StringReader("héllo"), 2))
                .getString(1))
        .isEqualTo("hé");
    assertThat(
            stored(
                    "BLOB",
                    insert ->
                        insert.setBinaryStream(1, new ByteArrayInputStream(new byte[] {1, 2})))
                .getBinaryStream(1))
        .hasBinaryContent(new byte[] {1, 2});
    assertFails(
        "22023", () -> stored("CLOB", insert -> insert.setClob(1, new StringReader("a"), 2)));
    assertFails(
        "54000",
        () ->
            stored(
                "BLOB", insert -> insert.setBlob(1, new ByteArrayInputStream(new byte[17 << 20]))));
  }

  @Test
  void lobsCanBeBuiltAndSearched() throws Exception {
    Clob text = connection.createClob();
    text.setString(1, "hello world");
    try (Writer writer = text.setCharacterStream(7)) {
      writer.write("there!");
    }
    Clob readText = storedObject("CLOB", text).getClob(1);
    assertThat(readText.getSubString(1, 99)).isEqualTo("hello there!");
    assertThat(readText.position("e", 3)).isEqualTo(9);

    Blob bytes = connection.createBlob();
    try (OutputStream out = bytes.setBinaryStream(1)) {
      out.write(new byte[] {1, 2, 3, 4});
    }
    bytes.truncate(3);
    Blob readBytes = storedObject("BLOB", bytes).getBlob(1);
    assertThat(readBytes.getBytes(2, 9)).containsExactly(2, 3);
    assertThat(readBytes.position(new byte[] {3}, 2)).isEqualTo(3);
    readBytes.free();
    assertFails("HY010", readBytes::length);
  }

  @Test
  void aSetIsAnArray() throws Exception {
    ResultSet result =
        storedObject("STRING SET", connection.createArrayOf("varchar", new Object[] {"b", "a"}));
    Array array = result.getArray(1);
    assertThat((String[]) array.getArray()).containsExactly("a", "b");
    assertThat(Sql.rows(array.getResultSet(2, 1))).containsExactly("2|b");
    assertThat(result.getString(1)).isEqualTo("[\"a\",\"b\"]");
  }

  @Test
  @SuppressWarnings("deprecation")
  void aDayOrAScaleThatSqlLacksIsRefused() throws SQLException {
    try (PreparedStatement select = connection.prepareStatement("SELECT ?")) {
      assertFails("22003", () -> select.setDate(1, Date.valueOf("1500-02-29")), "Julian");
      select.setString(1, "1.25");
      ResultSet rows = select.executeQuery();
      rows.next();
      assertThat(rows.getBigDecimal(1, 1)).isEqualTo("1.3");
      assertFails("22023", () -> rows.getBigDecimal(1, 100_000_000), "scale");
    }
  }
}
