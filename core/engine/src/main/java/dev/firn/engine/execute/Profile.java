package dev.firn.engine.execute;

import dev.firn.engine.pipeline.Counters;
import dev.firn.sql.plan.Plan;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;

/** The counters of each operator in a plan. */
public final class Profile {
    private final Counters totals;
    private final Map<Plan, Counters> byOperator = Collections.synchronizedMap(new IdentityHashMap<>());

    Profile(Counters totals) {
        this.totals = totals;
    }

    /** All zero for an operator that was fused into the one above it, or never ran. */
    public Counters of(Plan operator) {
        return byOperator.computeIfAbsent(operator, _ -> totals.part());
    }
}
