package dev.partita.server.operation.partiql;

import static dev.partita.server.protocol.ServiceException.validation;
import static java.util.Objects.requireNonNullElse;

import dev.partita.server.call.ServiceCall;
import dev.partita.server.operation.item.ItemReplies;
import dev.partita.server.partiql.PartiqlStatement;
import dev.partita.server.protocol.ErrorWording;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.request.Read;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** BatchExecuteStatement. Each statement succeeds or fails by itself. */
final class StatementBatch {
  private final ServiceCall call;

  /** Whether each statement that parsed is a read. */
  private final Set<Boolean> kinds = new HashSet<>();

  private final List<Map.Entry<String, Key>> keys = new ArrayList<>();

  StatementBatch(ServiceCall call) {
    this.call = call;
  }

  Output run() {
    List<Supplier<Output>> steps =
        call.input().objects("Statements").stream().map(this::prepare).toList();
    if (kinds.size() > 1) {
      throw validation("Read and write requests together in the same batch is not supported.");
    } else if (new HashSet<>(keys).size() < keys.size()) {
      throw validation("Provided list of item keys contains duplicates");
    }
    List<Output> responses = steps.stream().map(Supplier::get).toList();
    List<Output> capacities = ItemReplies.capacities(call, false);
    return new Output()
        .put("Responses", responses)
        .putAny("ConsumedCapacity", requireNonNullElse(capacities, List.of()));
  }

  /** The step that gives a statement's response. Only one that reached a table names it. */
  private Supplier<Output> prepare(Input input) {
    String table = null;
    try {
      PartiqlStatement statement = StatementRequest.parseAlone(input);
      kinds.add(statement instanceof PartiqlStatement.Select);
      table = statement.source().table();
      StatementRequest request = StatementRequest.of(call, input, statement);
      table = null;
      if (statement instanceof PartiqlStatement.Select) {
        Key key = request.keyToGet(call.operation());
        Read get = new Read.Get(request.table().name(), key, request.consistency());
        return step(request, key, () -> request.shown(call.read(get)));
      }
      StatementWrite write = StatementWrite.of(call, request);
      return step(request, write.key(), () -> write.run(call));
    } catch (ServiceException | PartitaException e) {
      Output refusal = failure(e).put("TableName", table);
      return () -> refusal;
    }
  }

  private Supplier<Output> step(StatementRequest request, Key key, Supplier<@Nullable Item> work) {
    keys.add(Map.entry(request.table().name(), key));
    return () -> {
      Output response = new Output().put("TableName", request.statement().source().table());
      try {
        return response.put("Item", work.get());
      } catch (ServiceException | PartitaException e) {
        return response.putAll(failure(e));
      }
    };
  }

  private Output failure(RuntimeException thrown) {
    ServiceException error =
        thrown instanceof PartitaException stores
            ? ErrorWording.of(stores, call.region())
            : (ServiceException) thrown;
    return new Output().put("Error", error.reason());
  }
}
