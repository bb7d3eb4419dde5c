package dev.partita.tck.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Reply;
import dev.partita.tck.model.Dice;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Every word that is not reserved works unquoted as a name, in every clause. */
class NamesTest {
  /** What SQL cannot do without. */
  private static final String RESERVED =
      """
      all alter and any array as asof asymmetric between both by case cast check collate constraint
      create current_catalog current_date current_default_transform_group current_path current_role
      current_schema current_time current_timestamp current_user default delete distinct drop else
      except exists false fetch for foreign from having in insert intersect into is join lateral
      leading like localtime localtimestamp match_condition match_recognize not null on or primary
      returning select session_user set some symmetric system_user table tablesample then trailing
      true uescape union unique unknown unnest update using values when where with
      """;

  private static final String EVERYDAY =
      """
      value user year date time timestamp key count position status data type name order group end
      left right limit offset to window row index comment first next references period system start
      rank language result condition interval desc column local filter partition remove if only
      """;

  /** Each statement, with W for the word, and the rows that it gives. */
  private static final String STEPS =
      """
      CREATE TABLE t (id INT, W INT DEFAULT 1 NOT NULL CHECK (W > 0), PRIMARY KEY (id, W), INDEX ix (W))
      INSERT INTO t (W, id) VALUES (2, 1) RETURNING W -> 2
      SELECT W, W + 1, -W, 2 * W - 1, t.W, coalesce(W, W), CAST(W AS INT), W::text, (W) FROM t -> 2|3|-2|3|2|2|2|2|2
      SELECT W FROM t WHERE W = 2 AND W - 1 < W AND W IN (2) AND W BETWEEN W AND W AND NOT W IS NULL ORDER BY W DESC, W LIMIT 1 -> 2
      SELECT DISTINCT W, CASE W WHEN W THEN W ELSE W END, 1 + 1 FROM t GROUP BY W HAVING max(W) > 0 ORDER BY W -> 2|2|2
      SELECT sum(t.W) OVER (PARTITION BY t.W ORDER BY t.W) FROM t JOIN t u USING (W) -> 2
      SELECT W.W FROM (SELECT id AS W FROM t) AS W JOIN t ON W.W = t.id -> 1
      UPDATE t SET W = W + 1 WHERE W = 2 RETURNING W -> 3
      MERGE INTO t USING (VALUES (4)) v (W) ON t.id = 1 WHEN MATCHED THEN UPDATE SET W = v.W RETURNING t.W -> 4
      INSERT INTO t VALUES (1, 4) ON CONFLICT (id, W) DO NOTHING
      DELETE FROM t WHERE W = 4 RETURNING W -> 4
      DROP TABLE t
      CREATE TABLE W (id INT PRIMARY KEY, doc JSON)
      ALTER TABLE W ADD COLUMN W VARCHAR(9)
      INSERT INTO W (id, doc, W) VALUES (1, '{"W": 5}', 'a')
      UPDATE W SET doc.W = doc.W + 1 WHERE id = 1
      SELECT doc.W, W || 'b' FROM W WHERE W LIKE 'a' -> 6|ab
      ALTER TABLE W RENAME COLUMN W TO other
      ALTER TABLE W RENAME COLUMN other TO W
      ALTER TABLE W ALTER COLUMN W SET NOT NULL
      ALTER TABLE W DROP COLUMN W
      DELETE FROM W WHERE id = 1
      DROP TABLE W
      """;

  private static final Pattern WORD = Pattern.compile("\\bW\\b");

  @Test
  void everydayWordsAreNames() throws SQLException {
    for (String word : words(EVERYDAY)) {
      assertThat(failures(word, STEPS)).isEmpty();
    }
  }

  /** The first few steps, or with more than the usual seeds all of them. */
  @Test
  void soIsEveryKeywordButTheReserved() throws SQLException {
    String steps =
        Dice.seeds().count() > 2 ? STEPS : STEPS.lines().limit(3).collect(Collectors.joining("\n"));
    Set<String> keywords = new TreeSet<>();
    KeywordsTest.keywords().forEach(word -> keywords.add(word.toLowerCase(Locale.ROOT)));
    keywords.removeAll(words(RESERVED));
    List<String> failures = new ArrayList<>();
    for (String word : keywords) {
      failures.addAll(failures(word, steps));
    }
    assertThat(failures).isEmpty();
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+", -1));
  }

  private static List<String> failures(String word, String steps) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:partita:mem:")) {
      for (String step : steps.lines().toList()) {
        String[] parts = WORD.matcher(step).replaceAll(word).split(" -> ", -1);
        Reply reply = Reply.of(connection, parts[0]);
        if (reply.failed() || (parts.length > 1 && !reply.rows().equals(List.of(parts[1])))) {
          return List.of(reply + " from " + parts[0] + "\n");
        }
      }
    }
    return List.of();
  }
}
