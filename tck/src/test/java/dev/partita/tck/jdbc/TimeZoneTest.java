package dev.partita.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.jdbc.ExportOptions;
import dev.partita.jdbc.ImportOptions;
import dev.partita.jdbc.PartitaConnection;
import dev.partita.tck.Sql;
import dev.partita.tck.StoreTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The session's zone, as Java sees it. What SQL alone can show is in {@code time-zones.sql}. */
class TimeZoneTest extends StoreTest {
  private static final Map<String, IntPredicate> COMPARISONS =
      Map.of(
          "<",
          n -> n < 0,
          "<=",
          n -> n <= 0,
          "=",
          n -> n == 0,
          "<>",
          n -> n != 0,
          ">=",
          n -> n >= 0,
          ">",
          n -> n > 0);

  @Test
  void aConnectionTakesTheZoneThatTheJvmHasWhenItOpens() throws SQLException {
    TimeZone original = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
      Connection later = database.connect();
      TimeZone.setDefault(TimeZone.getTimeZone("America/Lima"));
      assertThat(Sql.query(later, "SHOW timeZone")).containsExactly("Asia/Kathmandu");
      Sql.execute(later, "SET TIME ZONE LOCAL");
      assertThat(Sql.query(later, "SHOW timeZone")).containsExactly("America/Lima");
      Sql.execute(later, "RESET ALL");
      assertThat(Sql.query(later, "SHOW timeZone")).containsExactly("Asia/Kathmandu");
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @Test
  void everyClassOfAnInstantIsTheSameTimestampInTheSessionsZone() throws SQLException {
    execute("SET TIME ZONE 'Asia/Tokyo'; CREATE TABLE t (id INT PRIMARY KEY, ts TIMESTAMP)");
    Instant instant = Instant.parse("2024-07-01T20:00:00Z");
    PreparedStatement put = connection.prepareStatement("UPSERT INTO t VALUES (1, ?)");
    for (Object value :
        List.of(
            instant,
            Timestamp.from(instant),
            instant.atZone(ZoneId.of("Europe/Paris")),
            instant.toString())) {
      put.setObject(1, value);
      put.executeUpdate();
      ResultSet row = statement.executeQuery("SELECT ts FROM t WHERE id = 1");
      row.next();
      assertThat(row.getString(1)).isEqualTo("2024-07-02 05:00:00");
      assertThat(row.getTimestamp(1).toInstant()).isEqualTo(instant);
      assertThat(row.getObject(1, Instant.class)).isEqualTo(instant);
      assertThat(row.getObject(1, Calendar.class).toInstant()).isEqualTo(instant);
      assertThat(row.getObject(1, OffsetDateTime.class)).hasToString("2024-07-02T05:00+09:00");
      assertThat(row.getDate(1)).hasToString("2024-07-02");
    }
  }

  @Test
  void bothInstantsOfAnHourThatComesTwiceReachAZonedColumn() throws SQLException {
    execute("SET TIME ZONE 'Europe/Berlin'; CREATE TABLE t (z TIMESTAMPTZ PRIMARY KEY)");
    PreparedStatement put = connection.prepareStatement("INSERT INTO t VALUES (?)");
    for (String instant : List.of("2024-10-27T00:30:00Z", "2024-10-27T01:30:00Z")) {
      put.setTimestamp(1, Timestamp.from(Instant.parse(instant)));
      put.executeUpdate();
    }
    assertThat(query("SELECT z FROM t ORDER BY z"))
        .containsExactly("2024-10-27 02:30:00+02", "2024-10-27 02:30:00+01");
    ResultSet row = statement.executeQuery("SELECT min(z), min(z)::timestamp FROM t");
    row.next();
    assertThat(row.getObject(1, LocalDateTime.class)).hasToString("2024-10-27T02:30");
    assertThat(row.getTimestamp(2)).isEqualTo(row.getTimestamp(1));
  }

  @Test
  void aDateIsTheSameDayInEveryZone() throws SQLException {
    PreparedStatement echo = connection.prepareStatement("SELECT CAST(? AS DATE)");
    for (String zone : List.of("-12:00", "+14:00")) {
      execute("SET TIME ZONE '" + zone + "'");
      echo.setDate(1, Date.valueOf("2024-01-01"));
      ResultSet row = echo.executeQuery();
      row.next();
      assertThat(row.getString(1)).isEqualTo("2024-01-01");
      assertThat(row.getDate(1)).hasToString("2024-01-01");
    }
  }

  @Test
  void aFileIsReadInTheSessionsZoneAndAnExportComesBackInAnother(@TempDir Path directory)
      throws Exception {
    PartitaConnection partita = connection.unwrap(PartitaConnection.class);
    ImportOptions intoT = ImportOptions.DEFAULTS.withTable("t");
    execute(
        "SET TIME ZONE 'Asia/Tokyo'; CREATE TABLE t (id INT PRIMARY KEY, ts TIMESTAMP, z TIMESTAMPTZ)");
    Path csv =
        Files.writeString(
            directory.resolve("in.csv"), "id,ts,z\n1,2024-07-01T00:00:00Z,2024-07-01 09:00:00\n");
    partita.importFiles(List.of(csv), intoT);
    for (String name : List.of("out.csv", "out.json")) {
      partita.exportTable("t", directory.resolve(name), ExportOptions.DEFAULTS);
    }
    execute("SET TIME ZONE 'America/Lima'");
    for (String name : List.of("out.csv", "out.json")) {
      execute("DELETE FROM t WHERE id = 1");
      partita.importFiles(List.of(directory.resolve(name)), intoT);
      assertThat(query("SELECT ts, z FROM t"))
          .containsExactly("2024-07-01 09:00:00|2024-06-30 19:00:00-05");
    }
  }

  @Test
  void azuresExportOfATimestampComesBackUnshifted(@TempDir Path directory) throws Exception {
    execute("SET TIME ZONE 'Asia/Tokyo'");
    execute(
        "CREATE TABLE t (PartitionKey VARCHAR, RowKey VARCHAR, ts TIMESTAMP, PRIMARY KEY (PartitionKey, RowKey))");
    Path csv =
        Files.writeString(
            directory.resolve("t.csv"),
            "PartitionKey,RowKey,ts,ts@type\na,b,2024-07-01T09:00:00Z,DateTime\n");
    connection
        .unwrap(PartitaConnection.class)
        .importFiles(List.of(csv), ImportOptions.DEFAULTS.withTable("t"));
    assertThat(query("SELECT ts FROM t")).containsExactly("2024-07-01 09:00:00");
  }

  /** Lord Howe moves its clocks by half an hour, and Apia once skipped a whole day. */
  @Test
  void keyRangesAndWriteConditionsAgreeWithJavaAroundAChangeOfTheClocks() throws SQLException {
    execute("CREATE TABLE t (k INT, ts TIMESTAMP, copy TIMESTAMP, PRIMARY KEY (k, ts))");
    Random random = new Random(1);
    List<Map.Entry<String, String>> changes =
        List.of(
            Map.entry("Europe/Berlin", "2024-03-01"),
            Map.entry("Europe/Berlin", "2024-10-01"),
            Map.entry("Australia/Lord_Howe", "2024-09-01"),
            Map.entry("Pacific/Apia", "2011-12-01"));
    for (int k = 0; k < changes.size(); k++) {
      ZoneId zone = ZoneId.of(changes.get(k).getKey());
      var change =
          zone.getRules().nextTransition(Instant.parse(changes.get(k).getValue() + "T00:00:00Z"));
      Duration step = change.getDuration().abs().dividedBy(2);
      List<LocalDateTime> times =
          IntStream.range(-4, 6)
              .mapToObj(i -> change.getDateTimeBefore().plus(step.multipliedBy(i)))
              .toList();
      String row = "(" + k + ", '%1$s', '%1$s')";
      execute("SET TIME ZONE '" + zone + "'");
      execute(
          "INSERT INTO t VALUES "
              + times.stream().map(row::formatted).collect(Collectors.joining(", ")));
      for (int round = 0; round < store.rounds(40); round++) {
        Instant instant = change.getInstant().plus(step.multipliedBy(random.nextInt(-3, 5)));
        String symbol = COMPARISONS.keySet().stream().sorted().toList().get(random.nextInt(6));
        List<LocalDateTime> expected =
            times.stream()
                .filter(
                    time ->
                        COMPARISONS
                            .get(symbol)
                            .test(time.atZone(zone).toInstant().compareTo(instant)))
                .toList();
        String test = "%s TIMESTAMPTZ '%s'".formatted(symbol, instant);
        assertThat(query("SELECT ts FROM t WHERE k = %d AND ts %s ORDER BY ts".formatted(k, test)))
            .as("%s in %s", test, zone)
            .map(text -> LocalDateTime.parse(text.replace(' ', 'T')))
            .isEqualTo(expected);
        LocalDateTime one = times.get(random.nextInt(times.size()));
        assertThat(
                statement.executeUpdate(
                    "UPDATE t SET copy = '%2$s' WHERE k = %d AND ts = '%s' AND copy %s"
                        .formatted(k, one, test)))
            .as("%s %s in %s", one, test, zone)
            .isEqualTo(expected.contains(one) ? 1 : 0);
      }
    }
  }
}
