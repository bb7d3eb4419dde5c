package dev.partita.server.operation.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.ServiceException;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.TypeTag;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request's {@code AttributeDefinitions}, and the keys and indexes that are made of them. */
final class KeyDefinitions {
  private final Map<String, Scalar.Kind> kinds = new LinkedHashMap<>();
  private final Set<String> used = new LinkedHashSet<>();

  /** Faults that the service reports only after those of the keys themselves. */
  private final List<ServiceException> deferred = new ArrayList<>();

  KeyDefinitions(Input request) {
    for (Input definition : request.objects("AttributeDefinitions")) {
      if (kinds.put(
              definition.requiredText("AttributeName"),
              TypeTag.valueOf(definition.requiredText("AttributeType")).kind())
          != null) {
        throw ServiceException.validation("Cannot have two attributes with the same name");
      }
    }
  }

  KeySchema tableKey(Input request) {
    if (request.objects("KeySchema").size() > kinds.size()) {
      throw ServiceException.validation(
          "Invalid KeySchema: Some index key attribute have no definition");
    }
    return key(request, false);
  }

  /** Only a global index's key may have several attributes on a side. */
  private KeySchema key(Input owner, boolean global) {
    List<Input> elements = owner.objects("KeySchema");
    List<String> names =
        Lists.transform(elements, element -> element.requiredText("AttributeName"));
    if (!kinds.keySet().containsAll(names)) {
      throw ServiceException.invalidParameter(
          "Some index key attributes are not defined in AttributeDefinitions. Keys: %s, AttributeDefinitions: %s"
              .formatted(names, kinds.keySet()));
    } else if (!elements.get(0).is("KeyType", "HASH")) {
      throw ServiceException.validation(
          "Invalid KeySchema: The first KeySchemaElement is not a HASH key type");
    } else if (!global && elements.size() == 2 && !elements.get(1).is("KeyType", "RANGE")) {
      deferred.add(
          ServiceException.validation(
              "Invalid KeySchema: The second KeySchemaElement is not a RANGE key type"));
    }
    int hashed =
        global ? (int) elements.stream().takeWhile(each -> each.is("KeyType", "HASH")).count() : 1;
    if (global && elements.stream().skip(hashed).anyMatch(each -> each.is("KeyType", "HASH"))) {
      throw ServiceException.invalidParameter(
          "All HASH key attributes must precede RANGE key attributes in the KeySchema");
    }
    used.addAll(names);
    List<KeySchema.Attribute> attributes = Lists.transform(names, this::attribute);
    return new KeySchema(attributes.subList(0, hashed), attributes.subList(hashed, names.size()));
  }

  private KeySchema.Attribute attribute(String name) {
    return new KeySchema.Attribute(name, requireNonNull(kinds.get(name)));
  }

  IndexDef index(Input index, IndexDef.Kind kind) {
    return new IndexDef(
        index.requiredText("IndexName"),
        kind,
        key(index, kind == IndexDef.Kind.GLOBAL),
        included(index.object("Projection")),
        kind == IndexDef.Kind.GLOBAL ? CapacitySettings.throughput(index) : null);
  }

  private @Nullable List<String> included(Input projection) {
    String type = projection.text("ProjectionType");
    if (type == null) {
      deferred.add(ServiceException.invalidParameter("Unknown ProjectionType: null"));
    } else if (type.equals("INCLUDE") != projection.has("NonKeyAttributes")) {
      deferred.add(
          ServiceException.invalidParameter(
              "ProjectionType is %s, but NonKeyAttributes is %s"
                  .formatted(type, type.equals("INCLUDE") ? "not specified" : "specified")));
    }
    return "ALL".equals(type) ? null : projection.texts("NonKeyAttributes");
  }

  void checkWellFormed() {
    if (!deferred.isEmpty()) {
      throw deferred.get(0);
    }
  }

  /** A new table may define only the attributes of its keys. */
  void checkAllUsed(boolean hasIndexes) {
    if (used.size() < kinds.size()) {
      throw ServiceException.invalidParameter(
          hasIndexes
              ? "Some AttributeDefinitions are not used. AttributeDefinitions: %s, keys used: %s"
                  .formatted(kinds.keySet(), used)
              : "Number of attributes in KeySchema does not exactly match number of attributes defined in AttributeDefinitions");
    }
  }
}
