package dev.partita.server.operation.stream;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.call.ServiceOperation;
import dev.partita.server.operation.table.TableDescriber;
import dev.partita.server.operation.table.TableNotes;
import dev.partita.server.protocol.Arns;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.server.protocol.Shape;
import dev.partita.store.item.Num;
import dev.partita.store.simulation.StreamPage;
import dev.partita.store.simulation.StreamRecord;
import dev.partita.store.simulation.StreamState;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;

/** Listing and describing streams, and reading their shards. */
public final class StreamOperations {
  private static final int MOST_LISTED = 100;
  private static final int MOST_RECORDS = 1000;
  private static final Shape ARN = Shape.text().length(37, 1024);
  private static final Shape SHARD_ID = Shape.text().length(28, 65);
  private static final Shape LIST_LIMIT = Shape.number().atLeast(1).atMost(MOST_LISTED);

  public static final ImmutableList<ServiceOperation> ALL =
      ImmutableList.of(
          new ServiceOperation(
              "ListStreams",
              Shape.object()
                  .optional("TableName", Shape.name(3))
                  .optional("Limit", LIST_LIMIT)
                  .optional("ExclusiveStartStreamArn", ARN),
              StreamOperations::list),
          new ServiceOperation(
              "DescribeStream",
              Shape.object()
                  .required("StreamArn", ARN)
                  .optional("Limit", LIST_LIMIT)
                  .optional("ExclusiveStartShardId", SHARD_ID)
                  .optional(
                      "ShardFilter",
                      Shape.object()
                          .required("Type", Shape.oneOf("CHILD_SHARDS"))
                          .required("ShardId", SHARD_ID)),
              StreamOperations::describe),
          new ServiceOperation(
              "GetShardIterator",
              Shape.object()
                  .required("StreamArn", ARN)
                  .required("ShardId", SHARD_ID)
                  .required(
                      "ShardIteratorType",
                      Shape.oneOf(
                          "TRIM_HORIZON",
                          "LATEST",
                          "AT_SEQUENCE_NUMBER",
                          "AFTER_SEQUENCE_NUMBER",
                          "AT_TIMESTAMP"))
                  .optional("SequenceNumber", Shape.text().length(21, 40))
                  .optional("Timestamp", Shape.number()),
              StreamOperations::iterator),
          new ServiceOperation(
              "GetRecords",
              Shape.object()
                  .required("ShardIterator", Shape.text().length(1, 2048))
                  .optional("Limit", Shape.number().atLeast(1).atMost(MOST_RECORDS)),
              StreamOperations::records));

  private StreamOperations() {}

  private static Output list(ServiceCall call) {
    Input in = call.input();
    String table = in.has("TableName") ? Arns.tableName(in.requiredText("TableName")) : null;
    List<StreamState> all =
        call.simulation().streams().list().stream()
            .filter(stream -> table == null || stream.table().name().equals(table))
            .toList();
    if (table != null && all.isEmpty() && call.findTable(table) == null) {
      throw ServiceException.notFound("Table: " + table + " not found");
    }
    String start =
        in.has("ExclusiveStartStreamArn")
            ? resource(in.requiredText("ExclusiveStartStreamArn"))
            : "";
    List<StreamState> rest =
        all.stream()
            .filter(stream -> resource(call, stream).compareTo(start) > 0)
            .sorted(Comparator.comparing(stream -> resource(call, stream)))
            .toList();
    List<StreamState> page = page(in, rest);
    return new Output()
        .put("Streams", Lists.transform(page, stream -> named(call, stream)))
        .put(
            "LastEvaluatedStreamArn",
            page.size() < rest.size()
                ? Arns.ofStream(call.region(), page.get(page.size() - 1))
                : null);
  }

  private static <T> List<T> page(Input in, List<T> rest) {
    return rest.subList(0, (int) Math.min(rest.size(), in.number("Limit", MOST_LISTED)));
  }

  private static Output named(ServiceCall call, StreamState stream) {
    return new Output()
        .put("StreamArn", Arns.ofStream(call.region(), stream))
        .put("StreamLabel", Arns.streamLabel(stream))
        .put("TableName", stream.table().name());
  }

  private static String resource(ServiceCall call, StreamState stream) {
    return resource(Arns.ofStream(call.region(), stream));
  }

  private static String resource(String arn) {
    String resource = Arns.streamResource(arn);
    if (resource == null) {
      throw ServiceException.validation("Invalid StreamArn");
    }
    return resource;
  }

  private static StreamState stream(ServiceCall call) {
    String arn = call.input().requiredText("StreamArn");
    String wanted = resource(arn);
    return call.simulation().streams().list().stream()
        .filter(stream -> resource(call, stream).equals(wanted))
        .min(Comparator.comparing(StreamState::closed))
        .orElseThrow(() -> ServiceException.notFound("Stream: " + arn + " not found"));
  }

