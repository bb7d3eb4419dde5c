package dev.partita.sql.parse;

/** Where a statement starts in its script, so that errors give the script's lines and columns. */
public record ScriptPosition(int line, int column) {
  public static final ScriptPosition START = new ScriptPosition(1, 1);

  /** The place in the script of a line and column of the statement. */
  public String describe(int atLine, int atColumn) {
    return "line "
        + (line + atLine - 1)
        + ", column "
        + (atLine == 1 ? column + atColumn - 1 : atColumn);
  }
}
