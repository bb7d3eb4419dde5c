package dev.partita.server.operation.table;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.call.ServiceOperation;
import dev.partita.server.protocol.Arns;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.server.protocol.Shape;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import dev.partita.store.table.TableProperties;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tags and resource policies, which address a table by its ARN. No policy is enforced. */
public final class ResourceOperations {
  private static final int MOST_TAGS = 50;
  private static final int MOST_POLICY_BYTES = 20 * 1024;
  private static final Shape ON_RESOURCE =
      Shape.object().required("ResourceArn", Shape.text().length(1, 1283));

  public static final ImmutableList<ServiceOperation> ALL =
      ImmutableList.of(
          new ServiceOperation(
              "TagResource",
              ON_RESOURCE.required("Tags", TableShapes.TAGS),
              ResourceOperations::tag),
          new ServiceOperation(
              "UntagResource",
              ON_RESOURCE.required("TagKeys", Shape.listOf(Shape.text())),
              ResourceOperations::untag),
          new ServiceOperation("ListTagsOfResource", ON_RESOURCE, ResourceOperations::listTags),
          new ServiceOperation(
              "PutResourcePolicy",
              ON_RESOURCE.required("Policy", Shape.text()),
              ResourceOperations::putPolicy),
          new ServiceOperation("GetResourcePolicy", ON_RESOURCE, ResourceOperations::getPolicy),
          new ServiceOperation(
              "DeleteResourcePolicy", ON_RESOURCE, ResourceOperations::deletePolicy));

  private ResourceOperations() {}

  /** The service does not say whether another account has a table. */
  private static String tableOf(ServiceCall call) {
    String arn = call.input().requiredText("ResourceArn");
    String account = Arns.account(arn);
    if (account == null) {
      throw ServiceException.validation(
          "Invalid TableArn: Invalid ResourceArn provided as input " + arn);
    } else if (call.findTable(arn) != null) {
      return Arns.tableName(arn);
    }
    throw account.equals(Arns.ACCOUNT)
        ? ServiceException.notFound("ResourceArn: " + arn + " not found")
        : new ServiceException(
            "AccessDeniedException",
            "Access is denied: %s is no table of this database, whose account is %s"
                .formatted(arn, Arns.ACCOUNT));
  }

  private static Input notes(ServiceCall call) {
    return TableNotes.of(call.simulation().tables().properties(tableOf(call)));
  }

  private static Output tag(ServiceCall call) {
    String table = tableOf(call);
    List<Input> tags = call.input().objects("Tags");
    if (tags.isEmpty()) {
      throw ServiceException.validation("Atleast one Tag needs to be provided as Input.");
    }
    call.configure(table, properties -> withTags(properties, tags));
    return new Output();
  }

  static TableProperties withTags(TableProperties properties, List<Input> added) {
    Map<String, Value> tags = tagsOf(properties);
    Set<String> seen = new HashSet<>();
    for (Input tag : added) {
      String key = tag.requiredText("Key");
      if (key.startsWith("aws:")) {
        throw ServiceException.validation("Tag Key cannot be prefixed with aws:, Key: " + key);
      } else if (!seen.add(key)) {
        throw ServiceException.validation(
            "Duplicate Tag Keys provided as input: Duplicate Tag Key found " + key);
      }
      tags.put(key, new Text(tag.requiredText("Value")));
    }
    if (tags.size() > MOST_TAGS) {
      throw ServiceException.invalidParameter(
          "Too many tags: a resource can have at most " + MOST_TAGS);
    }
    return properties.withNote(TableNotes.TAGS, new MapValue(tags));
  }

  private static Map<String, Value> tagsOf(TableProperties properties) {
    return new TreeMap<>(TableNotes.of(properties).object(TableNotes.TAGS).members());
  }

  private static Output untag(ServiceCall call) {
    String table = tableOf(call);
    List<String> keys = call.input().texts("TagKeys");
    if (keys.isEmpty()) {
      throw ServiceException.validation("Atleast one Tag Key needs to be provided as Input.");
    }
    call.configure(
        table,
        properties ->
            properties.withNote(
                TableNotes.TAGS,
                new MapValue(Maps.filterKeys(tagsOf(properties), key -> !keys.contains(key)))));
    return new Output();
  }

  private static Output listTags(ServiceCall call) {
    return new Output()
        .put(
            "Tags",
            notes(call).object(TableNotes.TAGS).members().entrySet().stream()
                .map(tag -> new Output().put("Key", tag.getKey()).put("Value", tag.getValue()))
                .toList());
  }

  private static Output putPolicy(ServiceCall call) {
    call.configure(
        tableOf(call),
        properties -> {
          checkRevision(call, TableNotes.of(properties));
          return withPolicy(call, properties, call.input().requiredText("Policy"));
        });
    return new Output().put("RevisionId", revision(notes(call)));
  }

  /**
   * A revision is the time of the change, or one more than the last, since a clock can stand still.
   */
  static TableProperties withPolicy(ServiceCall call, TableProperties properties, String policy) {
    if (Text.sizeOf(policy) > MOST_POLICY_BYTES) {
      throw ServiceException.invalidParameter(
          "Maximum policy size of " + MOST_POLICY_BYTES + " bytes exceeded");
    } else if (!(Json.parse(policy) instanceof MapValue document)
        || !document.entries().containsKey("Statement")) {
      throw ServiceException.invalidParameter(
          "Invalid policy document: Missing required field Statement");
    }
    Input notes = TableNotes.of(properties);
    long revision =
        Math.max(
            call.simulation().now().toEpochMilli(),
            notes.number(TableNotes.POLICY_REVISION, 0) + 1);
    return notes.is(TableNotes.POLICY, policy)
        ? properties
        : properties
            .withNote(TableNotes.POLICY, new Text(policy))
            .withNote(TableNotes.POLICY_REVISION, Num.of(revision));
  }

  private static @Nullable String revision(Input notes) {
    return notes.has(TableNotes.POLICY)
        ? Long.toString(notes.number(TableNotes.POLICY_REVISION, 0))
        : null;
  }

  private static void checkRevision(ServiceCall call, Input notes) {
    String expected = call.input().text("ExpectedRevisionId");
    if (expected != null && !expected.equals(requireNonNullElse(revision(notes), "NO_POLICY"))) {
      throw noPolicy(call);
    }
  }

  private static ServiceException noPolicy(ServiceCall call) {
    return new ServiceException(
        "PolicyNotFoundException",
        "Resource-based policy not found for the provided ResourceArn: "
            + call.input().requiredText("ResourceArn"));
  }

  private static Output getPolicy(ServiceCall call) {
    Input notes = notes(call);
    if (!notes.has(TableNotes.POLICY)) {
      throw noPolicy(call);
    }
    return new Output()
        .put("Policy", notes.text(TableNotes.POLICY))
        .put("RevisionId", revision(notes));
  }

  private static Output deletePolicy(ServiceCall call) {
    Output reply = new Output();
    call.configure(
        tableOf(call),
        properties -> {
          checkRevision(call, TableNotes.of(properties));
          reply.put("RevisionId", revision(TableNotes.of(properties)));
          return properties.withNote(TableNotes.POLICY, null);
        });
    return reply;
  }
}
