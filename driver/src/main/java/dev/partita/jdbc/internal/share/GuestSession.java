package dev.partita.jdbc.internal.share;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.Reflection;
import dev.partita.jdbc.internal.share.RemoteSession.BatchRun;
import dev.partita.jdbc.internal.share.RemoteSession.OpenResult;
import dev.partita.jdbc.internal.share.RemoteSession.Options;
import dev.partita.jdbc.internal.share.RemoteSession.RemoteOutcome;
import dev.partita.jdbc.internal.share.RemoteSession.Step;
import dev.partita.sql.Command;
import dev.partita.sql.Description;
import dev.partita.sql.Execution;
import dev.partita.sql.Outcome;
import dev.partita.sql.Rows;
import dev.partita.sql.parse.Script;
import dev.partita.sql.session.CommandSession;
import dev.partita.sql.session.Session;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stands in for the session that the owner keeps for a guest. */
final class GuestSession implements CommandSession {
  private static final int MOST_CALLS_A_PART = 1000;

  private final OwnerLink link;

  /** A batch takes several calls, between which no other may start. */
  private final Object batchLock = new Object();

  GuestSession(OwnerLink link) {
    this.link = link;
  }

  /** The owner's session, whose calls stop when {@code execution} is cancelled. */
  private RemoteSession remote(@Nullable Execution execution) {
    return Reflection.newProxy(
        RemoteSession.class,
        (proxy, method, arguments) ->
            link.call(method, arguments == null ? new Object[0] : arguments, execution));
  }

  private static Script.Piece piece(Command command) {
    return (Script.Piece) command;
  }

  @Override
  public List<Command> split(String script) {
    return List.copyOf(Script.split(script));
  }

  @Override
  public void checkSyntax(Command command) {
    remote(null).checkSyntax(piece(command));
  }

  @Override
  public Description describe(Command command) {
    return remote(null).describe(piece(command));
  }

  /** Never the same, since the owner may change a definition at any time. */
  @Override
  public Object schema() {
    return new Object();
  }

  @Override
  public Outcome execute(Command command, @Nullable Object[] arguments, Execution execution) {
    Step<RemoteOutcome> step =
        remote(execution).execute(piece(command), arguments, Options.of(execution));
    execution.report(step.cost(), step.warnings());
    if (step.failure() != null) {
      throw step.failure().toPartitaException();
    }
    return outcome(requireNonNull(step.value()), execution);
  }

  @Override
  public void executeBatch(List<Session.Call> calls, Execution execution, Consumer<Outcome> done) {
    RemoteSession remote = remote(execution);
    synchronized (batchLock) {
      addToBatch(remote, calls, true);
      Step<Integer> step = remote.executeBatch(Options.of(execution));
      execution.report(step.cost(), step.warnings());
      for (int left = requireNonNull(step.value()); left > 0; ) {
        for (RemoteOutcome outcome : remote(null).batchOutcomes()) {
          done.accept(outcome(outcome, new Execution()));
          left--;
        }
      }
      if (step.failure() != null) {
        throw step.failure().toPartitaException();
      }
    }
  }

  /** Halves the calls until each part fits in a frame. */
  private static void addToBatch(RemoteSession remote, List<Session.Call> calls, boolean first) {
    if (calls.size() <= MOST_CALLS_A_PART) {
      try {
        remote.addToBatch(runs(calls), first);
        return;
      } catch (PartitaException e) {
        if (e.code() != ErrorCode.LIMIT || calls.size() <= 1) {
          throw e;
        }
      }
    }
    addToBatch(remote, calls.subList(0, calls.size() / 2), first);
    addToBatch(remote, calls.subList(calls.size() / 2, calls.size()), false);
  }

  private static List<BatchRun> runs(List<Session.Call> calls) {
    List<BatchRun> runs = new ArrayList<>();
    for (Session.Call call : calls) {
      if (runs.isEmpty() || !runs.get(runs.size() - 1).command().equals(piece(call.command()))) {
        runs.add(new BatchRun(piece(call.command()), new ArrayList<>()));
      }
      runs.get(runs.size() - 1).arguments().add(call.arguments());
    }
    return runs;
  }

  private Outcome outcome(RemoteOutcome outcome, Execution execution) {
    return new Outcome(
        outcome.rows() == null ? null : rows(outcome.rows(), execution),
        outcome.count(),
        outcome.generatedKeys() == null ? null : rows(outcome.generatedKeys(), execution));
  }

  Rows rows(OpenResult result, Execution execution) {
    return new GuestRows(result, execution, remote(execution), link);
  }
}
