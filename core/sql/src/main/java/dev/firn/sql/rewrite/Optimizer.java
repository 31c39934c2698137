package dev.firn.sql.rewrite;

import dev.firn.sql.plan.Plan;
import dev.firn.sql.statistics.SourceStatistics;
import java.util.function.IntFunction;

/** Turns a bound plan into one that the engine can run, with the same output columns. */
public final class Optimizer {
    private Optimizer() {}

    /** {@code statistics} is asked by {@link Plan.Scan#source}. */
    public static Plan optimize(Plan plan, IntFunction<SourceStatistics> statistics) {
        return plan;
    }
}
