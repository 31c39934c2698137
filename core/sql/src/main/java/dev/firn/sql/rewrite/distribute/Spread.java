package dev.firn.sql.rewrite.distribute;

import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.Zones;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan, and where its rows lie. Each row is on exactly one node.
 *
 * @param onLead all are on the lead
 * @param hashedOn the columns whose hash chose each row's node; empty if none did
 * @param zonedOn columns, equal to each other, whose value in {@code zones} chose each row's node
 */
record Spread(
        Plan plan,
        boolean onLead,
        List<Column> hashedOn,
        @Nullable Zones zones,
        List<Column> zonedOn) {
    Spread(Plan plan, boolean onLead, List<Column> hashedOn) {
        this(plan, onLead, hashedOn, null, List.of());
    }

    static Spread anywhere(Plan plan) {
        return new Spread(plan, false, List.of());
    }

    static Spread zoned(Plan plan, Column key, Zones zones) {
        return new Spread(plan, false, List.of(), zones, List.of(key));
    }

    /** An operator over these rows, which leaves them where they are. */
    Spread under(Plan operator) {
        return with(Plans.withInputs(operator, List.of(plan)));
    }

    /** Another plan whose rows lie where these do. */
    Spread with(Plan other) {
        boolean keepsKeys = !(other instanceof Expand) && other.output().containsAll(hashedOn);
        return new Spread(
                other,
                onLead,
                keepsKeys ? hashedOn : List.of(),
                zones,
                zonedColumnsOf(other).toList());
    }

    private Stream<Column> zonedColumnsOf(Plan other) {
        return switch (other) {
            case Expand _ -> Stream.empty();
            case Project project ->
                project.assignments().stream()
                        .filter(each -> Exprs.copiedColumn(each.value())
                                .filter(this::isZonedOn)
                                .isPresent())
                        .map(Assignment::column);
            case Join join
            when join.kind() == JoinKind.INNER ->
                Stream.concat(
                        zonedOn.stream(),
                        join.keys().stream()
                                .filter(key -> isZonedOn(key.left()))
                                .map(JoinKey::right));
            default -> zonedOn.stream().filter(other.output()::contains);
        };
    }

    boolean isZonedOn(Column key) {
        return zonedOn.contains(key);
    }

    boolean keepsTogether(List<Column> keys) {
        return onLead
                || (!hashedOn.isEmpty() && keys.containsAll(hashedOn))
                || keys.stream().anyMatch(this::isZonedOn);
    }
}
