package dev.firn.engine.execute;

import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.pipeline.Source;
import dev.firn.sql.plan.Plan;
import java.util.List;

/** Opens the relations that lie outside a plan. */
@FunctionalInterface
public interface ScanProvider {
    /** The scan's output, with its filter applied. {@link PlanRunner#filtered} does that for plain rows. */
    Source open(Plan.Scan scan, List<RuntimeFilter.OnColumn> filters, Counters counters);
}
