package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.BIGINT;
import static dev.partita.sql.type.SqlType.VARBINARY;
import static dev.partita.sql.type.SqlType.VARCHAR;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.type.Bytea;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Binary;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/** Digests and encodings. Text counts as its UTF-8 bytes. */
final class BinaryFunctions {
  private static final List<SqlType> BYTES = List.of(VARBINARY);
  private static final int BASE64_LINE = 76;

  private BinaryFunctions() {}

  static void declare(FunctionRegistry registry) {
    registry.add("md5", VARCHAR, BYTES, (v, frame) -> digest("MD5", v[0]).hex());
    for (String name : List.of("sha224", "sha256", "sha384", "sha512")) {
      registry.add(name, VARBINARY, BYTES, (v, frame) -> digest(name.replace("sha", "SHA-"), v[0]));
    }
    registry.add(
        "hash", VARBINARY, List.of(VARCHAR, VARBINARY), (v, frame) -> digest((String) v[0], v[1]));
    registry.add(
        "bytea",
        1,
        (name, a) ->
            FunctionCall.strict(
                name,
                VARBINARY,
                a,
                (v, frame) ->
                    v[0] instanceof String text ? Bytea.parse(text) : Casts.cast(v[0], VARBINARY)));
    addDecoder(
        registry,
        "encode",
        2,
        (v, frame) -> ResultSize.checked("encode", encode((Binary) v[0], (String) v[1])));
    registry.add(
        "decode",
        2,
        Integer.MAX_VALUE,
        (name, a) ->
            a.size() > 2
                ? GeneralFunctions.choose(a)
                : FunctionCall.strict(
                    name,
                    VARBINARY,
                    FunctionArguments.texts(name, a),
                    (v, frame) -> decode((String) v[0], (String) v[1])));
    registry.add(
        "rawtohex",
        VARCHAR,
        BYTES,
        (v, frame) -> ResultSize.checked("rawtohex", ((Binary) v[0]).hex()));
    registry.add("to_hex", VARCHAR, List.of(BIGINT), (v, frame) -> Long.toHexString((Long) v[0]));
    registry.add(
        "convert_to stringtoutf8",
        VARBINARY,
        1,
        List.of(VARBINARY, VARCHAR),
        (v, frame) -> inUtf8(v));
    addDecoder(registry, "convert_from utf8tostring", 1, (v, frame) -> text(inUtf8(v)));
  }

  /** Declares a function from bytes to text. Text that it is given for bytes is cast to them. */
  private static void addDecoder(
      FunctionRegistry registry, String names, int least, FunctionCall.Body body) {
    registry.add(
        names,
        least,
        2,
        (name, a) -> {
          List<Expr> operands = Lists.newArrayList(Cast.to(a.get(0), VARBINARY));
          operands.addAll(FunctionArguments.texts(name, a.subList(1, a.size())));
          return FunctionCall.strict(name, VARCHAR, List.copyOf(operands), body);
        });
  }

  private static Binary digest(String algorithm, Object bytes) {
    try {
      return Binary.of(MessageDigest.getInstance(algorithm).digest(((Binary) bytes).toByteArray()));
    } catch (NoSuchAlgorithmException e) {
      throw FunctionArguments.refuse(
          "hash", algorithm, "Name an algorithm such as 'SHA-256' or 'MD5'.");
    }
  }

  private static boolean isHex(String name, String format) {
    if (!format.equalsIgnoreCase("hex") && !format.equalsIgnoreCase("base64")) {
      throw FunctionArguments.refuse(name, format, "Use 'hex' or 'base64'.");
    }
    return format.equalsIgnoreCase("hex");
  }

  private static String encode(Binary bytes, String format) {
    return isHex("encode", format)
        ? bytes.hex()
        : Base64.getMimeEncoder(BASE64_LINE, new byte[] {'\n'}).encodeToString(bytes.toByteArray());
  }

  private static Binary decode(String text, String format) {
    boolean hex = isHex("decode", format);
    String digits = CharMatcher.whitespace().removeFrom(text);
    try {
      return Binary.of(hex ? HexFormat.of().parseHex(digits) : Base64.getDecoder().decode(digits));
    } catch (IllegalArgumentException e) {
      throw FunctionArguments.refuse("decode", text, "Give whole bytes in " + format + ".");
    }
  }

  private static Binary inUtf8(Object[] values) {
    if (values.length > 1 && !((String) values[1]).matches("(?i)utf-?8")) {
      throw FunctionArguments.refuse("A conversion", values[1], "The only encoding is 'UTF8'.");
    }
    return (Binary) values[0];
  }

  private static String text(Binary bytes) {
    try {
      return StandardCharsets.UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(bytes.toByteArray()))
          .toString();
    } catch (CharacterCodingException e) {
      throw FunctionArguments.refuse(
          "convert_from", bytes, "It is not UTF-8. Use encode(bytes, 'hex').");
    }
  }
}
