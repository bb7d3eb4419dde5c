package dev.partita.jdbc.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.AbstractInvocationHandler;
import com.google.common.reflect.Reflection;
import dev.partita.jdbc.internal.error.SqlErrors;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement as a {@link CallableStatement}. What that interface adds is all for OUT and
 * named parameters, which Partita lacks, so one refusal stands for its hundred methods.
 */
final class CallableAdapter extends AbstractInvocationHandler {
  private final PreparedStatement prepared;

  private CallableAdapter(PreparedStatement prepared) {
    this.prepared = prepared;
  }

  static CallableStatement of(PreparedStatement prepared) {
    return Reflection.newProxy(CallableStatement.class, new CallableAdapter(prepared));
  }

  @Override
  protected @Nullable Object handleInvocation(
      Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
    if (method.getDeclaringClass() == CallableStatement.class) {
      throw SqlErrors.unsupported(
          "OUT or named parameters", "Set parameters by position, and read the call's result set.");
    } else if (method.getDeclaringClass() == Wrapper.class
        && arguments[0] == CallableStatement.class) {
      return method.getName().equals("unwrap") ? proxy : true;
    }
    try {
      return method.invoke(prepared, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  @Override
  public String toString() {
    return prepared.toString();
  }
}
