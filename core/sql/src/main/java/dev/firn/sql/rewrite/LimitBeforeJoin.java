package dev.firn.sql.rewrite;

import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join that keeps every left row needs only as many of them as a limit above it wants, if the order depends on them
 * alone. It then builds its table of those few, and their keys filter the other side's scan.
 */
final class LimitBeforeJoin {
    private LimitBeforeJoin() {}

    static Plan apply(Plan plan) {
        return Plans.rewrite(plan, node -> {
            Plan limited = switch (node) {
                case TopN top when top.count() <= TopN.MAX_KEPT -> belowJoins(top.input(), top.keys(), top.count());
                case Plan.Limit(Plan input, long offset, long count)
                when offset <= TopN.MAX_KEPT && count <= TopN.MAX_KEPT -> belowJoins(input, List.of(), offset + count);
                default -> null;
            };
            return limited == null ? node : Plans.withInputs(node, List.of(limited));
        });
    }

    /** Null unless the limit can pass a join. Without {@code keys}, any rows will do. */
    private static @Nullable Plan belowJoins(Plan plan, List<SortKey> keys, long count) {
        if (plan instanceof Project project) {
            List<SortKey> copied = new ArrayList<>();
            for (SortKey key : keys) {
                if (!(project.valueOf(key.column()) instanceof Column own)) {
                    return null;
                }
                copied.add(new SortKey(own, key.descending(), key.nullsFirst()));
            }
            Plan input = belowJoins(project.input(), copied, count);
            return input == null ? null : new Project(input, project.assignments());
        } else if (plan instanceof Join join
                && keepsLeftRows(join)
                && join.left()
                        .output()
                        .containsAll(keys.stream().map(SortKey::column).toList())) {
            Plan left = belowJoins(join.left(), keys, count);
            if (left == null) {
                left = keys.isEmpty() ? new Plan.Limit(join.left(), 0, count) : new TopN(join.left(), keys, count);
            }
            return Plans.withInputs(join, List.of(left, join.right()));
        }
        return null;
    }

    private static boolean keepsLeftRows(Join join) {
        return switch (join.kind()) {
            case LEFT, SINGLE, MARK, NULL_AWARE_MARK -> true;
            default -> false;
        };
    }
}
