package dev.firn.functions.interpret;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.functions.expression.Expr.Lambda;
import dev.firn.functions.routine.Interruption;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a lambda over arrays, for one worker. The body sees a batch of elements, so it can be a compiled loop. */
public final class ArrayLoop {
    private static final int MAX_BATCH_BYTES = 1 << 20;

    private final Lambda.Kind kind;
    private final Function<Batch, Vector> body;
    private final BatchBuffer rows;
    private final VariantBuilder out = new VariantBuilder();

    /** {@code body} evaluates the lambda's body over columns laid out as its parameters are. */
    public ArrayLoop(Lambda lambda, Function<Batch, Vector> body) {
        this.kind = lambda.kind();
        this.body = body;
        rows = new BatchBuffer(
                lambda.parameters().stream().map(column -> column.type().lane()).toList());
    }

    /** The result for one row's arguments, valid until the next call. */
    public @Nullable Value apply(@Nullable Value[] arguments) {
        if (!(arguments[0] instanceof Bytes array)) {
            return null;
        }
        List<@Nullable Value> row = Arrays.asList(arguments.clone());
        return kind == Lambda.Kind.REDUCE ? reduce(array, row) : map(array, row);
    }

    private @Nullable Value reduce(Bytes array, List<@Nullable Value> row) {
        if (row.get(1) == null) {
            return null;
        }
        for (int index = 0; index < Variant.size(array); index++) {
            Value total = evaluate(array, index, index + 1, row).get(0);
            // The body may give back a view of the buffer that is about to be filled again.
            row.set(1, total instanceof Bytes bytes ? bytes.copy() : total);
        }
        return row.get(1);
    }

    private Bytes map(Bytes array, List<@Nullable Value> row) {
        long capturedBytes = 1;
        for (Value value : row.subList(1, row.size())) {
            capturedBytes += value instanceof Bytes bytes ? bytes.length() : 0;
        }
        int step = Math.clamp(MAX_BATCH_BYTES / capturedBytes, 1, Batch.MAX_ROWS);
        int size = Variant.size(array);
        out.clear().beginArray();
        for (int from = 0; from < size; from += step) {
            int to = Math.min(size, from + step);
            Vector results = evaluate(array, from, to, row);
            for (int index = from; index < to; index++) {
                Value result = results.get(index - from);
                if (kind == Lambda.Kind.TRANSFORM) {
                    out.add((Bytes) result);
                } else if (Int128.ONE.equals(result)) {
                    out.add(Variant.element(array, index));
                }
            }
        }
        return out.endArray().view();
    }

    private Vector evaluate(Bytes array, int from, int to, List<@Nullable Value> row) {
        Interruption.check();
        rows.clear();
        for (int index = from; index < to; index++) {
            row.set(0, Variant.defined(Variant.element(array, index)));
            rows.appendRow(row);
        }
        return body.apply(rows.view());
    }
}
