package dev.partita.sql.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.partita.sql.type.EnumLabels;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Bool;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Declarations as the JSON text that a store keeps. Part of the file format. */
public final class DeclarationFormat {
  private static final int VERSION = 1;

  /** That of a table with guard items, which a driver that would not keep them must refuse. */
  private static final int GUARDED_VERSION = 2;

  private static final String UNIQUES = "uniques";
  private static final String OWNED_SEQUENCES = "ownedSequences";
  private static final String GUARD_TABLE = "guardTable";

  private static final String UNFINISHED = "becoming";

  private static final String SAMPLED = "sampled";
  private static final String DERIVING = "deriving";

  private DeclarationFormat() {}

  public static String write(Declaration table) {
    return table(table).json();
  }

  /** A table's declaration, marked as on its way to another. */
  public static String write(Declaration table, UnfinishedAlter unfinished) {
    return table(table).objects(UNFINISHED, unfinished.goal(), DeclarationFormat::column).json();
  }

  /** A table's declaration, marked so that writers keep the tuples of an index that is to come. */
  public static String writeDeriving(Declaration table, List<String> tuples) {
    return table(table).texts(DERIVING, tuples).json();
  }

  /** What stands in for the declaration of a table that has none. It is never stored. */
  static String writeSampled(Declaration table) {
    return table(table).put(SAMPLED, Bool.TRUE).json();
  }

  private static Fields table(Declaration table) {
    boolean guarded = table.constraints().stream().anyMatch(each -> each.enforcement() != null);
    Fields fields =
        new Fields()
            .put("version", Num.of(guarded ? GUARDED_VERSION : VERSION))
            .objects("columns", table.columns(), DeclarationFormat::column)
            .text("keyName", table.keyName())
            .objects(
                "checks",
                table.checks(),
                check -> new Fields().text("name", check.name()).text("sql", check.sql()))
            .objects("foreignKeys", table.foreignKeys(), DeclarationFormat::foreignKey)
            .put("identityStart", Num.of(table.identityStart()))
            .put("identityStep", Num.of(table.identityStep()))
            .pairs("comments", table.comments(), "on", "text");
    if (!table.uniques().isEmpty()) {
      fields.objects(UNIQUES, table.uniques(), DeclarationFormat::unique);
    }
    if (!table.ownedSequences().isEmpty()) {
      fields.pairs(OWNED_SEQUENCES, table.ownedSequences(), "name", "column");
    }
    return fields;
  }

  public static String write(UserType type) {
    Column value =
        new Column("VALUE", type.type(), type.nullable(), type.defaultSql(), Column.Role.PLAIN);
    return new Fields()
        .put("version", Num.of(VERSION))
        .put("value", column(value).toValue())
        .texts("checks", type.checks())
        .json();
  }

  static UserType readUserType(String name, String text) {
    Node type = read(text);
    Column value = readColumn(type.get("value"));
    return new UserType(
        name, value.type(), value.nullable(), value.defaultSql(), type.list("checks", Node::text));
  }

  public static String write(View view) {
    String text =
        new Fields()
            .put("version", Num.of(VERSION))
            .texts("columns", view.columns())
            .text("sql", view.sql())
            .json();
    Dependencies.note(text, view);
    return text;
  }

  private static Fields column(Column column) {
    Fields fields =
        withType(new Fields().text("name", column.name()), column.type())
            .put("nullable", Bool.of(column.nullable()))
            .text("default", column.defaultSql())
            .text("role", column.role().name());
    return column.isGenerated() ? fields.text("generated", column.generatedSql()) : fields;
  }

  private static Fields withType(Fields fields, SqlType type) {
    fields
        .text("type", type.kind().name())
        .put("precision", Num.of(type.precision()))
        .put("scale", Num.of(type.scale()));
    if (type.labels() != null) {
      fields.texts("labels", type.labels().all()).texts("typeName", type.userName());
    } else if (type.kind() == SqlType.Kind.ARRAY) {
      fields.put("element", withType(new Fields(), type.elementType()).toValue());
    }
    return fields;
  }

  private static SqlType readType(Node type) {
    SqlType.Kind kind = SqlType.Kind.valueOf(type.get("type").text());
    int precision = (int) type.get("precision").number();
    return switch (kind) {
      case ENUM ->
          SqlType.enumOf(
              new EnumLabels(type.list("typeName", Node::text), type.list("labels", Node::text)));
      case ARRAY -> SqlType.arrayOf(readType(type.get("element")), precision);
      default -> new SqlType(kind, precision, (int) type.get("scale").number());
    };
  }

  private static Fields unique(UniqueConstraint unique) {
    return withEnforcement(constraint(unique).put("index", Bool.of(unique.isIndex())), unique);
  }

  private static Fields foreignKey(ForeignKey key) {
    Fields fields =
        constraint(key)
            .text("parentTable", key.parentTable())
            .texts("parentColumns", key.parentColumns());
    return key.enforcement() == null
        ? fields
        : withEnforcement(fields, key)
            .text("onDelete", key.onDelete().name())
            .text("onUpdate", key.onUpdate().name());
  }

  private static Fields constraint(Constraint constraint) {
    return new Fields().text("name", constraint.name()).texts("columns", constraint.columns());
  }

