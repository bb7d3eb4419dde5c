package dev.partita.sql.write.planning;

import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Collects a write's expressions, so that one query can bind them all. */
final class ExpressionCollector {
  private final Binder binder;

  /** A query must select something, and a DELETE wants nothing. */
  private final List<SqlNode> nodes =
      new ArrayList<>(List.of(SqlLiteral.createBoolean(true, SqlParserPos.ZERO)));

  private final Map<Column, Expr> defaults = new HashMap<>();
  private List<Expr> bound = List.of();

  ExpressionCollector(Binder binder) {
    this.binder = binder;
  }

  /** The expression, once {@link #fill} has been called. */
  Supplier<Expr> add(SqlNode node) {
    int position = nodes.size();
    nodes.add(node);
    return () -> bound.get(position);
  }

  /** For a value that is only cast to {@code type}. */
  Supplier<Expr> value(SqlNode node, SqlType type) {
    Expr plain = binder.plainValue(node, type);
    if (plain != null) {
      return () -> plain;
    }
    Supplier<Expr> value = add(node);
    return () -> {
      binder.parameters().meet(value.get(), type);
      return value.get();
    };
  }

  Supplier<Expr> condition(@Nullable SqlNode node) {
    Supplier<Expr> value = node == null ? () -> Constant.TRUE : add(node);
    return () -> Logic.condition(value.get());
  }

  /** A column's default, bound once however many rows take it. */
  Expr defaultOf(RowConstraints rules, Column column) {
    return defaults.computeIfAbsent(column, unused -> rules.defaultOf(column, binder));
  }

  List<SqlNode> nodes() {
    return nodes;
  }

  void fill(List<Expr> outputs) {
    bound = outputs;
  }
}
