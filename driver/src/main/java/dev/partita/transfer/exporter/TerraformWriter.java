package dev.partita.transfer.exporter;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import dev.partita.store.item.Text;
import dev.partita.store.item.TypeTag;
import dev.partita.store.json.Json;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stored table's definition as a Terraform resource. */
final class TerraformWriter {
  private TerraformWriter() {}

  static String text(TableDef table) {
    Map<String, Object> top = new LinkedHashMap<>();
    top.put("name", table.name());
    top.put("billing_mode", table.throughput() == null ? "PAY_PER_REQUEST" : "PROVISIONED");
    addKey(table.key(), true, table.throughput(), top);
    List<String> regions = table.features().regions();
    if (table.features().stream() || !regions.isEmpty()) {
      top.put("stream_enabled", true);
      top.put("stream_view_type", "NEW_AND_OLD_IMAGES");
    }
    StringBuilder text = new StringBuilder();
    if (!regions.isEmpty()) {
      text.append("# Apply this with a provider for the region %s.\n".formatted(regions.get(0)));
    }
    String label = table.name().replaceAll("[^\\w-]", "_").replaceFirst("^[\\d-]", "_$0");
    text.append("resource \"aws_dynamodb_table\" \"%s\" {\n".formatted(label));
    text.append(arguments(top, "  "));
    for (KeySchema.Attribute each : table.keyAttributes()) {
      String type = TypeTag.of(each.kind()).name();
      text.append(block("attribute", ImmutableMap.of("name", each.name(), "type", type)));
    }
    table.indexes().forEach(index -> text.append(index(table, index)));
    String ttl = table.features().ttl();
    if (ttl != null) {
      text.append(block("ttl", ImmutableMap.of("attribute_name", ttl, "enabled", true)));
    }
    regions.stream()
        .skip(1)
        .forEach(region -> text.append(block("replica", Map.of("region_name", region))));
    return text.append("}\n").toString();
  }

  private static String index(TableDef table, IndexDef index) {
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("name", index.name());
    addKey(index.key(), index.isGlobal(), index.statedThroughput(table.throughput()), values);
    values.put("projection_type", index.projectionType(table.key()));
    List<String> included = index.nonKeyAttributes(table.key());
    if (!included.isEmpty()) {
      values.put("non_key_attributes", included);
    }
    KeySchema key = index.key();
    String keyBlocks =
        !key.isMultiAttribute()
            ? ""
            : key.names().stream()
                .map(
                    name ->
                        block(
                            "key_schema",
                            ImmutableMap.of("attribute_name", name, "key_type", key.keyType(name)),
                            "    ",
                            ""))
                .collect(joining());
    return block(
        (index.isGlobal() ? "global" : "local") + "_secondary_index", values, "  ", keyBlocks);
  }

  private static void addKey(
      KeySchema key, boolean withHash, @Nullable Throughput units, Map<String, Object> values) {
    if (withHash && !key.isMultiAttribute()) {
      values.put("hash_key", key.partition().name());
    }
    if (key.sort() != null && !key.isMultiAttribute()) {
      values.put("range_key", key.sort().name());
    }
    if (units != null) {
      values.put("read_capacity", units.readUnits());
      values.put("write_capacity", units.writeUnits());
    }
  }

  private static String block(String name, Map<String, ?> values) {
    return block(name, values, "  ", "");
  }

  private static String block(String name, Map<String, ?> values, String indent, String nested) {
    return "\n"
        + indent
        + name
        + " {\n"
        + arguments(values, indent + "  ")
        + nested
        + indent
        + "}\n";
  }

  /** Aligned as {@code terraform fmt} does. */
  private static String arguments(Map<String, ?> values, String indent) {
    int width = values.keySet().stream().mapToInt(String::length).max().orElse(0);
    return values.entrySet().stream()
        .map(
            each ->
                indent
                    + Strings.padEnd(each.getKey(), width, ' ')
                    + " = "
                    + literal(each.getValue()))
        .collect(joining("\n", "", "\n"));
  }

  /** In a string, a dollar or percent sign before a brace would start a template. */
  private static String literal(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(TerraformWriter::literal).collect(joining(", ", "[", "]"));
    }
    return value instanceof String text
        ? Json.write(new Text(text)).replace("${", "$${").replace("%{", "%%{")
        : value.toString();
  }
}
