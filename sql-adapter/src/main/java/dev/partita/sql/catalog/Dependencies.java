package dev.partita.sql.catalog;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.partita.sql.type.CaselessText;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What the stored text of a view or a table refers to. A text is read once for as long as a catalog
 * holds it, so a change of definition costs next to nothing for those that it leaves alone.
 */
final class Dependencies {
  /** After this, a name may be spelled in escapes. */
  private static final String ESCAPED_NAME = "u&\"";

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_]+");

  private static final LoadingCache<String, ImmutableSet<String>> VIEW_WORDS =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(Dependencies::readWords));

  /** A change to a table leaves the catalog the very same map of views. */
  private static final LoadingCache<Map<String, String>, ImmutableSetMultimap<String, String>>
      VIEWS_BY_WORD =
          CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(Dependencies::indexWords));

  private static final LoadingCache<String, ImmutableSet<String>> PARENTS =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(Dependencies::readParents));

  private Dependencies() {}

  /** The names of those of a catalog's views whose query may have this name in it, in order. */
  static SortedSet<String> viewsThatMayName(Map<String, String> views, String name) {
    ImmutableSetMultimap<String, String> byWord = get(VIEWS_BY_WORD, views);
    SortedSet<String> found = new TreeSet<>(byWord.get(ESCAPED_NAME));
    found.addAll(
        wordsOf(new CaselessText(name).folded()).stream()
            .<Set<String>>map(byWord::get)
            .reduce(Sets::intersection)
            .orElseGet(() -> Sets.filter(views.keySet(), Namespace::isViewEntry)));
    return found;
  }

  /** Takes a view's words as its text is made, so that no later statement has many to read. */
  static void note(String text, View view) {
    VIEW_WORDS.put(text, wordsOf(view));
  }

  /** The tables that a declaration has foreign keys to. */
  static Set<String> parentsIn(String declaration) {
    return get(PARENTS, declaration);
  }

  private static <K, V> V get(LoadingCache<K, V> cache, K key) {
    try {
      return cache.getUnchecked(key);
    } catch (UncheckedExecutionException e) {
      // Such as for a text of a newer version.
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }

  private static ImmutableSetMultimap<String, String> indexWords(Map<String, String> views) {
    ImmutableSetMultimap.Builder<String, String> byWord = ImmutableSetMultimap.builder();
    views.forEach(
        (view, text) -> {
          if (Namespace.isViewEntry(view)) {
            get(VIEW_WORDS, text).forEach(word -> byWord.put(word, view));
          }
        });
    return byWord.build();
  }

  private static ImmutableSet<String> readWords(String text) {
    return wordsOf(DeclarationFormat.readView("", "", text));
  }

  private static ImmutableSet<String> wordsOf(View view) {
    String sql = new CaselessText(view.sql()).folded();
    return sql.contains(ESCAPED_NAME) ? ImmutableSet.of(ESCAPED_NAME) : wordsOf(sql);
  }

  private static ImmutableSet<String> readParents(String declaration) {
    return DeclarationFormat.readTable(declaration).declaration().foreignKeys().stream()
        .map(ForeignKey::parentTable)
        .collect(toImmutableSet());
  }

  private static ImmutableSet<String> wordsOf(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).collect(toImmutableSet());
  }
}
