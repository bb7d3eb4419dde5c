package dev.partita.jdbc.internal.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.partita.jdbc.internal.share.Protocol.CallbackResult;
import dev.partita.jdbc.internal.share.wire.WireReader;
import dev.partita.jdbc.internal.share.wire.WireWriter;
import dev.partita.sql.Execution;
import dev.partita.sql.type.CaselessText;
import dev.partita.sql.type.EnumLabels;
import dev.partita.sql.type.EnumValue;
import dev.partita.sql.type.Interval;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Bool;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.limit.Limits;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProtocolTest {
  private static final EnumLabels SIZES = new EnumLabels(List.of("size"), List.of("s", "m"));
  private static final List<Object> VALUES =
      Arrays.asList(
          new EnumValue(SIZES, 2),
          new EnumValue(SIZES, 1),
          new CaselessText("Ann"),
          null,
          true,
          -1L,
          1.5f,
          -0.0,
          "half a pair \ud83d",
          new BigDecimal("-1.500E+200"),
          new UUID(1, -2),
          Binary.of(new byte[] {0, -1}),
          LocalDate.MIN,
          LocalTime.MAX,
          LocalDateTime.MAX,
          OffsetDateTime.parse("2020-01-02T03:04:05.000000006Z"),
          new Interval(-1, 2, Duration.ofNanos(-3)),
          new MapValue(
              Map.of("a", new ListValue(List.of(Bool.of(true), Num.of(7), new Text("x"))))),
          new SetValue(List.of(Num.of(new BigDecimal("0.5")))),
          Arrays.asList(1L, null, List.of()),
          SqlType.arrayOf(List.of(SqlType.decimal(5, 2))),
          Limits.EMBEDDED_AZURE);

  private static byte[] frame(Object value) {
    return new WireWriter(Protocol.SCHEMA, new CallbackResult(value)).frame();
  }

  private static Object read(byte[] frame) throws ProtocolException {
    return WireReader.read(Protocol.SCHEMA, frame, CallbackResult.class, (type, place) -> place)
        .value();
  }

  @Test
  void aValueOfEverySqlTypeArrivesAsItWasSent() throws ProtocolException {
    assertThat(read(frame(VALUES))).isEqualTo(VALUES);
    assertThat(SqlType.Kind.values())
        .allMatch(kind -> VALUES.stream().anyMatch(kind.valueClass()::isInstance));
  }

  @Test
  void aDamagedFrameIsReadOrRefusedAndACutOneIsRefused() {
    byte[] whole = frame(VALUES);
    Random random = new Random(1);
    for (int at = 0; at < whole.length; at++) {
      byte[] cut = Arrays.copyOf(whole, at);
      assertThatThrownBy(() -> read(cut)).isInstanceOf(ProtocolException.class);
      byte[] damaged = whole.clone();
      damaged[at] = (byte) random.nextInt();
      assertThat(catchThrowable(() -> read(damaged)))
          .matches(thrown -> thrown == null || thrown instanceof ProtocolException);
    }
  }

  @Test
  void aFrameCannotNestOrMultiplyPastItsBounds() {
    byte[] empty = frame(List.of());
    int start = empty.length - 5;
    byte list = empty[start];
    ByteBuffer deep = ByteBuffer.allocate(start + 500_000).put(empty, 0, start);
    while (deep.hasRemaining()) {
      deep.put(list).putInt(1);
    }
    assertThatThrownBy(() -> read(deep.array())).hasMessageContaining("too deep");

    byte[] nulls = new byte[empty.length + 3_000_000];
    Arrays.fill(nulls, (byte) -1);
    ByteBuffer.wrap(nulls).put(empty, 0, start + 1).putInt(3_000_000);
    assertThatThrownBy(() -> read(nulls)).hasMessageContaining("too many values");
  }

  @Test
  void noOtherClassIsSent() {
    assertThatThrownBy(() -> frame(new Random())).hasMessageContaining("cannot be sent");
  }

  /** Any other needs a {@code WireForm}, or a guest could not make the call that has it. */
  @Test
  void onlyWhatAGuestHandlesItselfCannotBeSent() {
    assertThat(Protocol.SCHEMA.unsendableTypes())
        .filteredOn(type -> !type.getPackageName().equals("java.sql"))
        .map(Class::getSimpleName)
        .containsExactlyInAnyOrder(
            "Object", "Class", "Executor", "Command", "CommandSession", "JdbcStatement");
  }

  /** An option that was left behind would be accepted and then ignored. */
  @Test
  void everyOptionOfAnExecutionReachesTheOwner() {
    List<String> setBySession = List.of("setFree", "setSetUp");
    List<String> sent =
        Stream.of(RemoteSession.Options.class.getRecordComponents())
            .map(RecordComponent::getName)
            .toList();
    assertThat(List.of(Execution.class.getMethods()))
        .map(Method::getName)
        .filteredOn(name -> name.startsWith("set") && !setBySession.contains(name))
        .map(name -> Character.toLowerCase(name.charAt(3)) + name.substring(4))
        .isSubsetOf(sent);
  }
}
