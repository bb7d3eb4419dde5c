package dev.partita.report.render;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.partita.store.simulation.Usage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A row for each partition and a column for each step of time, shaded on one scale. */
final class HeatMap {
  private static final int MOST_OWNERS = 12;
  private static final int MOST_PARTITIONS = 32;

  /** Each shade stands for this many times the rate of the one before. */
  private static final int FACTOR = 2;

  private static final int SHADES = 5;

  private final List<List<PartitionTimeline>> owners;
  private final int columns;
  private final double peak;

  HeatMap(List<PartitionTimeline> timelines) {
    Function<List<PartitionTimeline>, Usage> total =
        own -> PartitionTimeline.sum(Lists.transform(own, PartitionTimeline::total));
    this.owners =
        timelines.stream()
            .collect(
                Collectors.groupingBy(
                    PartitionTimeline::owner, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(own -> !total.apply(own).equals(Usage.NONE))
            .sorted(Comparator.comparing(total, PartitionTimeline.WORST_FIRST))
            .toList();
    this.columns = timelines.stream().mapToInt(timeline -> timeline.steps().size()).max().orElse(0);
    this.peak =
        timelines.stream()
            .flatMapToDouble(
                timeline -> IntStream.range(0, timeline.steps().size()).mapToDouble(timeline::rate))
            .max()
            .orElse(0);
  }

  void write(Html html) {
    html.section("heat", "Partitions over time");
    if (owners.isEmpty()) {
      html.note("No partition has been read or written.").close();
      return;
    }
    legend(html);
    owners.stream().limit(MOST_OWNERS).forEach(timelines -> figure(html, timelines));
    PartitionTimeline any = owners.get(0).get(0);
    html.open("div", "class", "axis").add("span", "opened").add("span", any.time(columns)).close();
    html.note(
            "Each column is "
                + ReportNumbers.span(any.step())
                + " by the database's clock. Point at a cell for its figures."
                + (owners.size() > MOST_OWNERS
                    ? " Quieter tables and indexes left out: " + (owners.size() - MOST_OWNERS) + "."
                    : ""))
        .close();
  }

  private double ceiling(int shade) {
    return peak / Math.pow(FACTOR, SHADES - shade);
  }

  private void legend(Html html) {
    html.open("p", "class", "legend").text("Units a second, up to");
    for (int shade = 1; shade <= SHADES && peak > 0; shade++) {
      double shown = BigDecimal.valueOf(ceiling(shade)).round(new MathContext(3)).doubleValue();
      html.swatch("h" + shade, ReportNumbers.number(shown));
    }
    html.swatch("x", "throttled").close();
  }

  private void figure(Html html, List<PartitionTimeline> timelines) {
    Set<PartitionTimeline> shown = Sets.newIdentityHashSet();
    timelines.stream()
        .sorted(Comparator.comparing(PartitionTimeline::total, PartitionTimeline.WORST_FIRST))
        .limit(MOST_PARTITIONS)
        .forEach(shown::add);
    html.open("figure").open("figcaption").text(timelines.get(0).owner());
    if (shown.size() < timelines.size()) {
      html.add(
          "small", "the " + MOST_PARTITIONS + " busiest of " + timelines.size() + " partitions");
    }
    html.close();
    timelines.stream().filter(shown::contains).forEach(timeline -> timeline(html, timeline));
    html.close();
  }

  private void timeline(Html html, PartitionTimeline timeline) {
    html.open("div", "class", "lane").add("span", "partition " + timeline.partition());
    html.open(
        "div",
        "role",
        "img",
        "aria-label",
        describe(timeline.total()),
        "style",
        "grid-template-columns:repeat(" + columns + ",1fr)");
    for (int at = 0; at < timeline.steps().size(); at++) {
      Usage usage = timeline.steps().get(at);
      if (!usage.equals(Usage.NONE)) {
        html.add(
            "i",
            "",
            "class",
            "h" + shade(timeline.rate(at)) + (usage.throttled() > 0 ? " x" : ""),
            "style",
            "grid-column:" + (at + 1),
            "title",
            "From " + timeline.time(at) + ": " + describe(usage));
      }
    }
    double units = timeline.total().units();
    html.close()
        .add("span", ReportNumbers.number(units) + (units == 1 ? " unit" : " units"), "class", "n")
        .close();
  }

  private int shade(double rate) {
    return rate == 0
        ? 0
        : IntStream.range(1, SHADES)
            .filter(shade -> rate <= ceiling(shade))
            .findFirst()
            .orElse(SHADES);
  }

  private static String describe(Usage usage) {
    return ReportNumbers.number(usage.readUnits())
        + " read and "
        + ReportNumbers.number(usage.writeUnits())
        + " write units"
        + (usage.throttled() == 0
            ? ""
            : ", " + ReportNumbers.number(usage.throttled()) + " throttled");
  }
}
