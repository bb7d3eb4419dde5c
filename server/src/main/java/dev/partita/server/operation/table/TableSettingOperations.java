package dev.partita.server.operation.table;

import com.google.common.collect.ImmutableList;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.call.ServiceOperation;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.server.protocol.Shape;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.Features;
import dev.partita.store.table.TableDef;
import java.util.List;

/** Time to live, point-in-time recovery, and what describes the account. */
public final class TableSettingOperations {
  private static final String TTL = "TimeToLiveSpecification";
  private static final String RECOVERY = "PointInTimeRecoverySpecification";
  private static final int MOST_RECOVERY_DAYS = 35;

  public static final ImmutableList<ServiceOperation> ALL =
      ImmutableList.of(
          new ServiceOperation(
              "DescribeTimeToLive", TableShapes.ON_TABLE, TableSettingOperations::describeTtl),
          new ServiceOperation(
              "UpdateTimeToLive",
              TableShapes.ON_TABLE.required(
                  TTL,
                  Shape.object()
                      .required("Enabled", Shape.flag())
                      .required("AttributeName", TableShapes.ATTRIBUTE_NAME)),
              TableSettingOperations::updateTtl),
          new ServiceOperation(
              "DescribeContinuousBackups",
              TableShapes.ON_TABLE,
              TableSettingOperations::describeBackups),
          new ServiceOperation(
              "UpdateContinuousBackups",
              TableShapes.ON_TABLE.required(
                  RECOVERY,
                  Shape.object()
                      .required("PointInTimeRecoveryEnabled", Shape.flag())
                      .optional(
                          "RecoveryPeriodInDays",
                          Shape.number().atLeast(1).atMost(MOST_RECOVERY_DAYS))),
              TableSettingOperations::updateBackups),
          new ServiceOperation(
              "DescribeLimits", Shape.object(), call -> describeLimits(call.limits())),
          new ServiceOperation(
              "DescribeEndpoints",
              Shape.object(),
              call ->
                  new Output()
                      .put(
                          "Endpoints",
                          List.of(
                              new Output()
                                  .put("Address", call.address())
                                  .put("CachePeriodInMinutes", 1440)))));

  private TableSettingOperations() {}

  private static Output describeTtl(ServiceCall call) {
    String attribute = TableOperations.table(call).features().ttl();
    return new Output()
        .put(
            "TimeToLiveDescription",
            new Output()
                .put("TimeToLiveStatus", attribute == null ? "DISABLED" : "ENABLED")
                .put("AttributeName", attribute));
  }

  private static Output updateTtl(ServiceCall call) {
    boolean enable = call.input().object(TTL).flag("Enabled");
    String attribute = call.input().object(TTL).requiredText("AttributeName");
    TableDef table = TableOperations.table(call);
    Features old = table.features();
    if (old.ttl() != null && !old.ttl().equals(attribute)) {
      throw ServiceException.validation(
          "TimeToLive is active on a different AttributeName: current AttributeName is "
              + old.ttl());
    } else if (enable == (old.ttl() != null)) {
      throw ServiceException.validation(
          "TimeToLive is already " + (enable ? "enabled" : "disabled"));
    } else if (table.declaration().isEmpty()) {
      call.define(
          changes -> {
            TableDef now = TableOperations.table(call);
            Features next =
                new Features(
                    now.features().stream(), enable ? attribute : null, now.features().regions());
            changes.alter(CatalogChange.UpdateTable.between(now, now.withFeatures(next)));
          });
    } else {
      call.defineInSql(
          table,
          name ->
              "ALTER TABLE %s SET (ttl = %s)".formatted(name, new Text(enable ? attribute : "")));
    }
    return new Output()
        .put(TTL, new Output().put("Enabled", enable).put("AttributeName", attribute));
  }

  private static String backedUp(ServiceCall call) {
    String name = TableOperations.tableName(call);
    if (call.findTable(name) == null) {
      throw new ServiceException("TableNotFoundException", "Table not found: " + name);
    }
    return name;
  }

  private static Output describeBackups(ServiceCall call) {
    Value days =
        call.simulation().tables().properties(backedUp(call)).notes().get(TableNotes.RECOVERY_DAYS);
    return new Output()
        .put(
            "ContinuousBackupsDescription",
            new Output()
                .put("ContinuousBackupsStatus", "ENABLED")
                .put(
                    "PointInTimeRecoveryDescription",
                    new Output()
                        .put("PointInTimeRecoveryStatus", days == null ? "DISABLED" : "ENABLED")
                        .put("RecoveryPeriodInDays", days)));
  }

  private static Output updateBackups(ServiceCall call) {
    Input recovery = call.input().object(RECOVERY);
    Value days =
        recovery.flag("PointInTimeRecoveryEnabled")
            ? Num.of(recovery.number("RecoveryPeriodInDays", MOST_RECOVERY_DAYS))
            : null;
    call.configure(
        backedUp(call), properties -> properties.withNote(TableNotes.RECOVERY_DAYS, days));
    return describeBackups(call);
  }

  private static Output describeLimits(Limits limits) {
    return new Output()
        .put("AccountMaxReadCapacityUnits", limits.get(Limit.ACCOUNT_READ_UNITS))
        .put("AccountMaxWriteCapacityUnits", limits.get(Limit.ACCOUNT_WRITE_UNITS))
        .put("TableMaxReadCapacityUnits", limits.get(Limit.TABLE_READ_UNITS))
        .put("TableMaxWriteCapacityUnits", limits.get(Limit.TABLE_WRITE_UNITS));
  }
}
