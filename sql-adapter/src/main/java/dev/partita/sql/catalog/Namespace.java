package dev.partita.sql.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.HiddenTables;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One database's tables and views at one moment, under the name that a session gives it. Names are
 * free. A table of a cloud store costs requests when it is first drawn, so none is before it is
 * needed.
 */
public final class Namespace {
  private final String name;
  private final Catalog catalog;
  private final boolean hasStreams;
  private final boolean hostsGuards;
  private final Consumer<String> describe;
  private final Function<TableDef, Declaration> sampled;
  private final Predicate<String> hasSequence;
  private final Map<String, String> viewTexts;
  private final List<String> schemas;

  /** By the names as they were written. */
  private final Map<String, Relation> found = new ConcurrentHashMap<>();

  /** By the name of the parent. */
  private final Map<String, List<GuardTable>> references = new ConcurrentHashMap<>();

  /** For each table, the names of those with a foreign key to it. */
  private final Supplier<ImmutableListMultimap<String, String>> children =
      Suppliers.memoize(this::findChildren);

  private final Map<String, Map<String, String>> namesBySchema = new ConcurrentHashMap<>();

  /**
   * {@code describe} has a table's definition fetched within the session's time-outs. {@code
   * sampled} stands in for the declaration of a table that has none.
   */
  public Namespace(
      String name,
      Catalog catalog,
      boolean hasStreams,
      boolean hostsGuards,
      Consumer<String> describe,
      Function<TableDef, Declaration> sampled,
      Predicate<String> hasSequence) {
    this.name = name;
    this.catalog = catalog;
    this.hasStreams = hasStreams;
    this.hostsGuards = hostsGuards;
    this.describe = describe;
    this.sampled = sampled;
    this.hasSequence = hasSequence;
    this.viewTexts = Maps.filterKeys(catalog.views(), Namespace::isViewEntry);
    this.schemas =
        Sets.difference(catalog.views().keySet(), viewTexts.keySet()).stream()
            .filter(stored -> UserType.inEntry(stored) == null)
            .map(stored -> QualifiedName.of(stored).schema())
            .sorted()
            .toList();
  }

  /** Schemas and types are kept among the views too. */
  static boolean isViewEntry(String stored) {
    return !QualifiedName.of(stored).name().isEmpty() && UserType.inEntry(stored) == null;
  }

  public String name() {
    return name;
  }

  /** Those that CREATE SCHEMA has made, in order. */
  public List<String> schemas() {
    return schemas;
  }

  /** Its enums and domains, in the order of their names. */
  public List<UserType> types() {
    return typeNames().stream().map(this::type).toList();
  }

  private List<String> typeNames() {
    return catalog.views().keySet().stream()
        .map(UserType::inEntry)
        .filter(Objects::nonNull)
        .sorted()
        .toList();
  }

  private UserType type(String exactName) {
    return DeclarationFormat.readUserType(
        exactName, requireNonNull(catalog.views().get(UserType.entryFor(exactName))));
  }

  @Nullable UserType findType(String written) {
    String exact = Names.find(typeNames(), each -> each, written);
    return exact == null ? null : type(exact);
  }

  boolean hasSequence(String stored) {
    return hasSequence.test(stored);
  }

  /**
   * The store's name for a name in one of its {@link #schemas}, or null if it has no such schema.
   */
  @Nullable String storedName(String schema, String written) {
    String exact = Names.find(schemas, each -> each, schema);
    return exact == null ? null : new QualifiedName(exact, written).stored();
  }

  /** Whether this was made from that very catalog. */
  @SuppressWarnings("ReferenceEquality") // A store replaces its catalog whenever it changes.
  public boolean isOf(Catalog current) {
    return catalog == current;
  }

  /**
   * Whether the table was truncated, or dropped and made anew, between {@code earlier} and this.
   */
  public boolean wasEmptiedSince(Namespace earlier, String table) {
    return catalog.generation(table) != earlier.catalog.generation(table);
  }

  Namespace with(TableDef table) {
    return over(
        new Catalog(
            put(catalog.tables(), table.name(), table),
            catalog.views(),
            put(catalog.outlines(), table.name(), table),
            catalog.generations()));
  }

  Namespace with(View view) {
    return over(
        new Catalog(
            catalog.tables(),
            put(catalog.views(), view.name(), DeclarationFormat.write(view)),
            catalog.outlines(),
            catalog.generations()));
  }

  Namespace without(String relation) {
    Predicate<String> others = each -> !each.equals(relation);
    return over(
        new Catalog(
            Maps.filterKeys(catalog.tables(), others::test),
            Maps.filterKeys(catalog.views(), others::test),
            Maps.filterKeys(catalog.outlines(), others::test),
            catalog.generations()));
  }

