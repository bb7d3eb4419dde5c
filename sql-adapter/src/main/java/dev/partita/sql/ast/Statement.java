package dev.partita.sql.ast;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** A parsed statement. Its queries and expressions are Calcite's nodes. */
public sealed interface Statement
    permits Definition,
        Statement.Query,
        Statement.Change,
        Statement.Explain,
        Statement.ProcedureCall,
        Statement.SetOption,
        Statement.SetSearchPath,
        Statement.ShowOption,
        Statement.ShowTables,
        Statement.ShowCreate,
        Statement.ShowRelation,
        Statement.Begin,
        Statement.SetIsolation,
        Statement.Commit,
        Statement.Rollback,
        Statement.Savepoint,
        Statement.Release,
        Statement.Shutdown,
        Statement.SetConstraints,
        Statement.SetIntegrity {
  /**
   * A query.
   *
   * @param locked with FOR UPDATE, the tables after its OF; with none, it locks them all
   */
  record Query(SqlNode query, @Nullable List<String> locked, OnLocked onLocked)
      implements Statement {
    public Query(SqlNode query) {
      this(query, null, OnLocked.WAIT);
    }

    public boolean forUpdate() {
      return locked != null;
    }

    /** Whether it locks the rows of this item of its FROM. */
    public boolean locks(SqlNode table) {
      String alias = SqlValidatorUtil.alias(table);
      return locked != null
          && (locked.isEmpty() || locked.stream().anyMatch(name -> name.equalsIgnoreCase(alias)));
    }
  }

  /** What FOR UPDATE does with a row that another transaction holds. */
  enum OnLocked {
    WAIT,
    /** NOWAIT. */
    FAIL,
    /** SKIP LOCKED. */
    SKIP
  }

  /** A statement that writes rows. */
  sealed interface Change extends Statement {
    @Nullable SqlNodeList with();

    Target target();

    List<SqlNode> returning();
  }

  /** An UPDATE or a DELETE: a write that finds its rows by a WHERE. */
  sealed interface Search extends Change {
    /** The other tables that take part. */
    @Nullable SqlNode from();

    @Nullable SqlNode where();

    /** The most rows to change. */
    @Nullable SqlNode limit();
  }

  /** The table that a statement writes, and what the statement calls it. */
  record Target(List<String> name, String alias) {}

  /** {@code place = value}, or with no value {@code REMOVE place}. */
  record Assignment(SqlNode place, @Nullable SqlNode value) {}

  /** INSERT or UPSERT. No source is DEFAULT VALUES. */
  record Insert(
      @Nullable SqlNodeList with,
      Target target,
      List<String> columns,
      @Nullable SqlNode source,
      boolean upsert,
      @Nullable OnConflict onConflict,
      List<SqlNode> returning)
      implements Change {}

  /** ON CONFLICT, which with no assignments does nothing. */
  record OnConflict(
      List<String> key,
      @Nullable String constraint,
      List<Assignment> assignments,
      @Nullable SqlNode where) {
    /** What its expressions call the row that was brought. */
    public static final String EXCLUDED = "excluded";
  }

  /** UPDATE, with the other tables of its FROM. */
  record Update(
      @Nullable SqlNodeList with,
      Target target,
      List<Assignment> assignments,
      @Nullable SqlNode from,
      @Nullable SqlNode where,
      @Nullable SqlNode limit,
      List<SqlNode> returning)
      implements Search {}

  /** DELETE, with the other tables of its USING. */
  record Delete(
      @Nullable SqlNodeList with,
      Target target,
      @Nullable SqlNode from,
      @Nullable SqlNode where,
      @Nullable SqlNode limit,
      List<SqlNode> returning)
      implements Search {}

  /** MERGE. */
  record Merge(
      @Nullable SqlNodeList with,
      Target target,
      SqlNode source,
      SqlNode on,
      List<MergeClause> clauses,
      List<SqlNode> returning)
      implements Change {}

  /** One WHEN of a MERGE. */
  record MergeClause(boolean matched, @Nullable SqlNode when, MergeAction action) {}

  /** What a WHEN does. */
  sealed interface MergeAction {
    /** UPDATE. */
    record Change(List<Assignment> assignments) implements MergeAction {}

    /** INSERT. */
    record Add(List<String> columns, List<SqlNode> values) implements MergeAction {}

    /** DELETE. */
    record Remove() implements MergeAction {}

    /** DO NOTHING. */
    record Skip() implements MergeAction {}
  }

  /** EXPLAIN of a query or a write. */
  record Explain(Statement statement, boolean analyze) implements Statement {}

  /** CALL, with a query whose one row holds the arguments. */
  record ProcedureCall(Procedure procedure, Query arguments) implements Statement {
    public static ProcedureCall of(List<String> name, List<SqlNode> arguments) {
      Procedure procedure = Procedure.named(name, arguments.size());
      // A query cannot be without columns.
      List<SqlNode> items = arguments.isEmpty() ? List.of(SqlNodes.nameAsText(name)) : arguments;
      return new ProcedureCall(
          procedure,
          new Query(
              SqlNodes.select(
                  items.stream().map(item -> SqlNodes.labelled(item, "argument")).toList(),
                  null,
                  null)));
    }
  }

  /** SET; with no value RESET; with no name either, RESET ALL. */
  record SetOption(@Nullable String name, @Nullable String value) implements Statement {}

  /**
   * SET search_path, or with {@code mustExist} SET SCHEMA.
   *
   * @param schemas null for the default
   */
  record SetSearchPath(@Nullable List<String> schemas, boolean mustExist) implements Statement {
    public static final String NAME = "search_path";

    /** Whether SET, RESET and SHOW mean the search path by this name. The other is H2's. */
    public static boolean isCalled(@Nullable String name) {
      return NAME.equalsIgnoreCase(name) || "schema_search_path".equalsIgnoreCase(name);
    }
  }

  /** SHOW of a setting. */
  record ShowOption(String name) implements Statement {}

  /** SHOW TABLES. */
  record ShowTables() implements Statement {}

  /** DESCRIBE, or SHOW INDEXES. */
  record ShowRelation(Part part, List<String> name) implements Statement {
    /** What it lists. */
    public enum Part {
      COLUMNS,
      INDEXES
    }
  }

  /** SHOW CREATE TABLE or VIEW. */
  record ShowCreate(List<String> name) implements Statement {}

  /** BEGIN, with the level that it names. */
  record Begin(@Nullable IsolationLevel level) implements Statement {}

  /** SET TRANSACTION, or {@code forSession} SET SESSION CHARACTERISTICS. */
  record SetIsolation(IsolationLevel level, boolean forSession) implements Statement {}

  /** COMMIT. */
  record Commit() implements Statement {}

  /** ROLLBACK, of everything or to a savepoint. */
  record Rollback(@Nullable String savepoint) implements Statement {}

  /** SAVEPOINT. */
  record Savepoint(String name) implements Statement {}

  /** RELEASE SAVEPOINT. */
  record Release(String name) implements Statement {}

  /** SET CONSTRAINTS, which with no names is for ALL. */
  record SetConstraints(List<List<String>> names, boolean deferred) implements Statement {}

  /** SET REFERENTIAL_INTEGRITY. */
  record SetIntegrity(boolean on) implements Statement {}

  /** SHUTDOWN. */
  record Shutdown() implements Statement {}
}
