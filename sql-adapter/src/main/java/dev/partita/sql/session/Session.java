package dev.partita.sql.session;

import dev.partita.sql.Command;
import dev.partita.sql.Description;
import dev.partita.sql.Execution;
import dev.partita.sql.Outcome;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.advice.WorkloadReview;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.cost.Cost;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.setting.Settings;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.TableStats;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One connection's conversation with a database. Safe from any thread; statements run one at a
 * time. Every failure is a {@link dev.partita.store.error.PartitaException}.
 *
 * <p>Arguments are null or of a class that {@link dev.partita.sql.type.SqlType.Kind#valueClass}
 * names: every whole number is a Long. A session does not keep or change the array.
 */
public interface Session extends AutoCloseable {
  /** A command with its arguments. */
  record Call(Command command, @Nullable Object[] arguments) {}

  /** Splits a script at its semicolons. Empty statements are left out; syntax is checked later. */
  List<Command> split(String script);

  /** Checks a command's syntax, without looking up its names. */
  void checkSyntax(Command command);

  Description describe(Command command);

  Outcome execute(Command command, @Nullable Object[] arguments, Execution execution);

  /**
   * Runs the calls in order as one entry in the cost views. {@code done} gets each one's outcome;
   * the first failure is thrown, and the calls after it do not run.
   */
  void executeBatch(List<Call> calls, Execution execution, Consumer<Outcome> done);

  /**
   * Runs an import or an export on one schema as one statement, which may scan. While one that
   * {@code writes} runs, no other session writes or changes a definition.
   */
  <T> T transfer(
      String label,
      String schema,
      boolean writes,
      Execution execution,
      Function<StatementContext, T> work);

  /** False with autocommit off, and between BEGIN and its COMMIT or ROLLBACK. */
  boolean isAutoCommit();

  /** Turning it on commits the open transaction. */
  void setAutoCommit(boolean autoCommit);

  void commit();

  void rollback();

  /** Marks this point of the transaction, and returns the mark. Autocommit must be off. */
  Object setSavepoint(@Nullable String name);

  void rollbackTo(Object savepoint);

  void releaseSavepoint(Object savepoint);

  /** Whether writes fail, by {@link #setReadOnly} or by the {@code readOnly} property. */
  boolean isReadOnly();

  /** Cannot lift the {@code readOnly} property. */
  void setReadOnly(boolean readOnly);

  /** How long one read or write of a cloud store may take, in milliseconds. Zero for no limit. */
  int networkTimeout();

  void setNetworkTimeout(int millis);

  Settings settings();

  Schema schema();

  /** Asks what other processes have defined in a schema. On a cloud store it costs requests. */
  void refresh(String schema);

  /** The schema in which a bare name is looked up. */
  String currentSchema();

  void setCurrentSchema(String schema);

  /** Those of the store that holds a schema. For {@code sys} or null, the current schema's. */
  Limits limits(@Nullable String schema);

  /** A view's columns. Fails when the view names something that is gone. */
  List<ResultColumn> columns(View view);

  /** Null if its store does not know. */
  @Nullable TableStats stats(Table table);

  /** The cost of the last statement, as in {@code sys.last_statement}; null before the first. */
  @Nullable Cost lastCost();

  /** What all the sessions of this database have done since it was opened. It is free. */
  WorkloadReview review();

  /** True once it is closed or its database is shut down. */
  boolean isClosed();

  /** Rolls back the open transaction. */
  @Override
  void close();
}
