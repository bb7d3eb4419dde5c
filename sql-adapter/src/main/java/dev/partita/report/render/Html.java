package dev.partita.report.render;

import com.google.common.escape.Escaper;
import com.google.common.html.HtmlEscapers;
import dev.partita.sql.advice.CallSite;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds a page. Tags and attribute names are the caller's constants; all else is escaped. */
final class Html {
  private static final Escaper ESCAPER = HtmlEscapers.htmlEscaper();

  private static final Pattern LONG_LIST =
      Pattern.compile("(?is)select (?=(?:(?! from ).){60}).*?(?= from )");

  private final StringBuilder page = new StringBuilder();
  private final Deque<String> open = new ArrayDeque<>();

  /** Those of the latest table, and the cells that its latest row has. */
  private List<String> headings = List.of();

  private int cells;

  /** Starts an element. {@code attributes} are names and values in turn. */
  Html open(String tag, Object... attributes) {
    cells = tag.equals("tr") ? 0 : tag.equals("td") ? cells + 1 : cells;
    page.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      page.append(' ').append(attributes[i]).append("=\"");
      text(attributes[i + 1].toString());
      page.append('"');
    }
    page.append('>');
    open.push(tag);
    return this;
  }

  Html close() {
    page.append("</").append(open.pop()).append('>');
    return this;
  }

  Html text(String text) {
    page.append(ESCAPER.escape(text));
    return this;
  }

  /** A whole element that holds only text. */
  Html add(String tag, String text, Object... attributes) {
    return open(tag, attributes).text(text).close();
  }

  Html note(String text) {
    return add("p", text, "class", "note");
  }

  /** One entry of a legend: a sample of a style, and what that stands for. */
  Html swatch(String style, String meaning) {
    return open("span").add("i", "", "class", style).text(meaning).close();
  }

  Html section(String id, String heading) {
    return open("section", "id", id).add("h2", heading);
  }

  /**
   * The first items, and then more behind a click. {@code write} is given each part that has any.
   */
  <T> Html folded(List<T> items, int shown, int most, Consumer<List<T>> write) {
    if (!items.isEmpty()) {
      write.accept(items.subList(0, Math.min(shown, items.size())));
    }
    if (items.size() > shown) {
      open("details").add("summary", ReportNumbers.number(items.size() - shown) + " more");
      write.accept(items.subList(shown, Math.min(most, items.size())));
      leftOut(items.size() - most).close();
    }
    return this;
  }

  Html leftOut(int count) {
    return count <= 0 ? this : note(ReportNumbers.number(count) + " more are left out.");
  }

  /**
   * A long list of columns says less than what follows it, so it is shown cut, and copied whole.
   */
  Html statement(String sql, @Nullable CallSite site) {
    open("code", "class", "statement");
    Matcher columns = LONG_LIST.matcher(sql);
    if (columns.lookingAt()) {
      add("span", columns.group(), "class", "columns", "tabindex", 0)
          .text(sql.substring(columns.end()));
    } else {
      text(sql);
    }
    close();
    return site == null ? this : add("small", site.brief(), "class", "site", "title", site.frame());
  }

  /** Starts a table, whose first {@code words} columns hold text and the rest numbers. */
  Html openTable(int words, String... headings) {
    this.headings = List.of(headings);
    open("div", "class", "scroll").open("table").open("thead").open("tr");
    for (int i = 0; i < headings.length; i++) {
      add("th", headings[i], "scope", "col", "class", i < words ? "" : "n");
    }
    return close().close().open("tbody");
  }

  Html closeTable() {
    return close().close().close();
  }

  /** A narrow page has no room for columns, and shows the heading beside each cell. */
  Html openCell(String style) {
    return open("td", "class", style, "data-label", headings.get(cells));
  }

  Html cell(String text) {
    return openCell("").text(text).close();
  }

  Html numbers(String... numbers) {
    for (String number : numbers) {
      openCell("n").text(number).close();
    }
    return this;
  }

  /** A cell with a percentage and its bar. */
  Html share(double part, double whole) {
    long share = whole == 0 ? 0 : Math.round(100 * part / whole);
    return openCell("n")
        .text(share == 0 && part > 0 ? "<1%" : share + "%")
        .open("div", "class", "bar")
        .add("div", "", "style", "width:" + share + "%")
        .close()
        .close();
  }

  @Override
  public String toString() {
    return page.toString();
  }
}
