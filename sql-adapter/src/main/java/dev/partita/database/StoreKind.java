package dev.partita.database;

import dev.partita.sql.catalog.Names;
import dev.partita.sql.setting.Setting;
import dev.partita.store.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The stores that a URL can name. */
public enum StoreKind {
  MEM,
  FILE,
  DYNAMODB,
  AZURE,
  /** Another process's database in memory. */
  SHARED;

  static final String FORMS =
      "Use jdbc:partita:mem:NAME, jdbc:partita:file:DIR, jdbc:partita:shared:NAME, jdbc:partita:dynamodb:REGION or jdbc:partita:azure:ACCOUNT.";

  static StoreKind named(String name) {
    StoreKind kind = Names.find(List.of(values()), StoreKind::toString, name);
    if (kind == null) {
      String fault =
          name.matches("\\w{1,20}")
              ? "There is no store %s.%s"
                  .formatted(
                      name, Names.didYouMean(name, Stream.of(values()).map(StoreKind::toString)))
              : "The URL names no store.";
      throw ErrorCode.CANNOT_OPEN.error(fault + " " + FORMS);
    }
    return kind;
  }

  public boolean isCloud() {
    return this == DYNAMODB || this == AZURE;
  }

  /** Whether the setting means anything for this store. */
  public boolean takes(Setting setting) {
    return !isCloud() || !setting.isEmbeddedOnly();
  }

  /** As a URL writes it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
