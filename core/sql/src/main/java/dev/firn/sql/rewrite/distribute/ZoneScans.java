package dev.firn.sql.rewrite.distribute;

import dev.firn.columnar.type.Lane;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Exchange;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Route;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.Zones;
import dev.firn.sql.statistics.SourceStatistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Brings equal keys together without sending a row. Where a key comes straight from a table that is stored in its order,
 * each worker can read just the rows of its zones. Statistics only decide whether that pays: any zones give the same
 * answer.
 */
record ZoneScans(Spreading spreading, KeyOrders orders, IntFunction<SourceStatistics> sources) {
    /** Zones that suit a plan's rows. Those with more weight would cost more to give up. */
    record Offer(Zones zones, long weight) {}

    private record Origin(Scan scan, Column column) {}

    Optional<Offer> offer(Spread input, Column key) {
        if (input.zones() != null) {
            return input.isZonedOn(key) ? Optional.of(new Offer(input.zones(), Long.MAX_VALUE)) : Optional.empty();
        }
        return origin(input.plan(), key)
                .filter(_ -> key.type().lane() == Lane.INTEGER)
                .flatMap(origin -> orders.zones(origin.scan(), origin.scan().fieldOf(origin.column()))
                        .map(zones -> new Offer(
                                zones, sources.apply(origin.scan().source()).rows())));
    }

    /** The input, with each row on the worker of its key's zone. Rows are sent only if they must be. */
    Spread zoned(Spread input, Column key, Zones zones) {
        if (input.isZonedOn(key) && zones.equals(input.zones())) {
            return input;
        }
        Plan plan = input.zones() == null && offer(input, key).isPresent()
                ? readInZones(input.plan(), origin(input.plan(), key).orElseThrow(), zones)
                : spreading.byZone(Route.BY_ZONE, input.plan(), key, zones);
        return Spread.zoned(plan, key, zones);
    }

    /** The scanned column of which the key is a copy, if the operators between work on any share of that scan. */
    private static Optional<Origin> origin(Plan plan, Column key) {
        return switch (plan) {
            case Scan scan -> Optional.of(new Origin(scan, key));
            case Filter filter -> origin(filter.input(), key);
            case Project project ->
                Exprs.copiedColumn(project.valueOf(key)).flatMap(column -> origin(project.input(), column));
            case Join join
            when join.right() instanceof Exchange exchange && exchange.route() == Route.TO_ALL ->
                leftColumn(join, key).flatMap(column -> origin(join.left(), column));
            default -> Optional.empty();
        };
    }

    private static Optional<Column> leftColumn(Join join, Column key) {
        return join.left().output().contains(key)
                ? Optional.of(key)
                : join.keys().stream()
                        .filter(pair ->
                                join.kind() == JoinKind.INNER && pair.right().equals(key))
                        .map(JoinKey::left)
                        .findFirst();
    }

    private Plan readInZones(Plan plan, Origin origin, Zones zones) {
        if (plan instanceof Scan) {
            return spreading.byZone(Route.IN_ZONES, plan, origin.column(), zones);
        }
        List<Plan> inputs = new ArrayList<>(Plans.inputs(plan));
        inputs.set(0, readInZones(inputs.getFirst(), origin, zones));
        return spreading.replacing(plan, Plans.withInputs(plan, inputs));
    }
}