  private static Output describe(ServiceCall call) {
    Input in = call.input();
    StreamState stream = stream(call);
    String start = requireNonNullElse(in.text("ExclusiveStartShardId"), "");
    String parent = in.object("ShardFilter").text("ShardId");
    List<ServedShard> rest =
        ServedShard.allOf(stream).stream()
            .filter(shard -> shard.id().compareTo(start) > 0)
            .filter(shard -> parent == null || parent.equals(shard.parentId()))
            .toList();
    List<ServedShard> page = page(in, rest);
    return new Output()
        .put(
            "StreamDescription",
            named(call, stream)
                .put("StreamStatus", stream.closed() ? "DISABLED" : "ENABLED")
                .put("StreamViewType", TableNotes.streamViewType(stream.properties()))
                .put("CreationRequestDateTime", BigDecimal.valueOf(stream.started(), 3))
                .put("KeySchema", TableDescriber.key(stream.table().key()))
                .put("Shards", Lists.transform(page, ServedShard::describe))
                .put(
                    "LastEvaluatedShardId",
                    page.size() < rest.size() ? page.get(page.size() - 1).id() : null));
  }

  private static Output iterator(ServiceCall call) {
    Input in = call.input();
    String type = in.requiredText("ShardIteratorType");
    checkGivenOnlyIf(type.endsWith("SEQUENCE_NUMBER"), in, "SequenceNumber");
    checkGivenOnlyIf(type.equals("AT_TIMESTAMP"), in, "Timestamp");
    ServedShard shard =
        ServedShard.allOf(stream(call)).stream()
            .filter(each -> in.is("ShardId", each.id()))
            .findFirst()
            .orElseThrow(() -> ServiceException.notFound("Shard does not exist"));
    long afterSeq =
        switch (type) {
          case "TRIM_HORIZON" -> shard.trimHorizon();
          case "LATEST" -> shard.shard().lastSeq();
          case "AT_TIMESTAMP" ->
              before(call, shard, ((Num) requireNonNull(in.raw("Timestamp"))).decimal());
          case "AT_SEQUENCE_NUMBER" ->
              Math.max(
                  shard.shard().afterSeq(), shard.seqOf(in.requiredText("SequenceNumber")) - 1);
          default -> shard.seqOf(in.requiredText("SequenceNumber"));
        };
    shard.checkKept(afterSeq);
    return new Output().put("ShardIterator", ShardIterator.issue(call, shard, afterSeq));
  }

  private static void checkGivenOnlyIf(boolean needed, Input in, String member) {
    if (needed != in.has(member)) {
      throw ServiceException.validation(
          "%s must %sbe specified for the ShardIteratorType %s"
              .formatted(member, needed ? "" : "not ", in.requiredText("ShardIteratorType")));
    }
  }

  /** Bisects for the place before the first record whose whole second is not before a time. */
  private static long before(ServiceCall call, ServedShard shard, BigDecimal seconds) {
    if (seconds.compareTo(BigDecimal.valueOf(call.simulation().now().toEpochMilli(), 3)) > 0) {
      throw ServiceException.validation("The Timestamp cannot be later than the current time");
    }
    long low = shard.trimHorizon();
    long high = shard.shard().lastSeq();
    while (low < high) {
      long middle = (low + high) >>> 1;
      boolean earlier =
          read(call, shard.stream().id(), middle, 1).records().stream()
              .allMatch(
                  next -> BigDecimal.valueOf(next.at().getEpochSecond()).compareTo(seconds) < 0);
      if (earlier) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static StreamPage read(ServiceCall call, int stream, long afterSeq, int limit) {
    StreamPage page = call.simulation().streams().read(stream, afterSeq, limit);
    if (page == null) {
      throw ServiceException.notFound("Stream does not exist");
    }
    return page;
  }

  private static Output records(ServiceCall call) {
    ShardIterator place = ShardIterator.parse(call.input().requiredText("ShardIterator"));
    place.checkFresh(call.simulation().now());
    StreamPage page =
        read(
            call,
            place.stream(),
            place.afterSeq(),
            (int) call.input().number("Limit", MOST_RECORDS));
    ServedShard shard =
        ServedShard.allOf(page.stream()).stream()
            .filter(each -> each.shard().started() == place.shard())
            .findFirst()
            .orElseThrow(ServedShard::trimmed);
    shard.checkKept(place.afterSeq());
    long end = shard.shard().lastSeq();
    List<StreamRecord> changes = page.records().stream().filter(each -> each.seq() <= end).toList();
    long reached = changes.isEmpty() ? place.afterSeq() : changes.get(changes.size() - 1).seq();
    return new Output()
        .put(
            "Records",
            changes.stream()
                .filter(shard::shows)
                .map(each -> shard.describe(each, call.region()))
                .toList())
        .put(
            "NextShardIterator",
            shard.shard().closed() && reached >= end
                ? null
                : ShardIterator.issue(call, shard, reached));
  }
}
