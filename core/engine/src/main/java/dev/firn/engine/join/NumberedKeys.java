package dev.firn.engine.join;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.hash.GroupTable;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Sources;
import dev.firn.functions.expression.Expr;
import java.util.function.BiConsumer;

/** An index on any keys, which one thread numbers as GROUP BY does. */
record NumberedKeys(GroupTable groups) implements KeyIds {
    /** Fills {@code ids}. */
    static NumberedKeys of(JoinShape shape, Batch keys, int[] ids, QueryContext context) {
        GroupTable groups =
                new GroupTable(keys.columns().stream().map(Vector::lane).toList());
        groups.expect(keys.size());
        int[] part = new int[Batch.MAX_ROWS];
        int[] done = {0};
        Sources.push(keys, 0, keys.size(), batch -> {
            context.checkCancelled();
            groups.add(batch, part);
            System.arraycopy(part, 0, ids, done[0], batch.size());
            done[0] += batch.size();
        });
        shape.dropNullKeys(keys, ids);
        return new NumberedKeys(groups);
    }

    @Override
    public int limit() {
        return groups.size();
    }

    @Override
    public BiConsumer<Batch, int[]> finder() {
        return groups.cursor()::find;
    }

    @Override
    public Expr residual(JoinShape shape) {
        return shape.residual;
    }

    @Override
    public long retainedBytes() {
        return groups.retainedBytes();
    }
}
