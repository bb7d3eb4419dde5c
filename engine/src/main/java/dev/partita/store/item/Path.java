package dev.partita.store.item;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A place in an item: an attribute, then steps into its maps and lists. */
public record Path(String attribute, List<Step> steps) {
  /** One level down a document. */
  public sealed interface Step {
    /** What is at this step inside {@code parent}, or null. */
    @Nullable Value in(@Nullable Value parent);
  }

  /** An entry of a map. */
  public record Field(String name) implements Step {
    @Override
    public @Nullable Value in(@Nullable Value parent) {
      return parent instanceof MapValue map ? map.entries().get(name) : null;
    }

    @Override
    public String toString() {
      return "." + name;
    }
  }

  /** An element of a list, counted from zero. */
  public record Element(int index) implements Step {
    @Override
    public @Nullable Value in(@Nullable Value parent) {
      return parent instanceof ListValue list && index >= 0 && index < list.elements().size()
          ? list.elements().get(index)
          : null;
    }

    @Override
    public String toString() {
      return "[" + index + "]";
    }
  }

  public Path {
    steps = List.copyOf(steps);
  }

  public static Path of(String attribute) {
    return new Path(attribute, List.of());
  }

  /** The value here, or null when there is none. */
  public @Nullable Value in(@Nullable Item item) {
    Value value = item == null ? null : item.get(attribute);
    for (int i = 0; i < steps.size(); i++) {
      value = steps.get(i).in(value);
    }
    return value;
  }

  @Override
  public String toString() {
    return attribute + steps.stream().map(Step::toString).collect(Collectors.joining());
  }
}