  private Namespace over(Catalog other) {
    return new Namespace(name, other, hasStreams, hostsGuards, describe, sampled, hasSequence);
  }

  /** A view of the map, since a copy would draw every value. */
  private static <T> Map<String, T> put(Map<String, T> map, String key, T value) {
    return Maps.asMap(
        Sets.union(map.keySet(), Set.of(key)),
        each -> each.equals(key) ? value : requireNonNull(map.get(each)));
  }

  /** The names of its tables and views, in order. */
  public List<String> names() {
    return unsortedNames().stream().sorted().toList();
  }

  /** The store's names of the tables and views of one of its schemas, by their own, in order. */
  Map<String, String> namesIn(String exactSchema) {
    return namesBySchema.computeIfAbsent(
        exactSchema,
        schema -> {
          ImmutableMap.Builder<String, String> names = ImmutableMap.builder();
          for (String stored : names()) {
            QualifiedName qualified = QualifiedName.of(name, stored);
            if (qualified.schema().equals(schema)) {
              names.put(qualified.name(), stored);
            }
          }
          return names.buildKeepingLast();
        });
  }

  private Set<String> unsortedNames() {
    return Sets.union(visibleTables(), viewTexts.keySet());
  }

  private Set<String> visibleTables() {
    return Sets.filter(catalog.tables().keySet(), table -> !GuardTable.isOne(table));
  }

  /** The store's names of the hidden tables, whether or not a constraint still uses them. */
  public Set<String> guardTableNames() {
    return Sets.filter(catalog.tables().keySet(), GuardTable::isOne);
  }

  /**
   * The enforced foreign keys that have a table as their parent, its own included. It costs no
   * request, so their owners are {@linkplain #outline outlines}.
   */
  public List<GuardTable> referencesTo(Table parent) {
    List<GuardTable> known = references.get(parent.name());
    return known != null ? known : references.computeIfAbsent(parent.name(), this::findReferences);
  }

  /** A table that a constraint needs, which another program may have dropped. */
  public Table tableFor(GuardTable guards, String exactName) {
    if (find(exactName) instanceof Table table) {
      return table;
    }
    throw ErrorCode.NO_SUCH_TABLE.error(
        "There is no table %s, which %s needs. Drop that constraint.".formatted(exactName, guards));
  }

  /** The parent of a foreign key, which is its own table as given if it refers to that. */
  public Table parentOf(GuardTable guards) {
    String parent = ((ForeignKey) guards.constraint()).parentTable();
    return parent.equals(guards.owner().name()) ? guards.owner() : tableFor(guards, parent);
  }

  /** A name for a new guard table of a table, which may be about to be created. */
  public String newGuardTableName(String usual, String table, Collection<String> alsoTaken) {
    String name =
        Names.unused(
            usual,
            Stream.concat(guardTableNames().stream(), alsoTaken.stream())
                .map(HiddenTables::withoutHost)
                .toList());
    if (!hostsGuards) {
      return name;
    }
    TableDef host = catalog.outlines().get(table);
    // A renamed table keeps its stored name, and a new table of that name then gets a number.
    return HiddenTables.hosted(
        name,
        host != null
            ? host.storedName()
            : Names.unused(
                table, catalog.outlines().values().stream().map(TableDef::storedName).toList()));
  }

  /** The names of all the guard tables that a write to a table may have to keep. */
  public Set<String> guardTablesOn(Table table) {
    Table own = outline(table.name());
    return Stream.concat(
            own == null ? Stream.empty() : own.guards().stream(), referencesTo(table).stream())
        .map(guards -> guards.items().name())
        .collect(Collectors.toSet());
  }

  /** The {@linkplain #outline outlines} of the tables with a foreign key to this one, in order. */
  public List<Table> childrenOf(String exactName) {
    return children.get().get(exactName).stream()
        .sorted()
        .map(child -> requireNonNull(outline(child)))
        .toList();
  }

  private ImmutableListMultimap<String, String> findChildren() {
    ImmutableListMultimap.Builder<String, String> byParent = ImmutableListMultimap.builder();
    for (String table : visibleTables()) {
      TableDef def = catalog.outlines().get(table);
      if (def != null) {
        Dependencies.parentsIn(def.declaration()).forEach(parent -> byParent.put(parent, table));
      }
    }
    return byParent.build();
  }

