package dev.partita.sql.expr;

import dev.partita.sql.type.Bytea;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A conversion, written or implied. */
public record Cast(Expr operand, SqlType type) implements Expr.Unary {
  /** {@code operand} as a {@code type}, with no conversion where it already is one. */
  public static Expr to(Expr operand, SqlType type) {
    SqlType from = operand.type();
    boolean widens =
        from.kind().valueClass() == type.kind().valueClass()
            && type.precision() == SqlType.UNBOUNDED
            && type.kind() != SqlType.Kind.DECIMAL
            && from.kind().compareTo(type.kind()) <= 0
            && type.memberType() == null
            && type.labels() == null;
    return from.equals(type) || widens ? operand : new Cast(operand, type);
  }

  /** Less a cast that changes nothing, as in PostgreSQL's {@code lower((email)::text)}. */
  public static Expr uncastText(Expr expression) {
    return expression instanceof Cast cast
            && cast.type().equals(SqlType.VARCHAR)
            && cast.operand().type().family() == SqlType.Family.TEXT
        ? uncastText(cast.operand())
        : expression;
  }

  @Override
  public @Nullable Object eval(Frame frame) {
    Object result = convert(operand.eval(frame), operand.type(), type, frame.zone());
    frame.made(this, result);
    return result;
  }

  /** For conversions in which no time zone plays a part. */
  public static @Nullable Object convert(@Nullable Object value, SqlType from, SqlType to) {
    return convert(value, from, to, ZoneOffset.UTC);
  }

  /**
   * Text taken from a document is a JSON string already, so it is not parsed again. Text such as
   * {@code \x00ff} is the bytes that it spells.
   */
  public static @Nullable Object convert(
      @Nullable Object value, SqlType from, SqlType to, ZoneId zone) {
    boolean fromDocument =
        value != null && from.kind() == SqlType.Kind.ANY && to.kind() == SqlType.Kind.JSON;
    return fromDocument ? Documents.toValue(value) : Casts.cast(Bytea.spelled(value, to), to, zone);
  }

  @Override
  public Expr with(List<Expr> operands) {
    return new Cast(operands.get(0), type);
  }

  @Override
  public String toString() {
    return "CAST(" + operand + " AS " + type + ")";
  }
}
