package dev.partita.sql.plan;

import dev.partita.sql.access.IntegerRange;
import dev.partita.sql.advice.LookupTableAdvice;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.parse.Parser;
import dev.partita.store.table.UnreadableIndex;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways to avoid a scan, for a refusal and for {@code sys.advice}.
 *
 * @param conditions those that a key might take
 * @param searchesInside whether a further one looks for text inside a value
 * @param open those of the conditions whose ranges leave nothing out
 * @param againstGlobal why the statement may not use a global index, or null
 * @param needsHint whether that is only that it lacks ALLOW_STALE
 */
record ScanAdvice(
    Node.Source source,
    List<Expr> conditions,
    boolean searchesInside,
    List<Expr> open,
    Requirements need,
    List<PassedOverIndex> passedOver,
    @Nullable String againstGlobal,
    boolean needsHint) {
  static final String ALLOW_STALE = "/*+ ALLOW_STALE */ or consistency=eventual";

  private static final String IF_SMALL =
      " If the table stays small, state its size with sys.expect_rows.";

  /**
   * The sentences that say what is wrong, and any index that would mend it.
   *
   * @param design null if a new index is not the cure
   */
  record Diagnosis(String explanation, IndexDesigner.@Nullable Design design) {}

  /** For a refusal. {@code indexes} says whether the store has them. */
  String text(boolean indexes) {
    Diagnosis diagnosis = diagnose();
    IndexDesigner.Design design = diagnosis.design();
    if (design == null
        && againstGlobal == null
        && passedOver.stream().anyMatch(PassedOverIndex::hasTheKey)
        && passedOver.stream().noneMatch(PassedOverIndex::isJoined)) {
      // The rows that a sparse index lacks may be wanted.
      design = designer().forScan(open);
    }
    String addition = "";
    if (design != null && !indexes) {
      addition = "Or keep " + LookupTableAdvice.describeParts(source.table(), design.key());
    } else if (design != null) {
      addition =
          "Or add an index: "
              + design.index().sql()
              + ";"
              + (needsHint
                  ? " A write uses it only with " + ALLOW_STALE + "."
                  : againstGlobal != null
                      ? " It is used only when consistency is not strong."
                      : "");
    }
    return sentences(Stream.of(byKey(), diagnosis.explanation().replace(IF_SMALL, ""), addition));
  }

  /** What EXPLAIN adds to the scan. */
  String notes() {
    return Stream.concat(
            unreadable().map(index -> "; index " + index.explanation()),
            passedOver.stream().map(PassedOverIndex::note))
        .collect(Collectors.joining());
  }

  Diagnosis diagnose() {
    IndexDesigner designer = designer();
    String others =
        sentences(
            Stream.concat(
                unreadable().map(index -> "Index " + index.explanation() + "."),
                passedOver.stream().map(PassedOverIndex::sentence)));
    if (designer.named().containsAll(partition())) {
      return without(
          others,
          "Its key is compared with another table's column, so give that table a key to start from.");
    } else if (passedOver.stream().anyMatch(PassedOverIndex::hasTheKey)
        || unreadable().anyMatch(index -> index.whenBuilt() != null)) {
      return without(others, "");
    }
    IndexDesigner.Design design = designer.forScan(open);
    if (design == null) {
      return without(others, noIndex(designer));
    }
    return source.index() != null
        ? without(others, "Read the table itself, so that any of its keys can serve.")
        : new Diagnosis(others, design);
  }

  private String noIndex(IndexDesigner designer) {
    List<String> alternatives = designer.alternatives();
    if (!alternatives.isEmpty()) {
      return "No one key can serve an OR across "
          + String.join(" and ", alternatives)
          + ". Give each a key of its own, and write a UNION of one query for each.";
    } else if (searchesInside) {
      return "No key can find text inside a value, only the text that a value begins with. Search by a prefix,"
          + " with lower(column) LIKE in place of ILIKE; or keep a table with a row for each word; or use a search service.";
    } else if (!open.isEmpty()) {
      return "No key can help, since its range starts at the empty text, and so holds every row. Give it a bound, or take a page at a time with ORDER BY and LIMIT."
          + IF_SMALL;
    } else if (conditions.isEmpty()) {
      return "No key can help, since it needs every row. For a count or a sum, keep a row of totals and update it"
          + " with each write. For a list, take a page at a time with LIMIT."
          + IF_SMALL;
    }
    return "No key can help, since no condition ties a column that can be a key to values"
        + (source.table().isSampled()
            ? " with = or IN."
            : " or to a range. If one tests an expression, make an index on that expression.")
        + IF_SMALL;
  }

  private static Diagnosis without(String others, String reason) {
    return new Diagnosis(sentences(Stream.of(others, reason)), null);
  }

  private static String sentences(Stream<String> some) {
    return some.filter(each -> !each.isEmpty()).collect(Collectors.joining(" "));
  }

  private IndexDesigner designer() {
    return new IndexDesigner(source, conditions, need);
  }

  /** The indexes that cannot be read, and whose partition key the conditions name. */
  private Stream<UnreadableIndex> unreadable() {
    return source.table().def().cloud().unreadableIndexes().stream()
        .filter(index -> designer().named().containsAll(index.partitionKey()));
  }

  private String byKey() {
    List<String> partition = partition();
    if (designer().named().containsAll(partition)) {
      return "";
    }
    return source.column(partition.get(0)) == null
        ? (source.index() == null ? "It has no primary key to read it by." : "")
        : partition.stream()
            .map(column -> Parser.quote(column) + " = ?")
            .collect(
                Collectors.joining(
                    " AND ", "Name its partition key, as in WHERE ", "." + smallRange()));
  }

  private String smallRange() {
    ColumnRef column = source.column(partition().get(0));
    boolean ranged =
        column != null
            && column.type().isInteger()
            && IndexDesigner.hasRange(column, conditions, Set.of(column.slot()));
    return ranged
        ? " A range of it serves only if it holds at most " + IntegerRange.MOST_VALUES + " values."
        : "";
  }

  private List<String> partition() {
    return source.table().key(source.index()).partitionColumns();
  }
}