  private List<GuardTable> findReferences(String parent) {
    return !hasGuards()
        ? List.of()
        : childrenOf(parent).stream()
            .flatMap(child -> child.guards().stream())
            .filter(
                guards ->
                    guards.constraint() instanceof ForeignKey key
                        && key.parentTable().equals(parent))
            .toList();
  }

  /** Most databases have none, and are spared reading every declaration. */
  private boolean hasGuards() {
    return !guardTableNames().isEmpty();
  }

  /** Those of all its tables. */
  public List<GuardTable> guards() {
    return !hasGuards()
        ? List.of()
        : outlines().stream().flatMap(table -> table.guards().stream()).toList();
  }

  public List<String> tableNames() {
    return visibleTables().stream().sorted().toList();
  }

  public boolean isView(String exactName) {
    return viewTexts.containsKey(exactName);
  }

  public List<View> views() {
    return viewTexts.keySet().stream().sorted().map(each -> (View) load(each)).toList();
  }

  /** Its views, less those that cannot name a table, view or index that is called so. */
  public List<View> viewsThatMayName(String bareName) {
    return Dependencies.viewsThatMayName(catalog.views(), bareName).stream()
        .map(each -> (View) load(each))
        .toList();
  }

  /**
   * The exact name of the table or view that {@code written} means, or null. If it {@link
   * #isPartial}, the next refresh asks about a name that was missed.
   */
  public @Nullable String exactName(String written) {
    Set<String> names = unsortedNames();
    String exact =
        names.contains(written)
            ? written
            : Names.find(alike(written, names), each -> each, written);
    if (exact == null && catalog.lookFor() != null) {
      catalog.lookFor().accept(written);
    }
    return exact;
  }

  /** Those of {@code names} that differ from a name at most in case. */
  private List<String> alike(String written, Set<String> names) {
    List<String> alike = new ArrayList<>();
    for (Set<String> stored : List.of(catalog.tables().keySet(), catalog.views().keySet())) {
      for (String each : stored) {
        if (each.equalsIgnoreCase(written) && names.contains(each) && !alike.contains(each)) {
          alike.add(each);
        }
      }
    }
    return alike;
  }

  /** Whether the credentials may not list the tables, so that it lacks those not yet asked for. */
  boolean isPartial() {
    return catalog.lookFor() != null;
  }

  /** The store's definition of a table, which needs no sample. */
  public TableDef definition(String exactName) {
    describe.accept(exactName);
    return requireNonNull(catalog.tables().get(exactName));
  }

  /**
   * A table's keys and declaration, for free. Null for one that another program made. It may lack
   * the rest, so it is not for planning.
   */
  public @Nullable Table outline(String exactName) {
    TableDef def = catalog.outlines().get(exactName);
    return def == null ? null : Table.of(name, def);
  }

  /** The {@link #outline} of each table that has one. */
  public List<Table> outlines() {
    return tableNames().stream().map(this::outline).filter(Objects::nonNull).toList();
  }

  public @Nullable Relation find(String written) {
    Relation relation = found.get(written);
    if (relation == null) {
      String exact = exactName(written);
      if (exact == null) {
        Table changing = hasStreams ? tableOfStream(written) : null;
        return changing != null && changing.def().features().stream()
            ? SystemView.stream(changing)
            : null;
      }
      relation = load(exact);
      found.put(written, relation);
    }
    return relation;
  }

  private Relation load(String exactName) {
    String view = catalog.views().get(exactName);
    if (view != null) {
      return DeclarationFormat.readView(name, exactName, view);
    }
    TableDef def = definition(exactName);
    return Table.of(
        name,
        def.declaration().isEmpty()
            ? def.withDeclaration(DeclarationFormat.writeSampled(sampled.apply(def)))
            : def);
  }

  /** The table whose stream would have this name, or null. */
  private @Nullable Table tableOfStream(String written) {
    int end = written.length() - SystemView.CHANGES.length();
    return end > 0
            && written.substring(end).equalsIgnoreCase(SystemView.CHANGES)
            && find(written.substring(0, end)) instanceof Table table
        ? table
        : null;
  }

  /** Why a name that would be a table's stream finds nothing. Null for any other name. */
  @Nullable PartitaException missingStream(String written) {
    Table table = tableOfStream(written);
    if (table == null) {
      return null;
    }
    return hasStreams
        ? ErrorCode.NO_SUCH_TABLE.error(
            "There is no %s, since table %s has no stream. Start one with ALTER TABLE ... SET (stream = true)."
                .formatted(written, table))
        : ErrorCode.NOT_SUPPORTED.error(
            "%s cannot be read: only the embedded store shows a table's stream. Read it with the service's own tools."
                .formatted(written));
  }
}
