package dev.partita.sql.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.sql.type.EnumLabels;
import dev.partita.sql.type.SqlType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** These texts are in users' databases, and may never change. */
class DeclarationFormatTest {
  private static final Column ID =
      new Column("id", SqlType.decimal(9, 2), false, "1", Column.Role.PLAIN);
  private static final String ID_TEXT =
      """
      {"name":"id","type":"DECIMAL","precision":9,"scale":2,"nullable":false,"default":"1",\
      "role":"PLAIN"}\
      """;
  private static final Declaration PLAIN = new Declaration(List.of(ID), "pk");
  private static final String PLAIN_FIELDS =
      """
      "version":1,"columns":[%s],"keyName":"pk","checks":[],"foreignKeys":[],"identityStart":1,\
      "identityStep":1,"comments":[]\
      """
          .formatted(ID_TEXT);

  @Test
  void aTableWithEveryPart() {
    SqlType mood = SqlType.enumOf(new EnumLabels(List.of("public", "mood"), List.of("up", "down")));
    Enforcement kept =
        new Enforcement("g", Deferral.INITIALLY_DEFERRED, Enforcement.State.BUILDING);
    ForeignKey loose =
        new ForeignKey(
            "f",
            List.of("id"),
            "p",
            List.of("pid"),
            ReferentialAction.NO_ACTION,
            ReferentialAction.NO_ACTION,
            null);
    Declaration table =
        new Declaration(
            List.of(ID, Column.plain("m", SqlType.arrayOf(mood, 3)).generatedAs("x")),
            "pk",
            List.of(new CheckConstraint("c", "id > 0")),
            List.of(
                new UniqueConstraint("u", List.of("m"), true, kept),
                new UniqueConstraint("v", List.of("id"), false, null)),
            List.of(loose, loose.with(kept)),
            Long.MAX_VALUE,
            -10,
            Map.of("id", "a \"note\""),
            Map.of("s", "id"));
    String text = DeclarationFormat.write(table);
    assertThat(text)
        .isEqualTo(
            """
            {"version":2,"columns":[%s,{"name":"m","type":"ARRAY","precision":3,"scale":0,\
            "element":{"type":"ENUM","precision":-1,"scale":0,"labels":["up","down"],\
            "typeName":["public","mood"]},"nullable":true,"default":null,"role":"PLAIN",\
            "generated":"x"}],"keyName":"pk","checks":[{"name":"c","sql":"id > 0"}],\
            "foreignKeys":[{"name":"f","columns":["id"],"parentTable":"p","parentColumns":["pid"]},\
            {"name":"f","columns":["id"],"parentTable":"p","parentColumns":["pid"],\
            "guardTable":"g","deferral":"INITIALLY_DEFERRED","state":"BUILDING",\
            "onDelete":"NO_ACTION","onUpdate":"NO_ACTION"}],"identityStart":9223372036854775807,\
            "identityStep":-10,"comments":[{"on":"id","text":"a \\"note\\""}],\
            "uniques":[{"name":"u","columns":["m"],"index":true,"guardTable":"g",\
            "deferral":"INITIALLY_DEFERRED","state":"BUILDING"},\
            {"name":"v","columns":["id"],"index":false}],\
            "ownedSequences":[{"name":"s","column":"id"}]}\
            """
                .formatted(ID_TEXT));
    assertThat(DeclarationFormat.readTable(text).declaration()).isEqualTo(table);
  }

  @Test
  void aMarkComesLast() {
    assertThat(DeclarationFormat.write(PLAIN)).isEqualTo("{%s}", PLAIN_FIELDS);
    assertThat(DeclarationFormat.write(PLAIN, new UnfinishedAlter(List.of(ID))))
        .isEqualTo("{%s,\"becoming\":[%s]}", PLAIN_FIELDS, ID_TEXT);
    assertThat(DeclarationFormat.writeDeriving(PLAIN, List.of("t")))
        .isEqualTo("{%s,\"deriving\":[\"t\"]}", PLAIN_FIELDS);
    assertThat(DeclarationFormat.writeSampled(PLAIN))
        .isEqualTo("{%s,\"sampled\":true}", PLAIN_FIELDS);
  }

  @Test
  void aViewAndADomain() {
    assertThat(DeclarationFormat.write(new View("public", "v", List.of("a"), "SELECT 1")))
        .isEqualTo("{\"version\":1,\"columns\":[\"a\"],\"sql\":\"SELECT 1\"}");
    assertThat(DeclarationFormat.write(new UserType("d", ID.type(), false, "1", List.of("c"))))
        .isEqualTo(
            "{\"version\":1,\"value\":%s,\"checks\":[\"c\"]}", ID_TEXT.replace("id", "VALUE"));
  }
}
