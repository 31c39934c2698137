package dev.firn.functions.interpret;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.Entries;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.expression.Expr.Lambda;
import dev.firn.functions.routine.Interruption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a lambda over arrays, for one worker. The body sees the elements of many rows at once, so it can be a compiled
 * loop.
 */
public final class ArrayLoop {
    private static final int MAX_BATCH_BYTES = 1 << 20;

    private final Lambda.Kind kind;
    private final Function<Batch, Vector> body;
    private final VectorBuffer results;
    private final VariantBuilder array = new VariantBuilder();
    private final Entries entries = new Entries();
    private final int[] kept = new int[Batch.MAX_ROWS];

    // What waits for the body, and the row of each element:
    private final BytesBuffer elements = new BytesBuffer();
    private final List<VectorBuffer> captured;
    private final int[] rowOfElement = new int[Batch.MAX_ROWS];

    /** {@code body} evaluates the lambda's body over columns laid out as its parameters are. */
    public ArrayLoop(Lambda lambda, Function<Batch, Vector> body) {
        this.kind = lambda.kind();
        this.body = body;
        results = VectorBuffer.of(lambda.type().lane());
        captured = lambda.parameters().stream()
                .skip(1)
                .map(column -> VectorBuffer.of(column.type().lane()))
                .toList();
    }

    /** Each row's result for its arguments, valid until the next call. */
    public Vector apply(Batch arguments) {
        results.clear();
        // An error may have cut the last call short.
        clearWaiting();
        if (kind == Lambda.Kind.REDUCE) {
            reduce(arguments);
        } else {
            map(arguments);
        }
        return results.view();
    }

    /** Takes the first element of every row, then the second, and so on. */
    private void reduce(Batch arguments) {
        Vector arrays = arguments.column(0);
        @Nullable Value[] totals = new Value[arguments.size()];
        Arrays.setAll(
                totals, row -> arrays.isNull(row) ? null : arguments.column(1).get(row));
        int[] rows = IntStream.range(0, totals.length)
                .filter(row -> totals[row] != null)
                .toArray();
        for (int index = 0, left = rows.length; left > 0; index++) {
            int count = left;
            left = 0;
            for (int place = 0; place < count; place++) {
                Bytes source = (Bytes) arrays.valueAt(rows[place]);
                if (index < Variant.size(source)) {
                    add(source, index, rows[place]);
                    captured.getFirst().append(totals[rows[place]]);
                    rows[left++] = rows[place];
                }
            }
            Vector values = left == 0 ? arrays : evaluate(arguments, 1);
            for (int place = 0; place < left; place++) {
                // The body may give back a view of a buffer that is about to be filled again.
                totals[rows[place]] = values.get(place) instanceof Bytes bytes ? bytes.copy() : values.get(place);
            }
            clearWaiting();
        }
        Arrays.asList(totals).forEach(results::append);
    }

    private void map(Batch arguments) {
        Vector arrays = arguments.column(0);
        array.clear().beginArray();
        long bytes = 0;
        for (int row = 0; row < arguments.size(); row++) {
            if (arrays.isNull(row)) {
                continue;
            }
            BytesVector source = entries.of((Bytes) arrays.valueAt(row));
            long rowBytes = 0;
            for (int column = 1; column <= captured.size(); column++) {
                rowBytes += arguments.column(column).get(row) instanceof Bytes value ? value.length() : 0;
            }
            int longestRun = Math.clamp(MAX_BATCH_BYTES / (1 + rowBytes), 1, Batch.MAX_ROWS);
            for (int from = 0, count; from < source.size(); from += count) {
                count = addRun(
                        source,
                        from,
                        Math.min(source.size(), from + Math.min(longestRun, Batch.MAX_ROWS - elements.size())),
                        row);
                bytes += count * rowBytes;
                if (elements.size() == Batch.MAX_ROWS || bytes > MAX_BATCH_BYTES) {
                    mapWaiting(arguments);
                    bytes = 0;
                }
            }
        }
        mapWaiting(arguments);
        endRowsBefore(arguments.size(), arrays);
    }

    private void mapWaiting(Batch arguments) {
        if (elements.size() == 0) {
            return;
        }
        Vector values = evaluate(arguments, 0);
        Vector added = kind == Lambda.Kind.TRANSFORM ? values : elements.view();
        long[] truths = kind == Lambda.Kind.FILTER ? ((LongVector) values).values() : null;
        int count = 0;
        for (int place = 0; place < elements.size(); place++) {
            kept[count] = place;
            count += truths == null ? 1 : values.isNull(place) ? 0 : (int) truths[place];
        }
        for (int index = 0; index < count; index++) {
            endRowsBefore(rowOfElement[kept[index]], arguments.column(0));
            array.add((Bytes) added.get(kept[index]));
        }
        clearWaiting();
    }

    private void endRowsBefore(int row, Vector arrays) {
        while (results.size() < row) {
            results.append(
                    arrays.isNull(results.size()) ? null : array.endArray().view());
            array.clear().beginArray();
        }
    }

    /** Adds one undefined element, or those up to the next. Gives their number. */
    private int addRun(BytesVector source, int from, int end, int row) {
        int defined = Entries.nextUndefined(source, from, end) - from;
        Arrays.fill(rowOfElement, elements.size(), elements.size() + Math.max(1, defined), row);
        if (defined == 0) {
            elements.appendNull();
        } else {
            elements.append(source, from, defined);
        }
        return Math.max(1, defined);
    }

    private void add(Bytes source, int index, int row) {
        rowOfElement[elements.size()] = row;
        elements.append(Variant.defined(Variant.element(source, index)));
    }

    /** The first {@code filled} of the captured columns have their values already. */
    private Vector evaluate(Batch arguments, int filled) {
        Interruption.check();
        List<Vector> columns = new ArrayList<>(List.of(elements.view()));
        for (int column = 0; column < captured.size(); column++) {
            if (column >= filled) {
                captured.get(column).gather(arguments.column(column + 1), rowOfElement, 0, elements.size());
            }
            columns.add(captured.get(column).view());
        }
        return body.apply(new Batch(elements.size(), columns));
    }

    private void clearWaiting() {
        elements.clear();
        captured.forEach(VectorBuffer::clear);
    }
}
