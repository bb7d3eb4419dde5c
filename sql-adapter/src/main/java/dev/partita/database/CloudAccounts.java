package dev.partita.database;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.remote.Account;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Checks where a cloud URL leads and how it signs in. No message repeats what was given. */
final class CloudAccounts {
  // Each becomes part of a host name. Even "s3" would lead away from DynamoDB, to a bucket.
  private static final String REGION = "[a-z]{2,4}(-[a-z]{2,16}){1,3}-\\d{1,2}";
  private static final String STORAGE_ACCOUNT = "[a-z0-9]{3,24}";

  /** With an endpoint the name only goes into signatures. */
  private static final String LABEL = "[a-z0-9][a-z0-9-]{0,62}";

  private CloudAccounts() {}

  static Account of(
      StoreKind kind,
      String location,
      @Nullable String endpoint,
      @Nullable String user,
      @Nullable String password) {
    String name = location.toLowerCase(Locale.ROOT);
    boolean azure = kind == StoreKind.AZURE;
    if (!name.matches(endpoint != null ? LABEL : azure ? STORAGE_ACCOUNT : REGION)) {
      throw ErrorCode.CANNOT_OPEN.error(
          (azure
                  ? "The URL names no storage account, whose name is 3 to 24 letters and digits. Use jdbc:partita:azure:ACCOUNT"
                  : "The URL names no region. Use one as in jdbc:partita:dynamodb:eu-west-1")
              + ", and give any other host as ;endpoint=URL.");
    } else if (azure && user != null && !user.equalsIgnoreCase(name)) {
      throw ErrorCode.CANNOT_OPEN.error(
          "Azure has no user but the storage account that the URL names. Leave user out.");
    } else if (!azure && (user == null) != (password == null)) {
      throw ErrorCode.CANNOT_OPEN.error(
          "DynamoDB needs both user, the access key ID, and password, the secret key. Give both, or neither to use the SDK's usual sources.");
    }
    return new Account(
        name, endpoint == null ? null : endpoint(endpoint), azure ? null : user, password);
  }

  private static URI endpoint(String text) {
    if (text.matches("(?s).*[@?#].*")) {
      throw ErrorCode.CANNOT_OPEN.error(
          "The endpoint has credentials or a query in it. Give only the address, and put a key or a SAS token in password.");
    }
    try {
      URI uri = new URI(text);
      if (uri.getHost() != null && text.matches("(?i)https?://.*") && uri.getPort() <= 0xFFFF) {
        return uri;
      }
    } catch (URISyntaxException e) {
      // Its message would repeat the text.
    }
    throw ErrorCode.CANNOT_OPEN.error(
        "The endpoint is not an http or https URL. Give one such as http://localhost:8000.");
  }
}
