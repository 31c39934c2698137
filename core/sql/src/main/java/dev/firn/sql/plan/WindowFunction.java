package dev.firn.sql.plan;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import org.jspecify.annotations.Nullable;

/**
 * What a window computes for each row. RATIO_TO_REPORT and CONDITIONAL_TRUE_EVENT are expressions over SUM, so they
 * have no form here.
 */
public sealed interface WindowFunction {
    /** A row's place in its partition. The last two give a FLOAT. */
    enum Ranking implements WindowFunction {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST
    }

    record Ntile(long buckets) implements WindowFunction {}

    /** LEAD, or LAG when the offset is negative. {@code otherwise} has the value's type; null stands for NULL. */
    record Shift(Column value, long offset, @Nullable Column otherwise, boolean ignoreNulls)
            implements WindowFunction {}

    /** NTH_VALUE, counting from 1. FIRST_VALUE and LAST_VALUE are its first from either end. */
    record NthValue(Column value, long position, boolean fromLast, boolean ignoreNulls, Frame frame)
            implements WindowFunction {}

    /** CONDITIONAL_CHANGE_EVENT: how often the value has differed from the row before, NULLs aside. */
    record ChangeCount(Column value) implements WindowFunction {}

    /** Any aggregate, DISTINCT too. Its arguments may be any expressions over the input. */
    record Aggregated(Expr.Aggregate call, Frame frame) implements WindowFunction {}

    /** The rows from {@code start} to {@code end}, both included. */
    record Frame(Edge start, Edge end) {
        public static final Frame PARTITION = new Frame(new Unbounded(), new Unbounded());
        /** The default for an aggregate with ORDER BY. */
        public static final Frame UP_TO_PEERS = new Frame(new Unbounded(), new Peers());
    }

    /** One end of a frame. */
    sealed interface Edge {}

    record Unbounded() implements Edge {}

    /** ROWS: that many rows after the current one, or before it when negative. */
    record Rows(long offset) implements Edge {}

    /** RANGE's CURRENT ROW. */
    record Peers() implements Edge {}

    /**
     * RANGE with an offset.
     *
     * @param limit the window's one sort key with the offset applied, in the key's lane and scale
     */
    record KeyLimit(Column limit) implements Edge {}
}
