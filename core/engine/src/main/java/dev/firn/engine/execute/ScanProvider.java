package dev.firn.engine.execute;

import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.scan.SharedKeys;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import java.util.List;
import java.util.Optional;

/** Opens the relations that lie outside a plan. */
@FunctionalInterface
public interface ScanProvider {
    /** The scan's output, with its filter applied. {@link PlanRunner#filtered} does that for plain rows. */
    Source open(Plan.Scan scan, List<RuntimeFilter.OnColumn> filters, Counters counters);

    /** Known only for a stored table whose rows follow the order of that integer column. */
    default Optional<SharedKeys> sharedKeys(Plan.Scan scan, Column column) {
        return Optional.empty();
    }
}
