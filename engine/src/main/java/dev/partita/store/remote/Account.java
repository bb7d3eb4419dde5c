package dev.partita.store.remote;

import java.net.URI;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a service is, and how to sign in.
 *
 * @param location a DynamoDB region or an Azure storage account
 * @param endpoint null for the vendor's own
 * @param foreignTables those that the user knows to be other programs'. They may be written by
 *     credentials that cannot read the catalog table
 */
public record Account(
    String location,
    @Nullable URI endpoint,
    @Nullable String user,
    @Nullable String password,
    @Nullable String sessionToken,
    @Nullable String awsProfile,
    Set<String> foreignTables) {
  public Account {
    foreignTables = Set.copyOf(foreignTables);
  }

  /** Leaves the credentials out. */
  @Override
  public String toString() {
    return endpoint == null
        ? location
        : location
            + " at "
            + endpoint.getHost()
            + (endpoint.getPort() < 0 ? "" : ":" + endpoint.getPort());
  }
}
