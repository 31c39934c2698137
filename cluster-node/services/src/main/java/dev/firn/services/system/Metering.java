package dev.firn.services.system;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.shared.WarehouseRuns;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.result.Report;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.parser.Parser;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** WAREHOUSE_METERING_HISTORY: a row for each hour in which a warehouse ran. A credit is one node for one hour. */
final class Metering {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final DataType CREDITS = DataType.number(38, 9);
    private static final String FROM = "DATE_RANGE_START";
    private static final String TO = "DATE_RANGE_END";
    private static final String NAME = "WAREHOUSE_NAME";

    private Metering() {}

    private record Slot(Instant hour, long warehouseId) {}

    static Outcome.Rows view(StatementContext context) {
        return rows(context, Instant.EPOCH, context.startTime(), null);
    }

    static Outcome.Rows function(StatementContext context, Arguments arguments) {
        arguments.expect(FROM, TO, NAME);
        context.rights().requireOnAccount(Privilege.MONITOR);
        Instant to = arguments.time(TO).orElse(context.startTime());
        String name = arguments
                .text(NAME)
                .map(text -> Parser.name(text, context.parseOptions()).last())
                .orElse(null);
        return rows(context, arguments.time(FROM).orElse(to.minus(Duration.ofDays(1))), to, name);
    }

    private static Outcome.Rows rows(StatementContext context, Instant from, Instant to, @Nullable String name) {
        Instant firstHour = from.truncatedTo(ChronoUnit.HOURS);
        List<WarehouseRuns.Run> runs = context.node().metadata().warehouseRuns().between(firstHour, to);
        Catalog catalog = context.node().metadata().catalog();
        Map<Slot, Duration> nodeTime =
                new TreeMap<>(Comparator.comparing(Slot::hour).thenComparingLong(Slot::warehouseId));
        for (WarehouseRuns.Run run : runs) {
            Instant end = Objects.requireNonNullElse(run.ended(), context.startTime());
            Instant start = Collections.max(List.of(run.started(), firstHour));
            while (start.isBefore(end)
                    && start.isBefore(to)
                    && (name == null
                            || name.equals(catalog.get(run.warehouseId()).name()))) {
                Instant hour = start.truncatedTo(ChronoUnit.HOURS);
                Instant stop = Collections.min(List.of(end, hour.plus(HOUR)));
                nodeTime.merge(
                        new Slot(hour, run.warehouseId()),
                        Duration.between(start, stop).multipliedBy(run.nodes()),
                        Duration::plus);
                start = stop;
            }
        }
        Function<Duration, Value> credits = time -> Int128.of(time.toNanos() / HOUR.toSeconds());
        return new Report<Slot>()
                .time("START_TIME", Slot::hour)
                .time("END_TIME", slot -> slot.hour().plus(HOUR))
                .number("WAREHOUSE_ID", Slot::warehouseId)
                .text("WAREHOUSE_NAME", slot -> catalog.get(slot.warehouseId()).name())
                .column("CREDITS_USED", CREDITS, nodeTime::get, credits)
                .column("CREDITS_USED_COMPUTE", CREDITS, nodeTime::get, credits)
                .column("CREDITS_USED_CLOUD_SERVICES", CREDITS, _ -> Duration.ZERO, credits)
                .outcome(StatementKind.SELECT, List.copyOf(nodeTime.keySet()));
    }
}
