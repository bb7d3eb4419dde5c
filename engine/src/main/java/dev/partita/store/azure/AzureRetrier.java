package dev.partita.store.azure;

import com.azure.core.http.rest.PagedFlux;
import com.azure.core.http.rest.PagedResponse;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.remote.Account;
import dev.partita.store.remote.Backoff;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Sends requests, waits for them, and sends again those that can do no harm. No failure that leaves
 * here has a cause, since the SDK's may hold a URL, and that a SAS token.
 */
final class AzureRetrier {
  private static final int PAUSES_WHEN_BUSY = 10;
  private static final int PAUSES_AFTER_FAULTS = 3;

  /** A write that is under way is given this long to answer before a cancel may abandon it. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  enum Effect {
    READ,
    /** It is sent again only when it is known not to have been made. */
    WRITE,
    /**
     * It leaves the same entities if it is made twice. So it is sent again after the service's own
     * error, but not while it may still be on its way.
     */
    OVERWRITE
  }

  private final Account account;
  private final Duration firstTimeout;
  private final Duration timeout;
  private volatile boolean signedIn;

  AzureRetrier(Account account, Duration firstTimeout, Duration timeout) {
    this.account = account;
    this.firstTimeout = firstTimeout;
    this.timeout = timeout;
  }

  /** Has a request give {@code answer} where the service refuses it in this way. */
  static <T> Mono<T> unless(
      Mono<T> request, Predicate<ServiceError> expected, Function<ServiceError, T> answer) {
    return request.onErrorResume(
        ServiceError.class,
        refusal -> expected.test(refusal) ? Mono.just(answer.apply(refusal)) : Mono.error(refusal));
  }

  /** Asks for one page of a listing, and no more. */
  static <T> Mono<PagedResponse<T>> onePage(PagedFlux<T> listing, @Nullable String token) {
    return (token == null ? listing.byPage() : listing.byPage(token)).next();
  }

  /** {@code deed} ends the words "may not", as in "read table t". */
  <T> T send(String deed, Effect effect, WaitPolicy waitPolicy, Supplier<Mono<T>> request) {
    boolean write = effect != Effect.READ;
    boolean inDoubt = false;
    try {
      for (Backoff backoff = new Backoff(waitPolicy); ; backoff.pause()) {
        waitPolicy.check(Duration.ZERO);
        CompletableFuture<T> future = Mono.defer(request).single().toFuture();
        try {
          T answer = await(future, deed, write, waitPolicy);
          signedIn = true;
          return answer;
        } catch (TimeoutException e) {
          throw lost(deed, write, "no answer came in time");
        } catch (ExecutionException e) {
          List<Throwable> chain = Throwables.getCausalChain(e);
          ServiceError refusal = first(chain, ServiceError.class);
          if (effect == Effect.OVERWRITE
              && refusal != null
              && refusal.status >= 500
              && !refusal.code.equals("ServerBusy")
              && backoff.pauses() < PAUSES_AFTER_FAULTS) {
            inDoubt = true;
          } else {
            checkRetry(chain, deed, write, backoff.pauses(), waitPolicy);
          }
        } finally {
          future.cancel(true);
        }
      }
    } catch (PartitaException e) {
      throw inDoubt && e.code() != ErrorCode.OUTCOME_UNKNOWN
          ? lost(deed, true, "a server error, and then: " + e.getMessage())
          : e;
    }
  }

  private static <T> @Nullable T first(List<Throwable> chain, Class<T> type) {
    return Iterables.getFirst(Iterables.filter(chain, type), null);
  }

  private <T> T await(
      CompletableFuture<T> future, String deed, boolean write, WaitPolicy waitPolicy)
      throws ExecutionException, TimeoutException {
    long start = System.nanoTime();
    while (true) {
      try {
        return future.get(WaitPolicy.MILLIS_BETWEEN_CHECKS, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw write
            ? lost(deed, true, "the thread was interrupted")
            : ErrorCode.CANCELLED.error("The thread was interrupted while it waited for Azure.");
      } catch (TimeoutException e) {
        Duration waited = Duration.ofNanos(System.nanoTime() - start);
        if (waited.compareTo(signedIn ? timeout : firstTimeout) > 0) {
          throw e;
        } else if (!write) {
          waitPolicy.check(Duration.ZERO);
        } else if (waited.compareTo(GRACE) > 0) {
          try {
            waitPolicy.check(Duration.ZERO);
          } catch (PartitaException cancelled) {
            throw lost(deed, true, "the statement was cancelled or timed out first");
          }
        }
      }
    }
  }

  /** Returns if the request should be sent again. */
  private void checkRetry(
      List<Throwable> chain, String deed, boolean write, int pauses, WaitPolicy waitPolicy) {
    PartitaException unsent = first(chain, PartitaException.class);
    if (unsent != null) {
      throw unsent; // Of signing in, or of the proxy.
    }
    ServiceError refusal = first(chain, ServiceError.class);
    if (refusal != null && (refusal.code.equals("ServerBusy") || refusal.status == 429)) {
      waitPolicy.throttled();
      if (pauses >= PAUSES_WHEN_BUSY) {
        throw ErrorCode.THROTTLED.error(
            "Azure was too busy to %s in %d attempts. Send less at a time, or spread the load over more partition keys."
                .formatted(deed, pauses + 1));
      }
    } else if (refusal != null && refusal.status < 500 && refusal.status != 408) {
      throw refused(refusal, deed);
    } else if (first(chain, ConnectException.class) != null
        || first(chain, HttpConnectTimeoutException.class) != null) {
      if (pauses >= PAUSES_AFTER_FAULTS || !signedIn) {
        throw ErrorCode.IO.error(
            "Cannot reach the Azure account %s to %s. Check its name, the endpoint, the network and any proxy."
                .formatted(account, deed));
      }
    } else if (write || pauses >= PAUSES_AFTER_FAULTS) {
      throw lost(
          deed,
          write,
          refusal != null
              ? String.valueOf(refusal.getMessage())
              : chain.get(chain.size() - 1).getClass().getSimpleName());
    }
  }

  private PartitaException lost(String deed, boolean write, String why) {
    String failure =
        "The Azure account %s did not answer a request to %s (%s).".formatted(account, deed, why);
    return write
        ? ErrorCode.OUTCOME_UNKNOWN.error(
            failure + " It is unknown whether it was done. Look before you run it again.")
        : ErrorCode.IO.error(failure + " Check the endpoint and the network, and try again.");
  }

  private PartitaException denied(ServiceError refusal, String said) {
    if (refusal.code.equals("KeyBasedAuthenticationNotPermitted")) {
      return ErrorCode.CANNOT_OPEN.error(
          said
              + "It takes nothing that is signed with its key. Leave password out, to sign in with Entra ID.");
    }
    // Azurite says AuthorizationFailure of a wrong key, where the service means a missing right.
    boolean stranger =
        refusal.code.contains("Authentication")
            || (!signedIn && !refusal.code.matches(".*(Mismatch|Permissions)"));
    boolean entraId = account.password() == null;
    if (stranger) {
      return ErrorCode.CANNOT_OPEN.error(
          said
              + (entraId
                  ? "Check that the identity is in its tenant, and that it admits this network."
                  : "Check that the password is its key, or a SAS token that has not expired, and that it admits this network."));
    }
    return ErrorCode.DENIED.error(
        said
            + (entraId
                ? "Give the identity the role Storage Table Data Reader, or Storage Table Data Contributor to write."
                : "Use the account key, or a SAS token with that permission."));
  }

  private PartitaException refused(ServiceError refusal, String deed) {
    String said =
        "The Azure account %s refused to %s (%s). ".formatted(account, deed, refusal.getMessage());
    if (refusal.isDenial()) {
      return denied(refusal, said);
    }
    return switch (refusal.code) {
      case "TableNotFound", "TableBeingDeleted" ->
          ErrorCode.NO_SUCH_TABLE.error(said + "The table has been dropped.");
      case "TableAlreadyExists" ->
          ErrorCode.ALREADY_EXISTS.error(said + "Drop the table, or choose another name.");
      case "EntityTooLarge",
          "PropertyValueTooLarge",
          "TooManyProperties",
          "RequestBodyTooLarge",
          "PropertyNameTooLong",
          "KeyValueTooLarge" ->
          ErrorCode.LIMIT.error(said + "Split the item, or keep large values elsewhere.");
      default ->
          refusal.status == 400
              ? ErrorCode.BAD_VALUE.error(said + "Check the keys and the values.")
              : ErrorCode.IO.error(said + "Check that the endpoint is that of its tables.");
    };
  }
}