  private static Fields withEnforcement(Fields fields, Constraint constraint) {
    Enforcement kept = constraint.enforcement();
    return kept == null
        ? fields
        : fields
            .text(GUARD_TABLE, kept.guardTable())
            .text("deferral", kept.deferral().name())
            .text("state", kept.state().name());
  }

  /**
   * A table's declaration, with the marks that are written beside it.
   *
   * @param deriving the tuples that writers must keep for an index that is being made
   */
  record Marked(
      Declaration declaration,
      boolean sampled,
      @Nullable UnfinishedAlter unfinished,
      List<String> deriving) {}

  static Marked readTable(String text) {
    Node table = read(text);
    return new Marked(
        readDeclaration(table),
        table.has(SAMPLED),
        table.has(UNFINISHED)
            ? new UnfinishedAlter(table.list(UNFINISHED, DeclarationFormat::readColumn))
            : null,
        table.has(DERIVING) ? table.list(DERIVING, Node::text) : List.of());
  }

  private static Declaration readDeclaration(Node table) {
    return new Declaration(
        table.list("columns", DeclarationFormat::readColumn),
        table.get("keyName").text(),
        table.list(
            "checks",
            check -> new CheckConstraint(check.get("name").text(), check.get("sql").text())),
        table.has(UNIQUES) ? table.list(UNIQUES, DeclarationFormat::readUnique) : List.of(),
        table.list("foreignKeys", DeclarationFormat::readForeignKey),
        table.get("identityStart").number(),
        table.get("identityStep").number(),
        table.pairs("comments", "on", "text"),
        table.has(OWNED_SEQUENCES) ? table.pairs(OWNED_SEQUENCES, "name", "column") : Map.of());
  }

  private static UniqueConstraint readUnique(Node unique) {
    return new UniqueConstraint(
        unique.get("name").text(),
        unique.list("columns", Node::text),
        unique.get("index").value() == Bool.TRUE,
        readEnforcement(unique));
  }

  private static ForeignKey readForeignKey(Node key) {
    Function<String, ReferentialAction> action =
        name ->
            key.has(name)
                ? ReferentialAction.valueOf(key.get(name).text())
                : ReferentialAction.NO_ACTION;
    return new ForeignKey(
        key.get("name").text(),
        key.list("columns", Node::text),
        key.get("parentTable").text(),
        key.list("parentColumns", Node::text),
        action.apply("onDelete"),
        action.apply("onUpdate"),
        readEnforcement(key));
  }

  private static @Nullable Enforcement readEnforcement(Node constraint) {
    return constraint.has(GUARD_TABLE)
        ? new Enforcement(
            constraint.get(GUARD_TABLE).text(),
            Deferral.valueOf(constraint.get("deferral").text()),
            Enforcement.State.valueOf(constraint.get("state").text()))
        : null;
  }

  static View readView(String schema, String name, String text) {
    Node view = read(text);
    return new View(schema, name, view.list("columns", Node::text), view.get("sql").text());
  }

  private static Column readColumn(Node column) {
    return new Column(
        column.get("name").text(),
        readType(column),
        column.get("nullable").value() == Bool.TRUE,
        column.get("default").value() instanceof Text sql ? sql.value() : null,
        Column.Role.valueOf(column.get("role").text()),
        column.has("generated") ? column.get("generated").text() : null);
  }

  private static Node read(String text) {
    Node root = new Node(Json.parse(text));
    long version = root.get("version").number();
    if (version > GUARDED_VERSION) {
      throw ErrorCode.CANNOT_OPEN.error(
          "A definition has format version %d, and this driver reads up to %d. Use a newer Partita."
              .formatted(version, GUARDED_VERSION));
    }
    return root;
  }

  /** A JSON object that is being written. Its fields keep the order in which they are added. */
  private static final class Fields {
    private final Map<String, Value> entries = new LinkedHashMap<>();

    Fields put(String name, Value value) {
      entries.put(name, value);
      return this;
    }

    Fields text(String name, @Nullable String text) {
      return put(name, text == null ? Null.NULL : new Text(text));
    }

    Fields texts(String name, List<String> texts) {
      return put(name, new ListValue(texts.stream().<Value>map(Text::new).toList()));
    }

    <T> Fields objects(String name, Collection<T> elements, Function<T, Fields> write) {
      return put(name, new ListValue(elements.stream().map(write).map(Fields::toValue).toList()));
    }

    /** A map, as a list of objects that each have the fields {@code key} and {@code value}. */
    Fields pairs(String name, Map<String, String> map, String key, String value) {
      return objects(
          name,
          map.entrySet(),
          each -> new Fields().text(key, each.getKey()).text(value, each.getValue()));
    }

    Value toValue() {
      return new MapValue(entries);
    }

    String json() {
      return Json.write(toValue());
    }
  }

  private record Node(Value value) {
    boolean has(String name) {
      return ((MapValue) value).entries().containsKey(name);
    }

    Node get(String name) {
      return new Node(requireNonNull(((MapValue) value).entries().get(name), name));
    }

    String text() {
      return ((Text) value).value();
    }

    long number() {
      return ((Num) value).longValue();
    }

    <T> List<T> list(String name, Function<Node, T> read) {
      return ((ListValue) get(name).value).elements().stream().map(Node::new).map(read).toList();
    }

    Map<String, String> pairs(String name, String key, String value) {
      return ImmutableMap.copyOf(
          list(name, each -> Map.entry(each.get(key).text(), each.get(value).text())));
    }
  }
}
