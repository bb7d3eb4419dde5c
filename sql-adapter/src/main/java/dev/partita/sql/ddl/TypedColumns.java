package dev.partita.sql.ddl;

import dev.partita.sql.ast.Alteration;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.UserType;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.parse.Script;
import dev.partita.sql.type.SqlType;
import java.util.List;
import java.util.stream.Stream;

/**
 * Puts the definition of each enum or domain in place of its name, in the columns of a statement.
 */
record TypedColumns(Schema schema) {
  List<TableElement> inElements(List<TableElement> elements) {
    return elements.stream()
        .flatMap(
            element ->
                element instanceof TableElement.Field field ? column(field) : Stream.of(element))
        .toList();
  }

  List<Alteration> inAlterations(List<Alteration> alterations) {
    return alterations.stream().map(this::alteration).toList();
  }

  private Alteration alteration(Alteration alteration) {
    if (alteration instanceof Alteration.Add add) {
      return new Alteration.Add(inElements(add.elements()), add.ifAbsent(), add.placement());
    } else if (alteration instanceof Alteration.SetType set && !set.type().userName().isEmpty()) {
      return new Alteration.SetType(
          set.column(), schema.type(set.type().userName()).standingFor(set.type()), set.usingSql());
    }
    return alteration;
  }

  /** The column, and the CHECKs of its domain. */
  private Stream<TableElement> column(TableElement.Field field) {
    SqlType written = field.type();
    if (written.userName().isEmpty()) {
      return Stream.of(field);
    }
    UserType named = schema.type(written.userName());
    boolean whole = written.dimensions() == 0;
    boolean takesDefault =
        whole
            && field.defaultSql() == null
            && field.identity() == null
            && field.generatedSql() == null;
    return Stream.concat(
        Stream.of(
            new TableElement.Field(
                field.name(),
                whole ? named.type() : named.standingFor(written),
                field.nullable() && named.nullable(),
                takesDefault ? named.defaultSql() : field.defaultSql(),
                field.identity(),
                field.comment(),
                field.sampled(),
                field.generatedSql())),
        named.checks().stream()
            .map(
                check ->
                    new TableElement.Check(
                        null, Script.replaceWord(check, "value", Parser.quote(field.name())))));
  }
}
