package dev.partita.store.table;

import com.google.common.collect.ImmutableMap;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.StoreRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table.
 *
 * @param indexes those that can be read
 * @param declaration what the layer above declared about it; the store keeps it and never reads it.
 *     Empty for a table that another program made
 * @param types of its declared attributes; for an Azure table that another program made, those
 *     found in a sample
 */
public record TableDef(
    String name,
    KeySchema key,
    List<IndexDef> indexes,
    @Nullable Throughput throughput,
    String declaration,
    Features features,
    Map<String, AttributeType> types,
    CloudState cloud) {
  public TableDef {
    indexes = List.copyOf(indexes);
    types = ImmutableMap.copyOf(types);
  }

  public TableDef(
      String name,
      KeySchema key,
      List<IndexDef> indexes,
      @Nullable Throughput throughput,
      String declaration) {
    this(name, key, indexes, throughput, declaration, Features.NONE, Map.of(), CloudState.OWN);
  }

  public TableDef withFeatures(Features newFeatures) {
    return new TableDef(name, key, indexes, throughput, declaration, newFeatures, types, cloud);
  }

  public TableDef withDeclaration(String text) {
    return new TableDef(name, key, indexes, throughput, text, features, types, cloud);
  }

  public TableDef withIndexes(List<IndexDef> newIndexes) {
    return new TableDef(name, key, newIndexes, throughput, declaration, features, types, cloud);
  }

  public TableDef withCloud(CloudState state) {
    return new TableDef(name, key, indexes, throughput, declaration, features, types, state);
  }

  public TableDef withName(String newName) {
    return new TableDef(newName, key, indexes, throughput, declaration, features, types, cloud);
  }

  /** This table with each of its indexes, readable or not, under another name. */
  public TableDef withIndexNames(UnaryOperator<String> rename) {
    return withIndexes(
            indexes.stream().map(each -> each.withName(rename.apply(each.name()))).toList())
        .withCloud(
            cloud.withUnreadable(
                cloud.unreadableIndexes().stream()
                    .map(each -> each.withName(rename.apply(each.name())))
                    .toList()));
  }

  /** The name that its service knows it by. See {@link StoredNames}. */
  public String storedName() {
    return Objects.requireNonNullElse(cloud.storedNames().table(), name);
  }

  /** This table and its indexes under the names that their service knows. */
  public TableDef asStored() {
    return withName(storedName())
        .withIndexNames(cloud.storedNames()::ofIndex)
        .withStoredNames(StoredNames.SAME);
  }

  public TableDef withStoredNames(StoredNames names) {
    return withCloud(cloud.withStoredNames(names));
  }

  /** This table without the index of exactly this name, readable or not. */
  public TableDef withoutIndex(String indexName) {
    return withIndexes(indexes.stream().filter(each -> !each.name().equals(indexName)).toList())
        .withCloud(
            cloud.withUnreadable(
                cloud.unreadableIndexes().stream()
                    .filter(each -> !each.name().equals(indexName))
                    .toList()));
  }

  /** The names of all its indexes, readable or not. */
  public List<String> indexNames() {
    return Stream.concat(
            indexes.stream().map(IndexDef::name),
            cloud.unreadableIndexes().stream().map(UnreadableIndex::name))
        .toList();
  }

  /** Its indexes, once those that are being built are ready. */
  public List<IndexDef> indexesWhenBuilt() {
    return Stream.concat(
            indexes.stream(),
            cloud.unreadableIndexes().stream().flatMap(each -> Stream.ofNullable(each.whenBuilt())))
        .toList();
  }

  /** Those of its key and then of its indexes' keys, each once. */
  public List<KeySchema.Attribute> keyAttributes() {
    return Stream.concat(Stream.of(key), indexes.stream().map(IndexDef::key))
        .flatMap(each -> each.attributes().stream())
        .distinct()
        .toList();
  }

  /** Whether the attribute is in its key, or in that of any index, readable or not. */
  public boolean isInAnyKey(String attribute) {
    return key.has(attribute)
        || indexes.stream().anyMatch(index -> index.key().has(attribute))
        || cloud.unreadableIndexes().stream()
            .anyMatch(index -> index.keyNames().contains(attribute));
  }

  /** Whether another program decides how its keys are spelled and its values typed. */
  public boolean isVerbatim() {
    AttributeType type = types.get(key.partition().name());
    return type != null && type.kind() == AttributeType.Kind.VERBATIM;
  }

  /** Whether a declared column, and not another program, decides how this attribute is stored. */
  public boolean decidesType(String attribute) {
    return !isVerbatim() && types.containsKey(attribute);
  }

  /**
   * This table with other types. An attribute keeps its type if stored values would read
   * differently under the new one, or if it is another program's.
   */
  public TableDef withTypes(Map<String, AttributeType> newTypes) {
    Map<String, AttributeType> kept = new LinkedHashMap<>(newTypes);
    if (isVerbatim()) {
      kept.values().removeIf(AttributeType::isJsonText);
      kept.putAll(types);
    } else {
      kept.replaceAll((attribute, type) -> types.getOrDefault(attribute, type).becoming(type));
    }
    return new TableDef(name, key, indexes, throughput, declaration, features, kept, cloud);
  }

  public IndexDef requireIndex(String indexName) {
    return index(indexName)
        .orElseThrow(
            () ->
                ErrorCode.NO_SUCH_TABLE
                    .error("Table " + name + " has no index " + indexName + ".")
                    .breaking(StoreRule.NO_SUCH_INDEX, indexName));
  }

  /** The key of the index of exactly this name, or with no such index, the table's. */
  public KeySchema keyOf(@Nullable String indexName) {
    return Optional.ofNullable(indexName).flatMap(this::index).map(IndexDef::key).orElse(key);
  }

  /** The index of exactly this name. */
  public Optional<IndexDef> index(String indexName) {
    return indexes.stream().filter(index -> index.name().equals(indexName)).findFirst();
  }
}
