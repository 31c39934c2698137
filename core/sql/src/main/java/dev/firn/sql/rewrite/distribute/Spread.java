package dev.firn.sql.rewrite.distribute;

import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plans;
import java.util.List;

/**
 * A plan, and where its rows lie. Each row is on exactly one node.
 *
 * @param onLead all are on the lead
 * @param hashedOn the columns whose hash chose each row's node; empty if none did
 */
record Spread(Plan plan, boolean onLead, List<Column> hashedOn) {
    static Spread anywhere(Plan plan) {
        return new Spread(plan, false, List.of());
    }

    /** An operator over these rows, which leaves them where they are. */
    Spread under(Plan operator) {
        return with(Plans.withInputs(operator, List.of(plan)));
    }

    /** Another plan whose rows lie where these do. */
    Spread with(Plan other) {
        boolean keepsKeys = !(other instanceof Expand) && other.output().containsAll(hashedOn);
        return new Spread(other, onLead, keepsKeys ? hashedOn : List.of());
    }

    boolean keepsTogether(List<Column> keys) {
        return onLead || (!hashedOn.isEmpty() && keys.containsAll(hashedOn));
    }
}
