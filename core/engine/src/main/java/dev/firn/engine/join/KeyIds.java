package dev.firn.engine.join;

import dev.firn.columnar.vector.Batch;
import dev.firn.functions.expression.Expr;
import java.util.function.BiConsumer;

/** An index that has given each key of a join's build side an id. */
sealed interface KeyIds permits RankedKeys, HashedKeys, NumberedKeys {
    int FEW_ROWS = 6;

    /** Every id is below this. */
    int limit();

    /** For one worker: gives the id of each row's key, or -1. */
    BiConsumer<Batch, int[]> finder();

    /** What rows of equal id must still satisfy: the keys that the index leaves open, and the join's residual. */
    Expr residual(JoinShape shape);

    long retainedBytes();

    static boolean mayHaveFewRowsPerId(int rows, int limit) {
        return rows <= (long) limit * FEW_ROWS;
    }

    /** Where the index leaves keys open, each row of an id is compared in full, so there must be few. */
    static boolean hasFewRowsPerId(int[] ids, int limit) {
        int most = 64;
        if (!mayHaveFewRowsPerId(ids.length, limit)) {
            return false;
        }
        byte[] counts = new byte[limit];
        long allowance = 0;
        for (int id : ids) {
            if (id >= 0) {
                allowance += (counts[id] == 0 ? FEW_ROWS : 0) - 1;
                if (++counts[id] > most) {
                    return false;
                }
            }
        }
        return allowance >= 0;
    }
}
