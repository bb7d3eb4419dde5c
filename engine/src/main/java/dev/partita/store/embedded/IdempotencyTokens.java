package dev.partita.store.embedded;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Prices;
import dev.partita.store.embedded.change.RecordFields;
import dev.partita.store.embedded.storage.Commit;
import dev.partita.store.embedded.storage.EntryCursor;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.KeySpan;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.StoreRule;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tokens of recent transactions. Each is committed with its writes, so it outlives a crash. */
record IdempotencyTokens(Limits limits, InstantSource clock) {
  private static final KeySpace BY_TOKEN =
      new KeySpace(KeySpace.FIRST_ID + 3, PartitionOrder.RANGE);
  private static final KeySpace BY_EXPIRY =
      new KeySpace(KeySpace.FIRST_ID + 4, PartitionOrder.RANGE);
  private static final String[] FIELDS = {"token", "expires", "digest", "readUnits"};

  /** More than one, so that forgetting outruns remembering. */
  private static final int FORGOTTEN_AT_ONCE = 4;

  /** What {@code request} costs if it has already been applied, and otherwise null. */
  @Nullable Capacity priceOfRepeat(Commit<StoredCatalog> commit, WriteRequest.Transaction request) {
    String token = request.token();
    Item earlier = token == null ? null : commit.contents().get(tokenKey(new Text(token)));
    if (earlier == null || RecordFields.number(earlier, "expires") <= clock.millis()) {
      return null;
    }
    if (!field(earlier, "digest").equals(digest(request))) {
      throw ErrorCode.BAD_VALUE
          .error(
              "The token "
                  + token
                  + " was just used for other writes. Give each transaction its own.")
          .breaking(StoreRule.TOKEN_REUSED);
    }
    // Only the total is kept. Each write counts the least price, and the first table the rest.
    double rest = (double) RecordFields.number(earlier, "readUnits");
    double least = Prices.repeat(null, null);
    Capacity.Builder used = new Capacity.Builder();
    for (Write write : request.writes()) {
      used.add(write.table(), null, Capacity.Kind.READ, least, 0);
      rest -= least;
    }
    return used.add(request.writes().get(0).table(), null, Capacity.Kind.READ, rest, 0).build(1);
  }

  void remember(
      Commit<StoredCatalog> commit, WriteRequest.Transaction request, double repeatUnits) {
    if (request.token() == null) {
      return;
    }
    long now = clock.millis();
    forgetSome(commit, now);
    Text token = new Text(request.token());
    Num expires = Num.of(now + limits.get(Limit.TOKEN_SECONDS) * 1000);
    Item record =
        Item.wrap(
            FIELDS, new Value[] {token, expires, digest(request), Num.of((long) repeatUnits)});
    Item lapsed = commit.set(tokenKey(token), record);
    if (lapsed != null) {
      commit.set(expiryKey(lapsed), null);
    }
    commit.set(expiryKey(record), record);
  }

  private static void forgetSome(Commit<StoredCatalog> commit, long now) {
    KeySpan past = BY_EXPIRY.all().before(BY_EXPIRY.key(new Key(Num.of(now), null)));
    EntryCursor cursor = commit.contents().read(past, false);
    List<Item> lapsed = new ArrayList<>();
    while (lapsed.size() < FORGOTTEN_AT_ONCE && cursor.next()) {
      lapsed.add(cursor.item());
    }
    for (Item record : lapsed) {
      commit.set(expiryKey(record), null);
      commit.set(tokenKey(field(record, "token")), null);
    }
  }

  private static byte[] tokenKey(Scalar token) {
    return BY_TOKEN.key(new Key(token, null));
  }

  private static byte[] expiryKey(Item record) {
    return BY_EXPIRY.key(new Key(field(record, "expires"), field(record, "token")));
  }

  private static Scalar field(Item record, String name) {
    return (Scalar) requireNonNull(record.get(name));
  }

  private static Binary digest(WriteRequest.Transaction request) {
    return Binary.of(Hashing.sha256().hashUnencodedChars(request.writes().toString()).asBytes());
  }
}
