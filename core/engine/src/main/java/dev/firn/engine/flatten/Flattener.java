package dev.firn.engine.flatten;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.Entries;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.IntegerBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.Source;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.format.NumberText;
import dev.firn.functions.routine.Interruption;
import dev.firn.functions.semistructured.VariantPath;
import dev.firn.sql.plan.FlattenPart;
import dev.firn.sql.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Expands each row's variant. Output goes on in batches of bounded size, however large one value is. */
public final class Flattener extends Relay {
    private static final int MAX_BATCH_BYTES = 8 << 20;

    private final Plan.Flatten plan;
    private final int valueIndex;
    private final int[] passedOnPlaces;
    private final AtomicLong sequence;
    private final VariantPath root;
    private final FlattenPart[] parts;
    private final VectorBuffer[] added;
    private final BatchBuffer repeated;
    private final int[] inputRows = new int[Batch.MAX_ROWS];
    private final BytesBuilder path = new BytesBuilder();
    private final boolean needsPath;
    private final boolean takesRuns;
    private final Entries entries = new Entries();

    private Batch input = new Batch(0, List.of());
    private int row;
    private long firstNumber;
    private long rowBytes;
    private int pending;
    private long pendingBytes;

    public static Source over(Source input, Plan.Flatten plan) {
        AtomicLong sequence = new AtomicLong();
        return input.through(out -> new Flattener(plan, sequence, out));
    }

    /** {@code sequence} numbers the input rows of all workers. */
    private Flattener(Plan.Flatten plan, AtomicLong sequence, Operator next) {
        super(next);
        this.plan = plan;
        this.sequence = sequence;
        List<Expr.Column> columns = plan.input().output();
        valueIndex = columns.stream()
                .map(Expr.Column::id)
                .toList()
                .indexOf(plan.value().id());
        path.put(plan.path());
        root = VariantPath.of(Bytes.of(plan.path()));
        parts = plan.parts().stream().map(Plan.FlattenColumn::part).toArray(FlattenPart[]::new);
        added = Arrays.stream(parts)
                .map(part -> VectorBuffer.of(part.type().lane()))
                .toArray(VectorBuffer[]::new);
        List<Expr.Column> passedOn = plan.output().subList(0, columns.size() - 1);
        passedOnPlaces = new Layout(columns).positions(passedOn);
        repeated = new BatchBuffer(Layout.lanes(passedOn));
        needsPath = List.of(parts).contains(FlattenPart.PATH);
        takesRuns = !needsPath
                && !plan.recursive()
                && plan.mode() != Plan.Flatten.Mode.OBJECT
                && !List.of(parts).contains(FlattenPart.THIS);
    }

    @Override
    public void accept(Batch batch) {
        input = Layout.pick(batch, passedOnPlaces);
        firstNumber = sequence.getAndAdd(batch.size()) + 1;
        for (row = 0; row < batch.size() && (pending > 0 || !isSatisfied()); row++) {
            Bytes value = batch.column(valueIndex).get(row) instanceof Bytes variant ? root.follow(variant) : null;
            rowBytes = bytesOfRow();
            if ((value == null || !expand(value)) && plan.outer()) {
                emit(null, -1, null, value != null && isExpandable(value) ? value : null);
            }
        }
        flush();
    }

    private boolean isExpandable(Bytes value) {
        return Variant.isArray(value)
                ? plan.mode() != Plan.Flatten.Mode.OBJECT
                : Variant.isObject(value) && plan.mode() != Plan.Flatten.Mode.ARRAY;
    }

    /** Tells whether it gave any row. */
    private boolean expand(Bytes container) {
        if (takesRuns && Variant.isArray(container)) {
            return expandInRuns(container);
        }
        int size = isExpandable(container) ? Variant.size(container) : 0;
        int pathLength = path.size();
        boolean any = false;
        for (int index = 0; index < size; index++) {
            Bytes key = Variant.isObject(container) ? Variant.keyAt(container, index) : null;
            Bytes value = key == null ? Variant.element(container, index) : Variant.valueAt(container, index);
            if (!Variant.isUndefined(value)) {
                extendPath(key, index);
                emit(key, key == null ? index : -1, value, container);
                if (plan.recursive()) {
                    expand(value);
                }
                path.truncate(pathLength);
                any = true;
            }
        }
        return any;
    }

    /** Elements that lie side by side are copied together. */
    private boolean expandInRuns(Bytes array) {
        BytesVector elements = entries.of(array);
        int longestRun = Math.clamp(
                MAX_BATCH_BYTES / (1 + rowBytes + array.length() / (elements.size() + 1)), 1, Batch.MAX_ROWS);
        boolean any = false;
        for (int from = 0; from < elements.size(); ) {
            int end = Math.min(elements.size(), from + Math.min(longestRun, Batch.MAX_ROWS - pending));
            int to = Entries.nextUndefined(elements, from, end);
            any |= to > from;
            for (int column = 0; column < parts.length; column++) {
                appendRun(parts[column], elements, from, to, added[column]);
            }
            pendingBytes += elements.offsets()[to] - elements.offsets()[from];
            repeatRow(to - from);
            from = Math.min(to + 1, end);
        }
        return any;
    }

    private void appendRun(FlattenPart part, BytesVector elements, int from, int to, VectorBuffer out) {
        if (part == FlattenPart.VALUE) {
            out.append(elements, from, to - from);
            return;
        } else if (part == FlattenPart.TEXT) {
            Entries.appendTexts(elements, from, to, (BytesBuffer) out);
            return;
        }
        for (int index = from; index < to; index++) {
            if (out instanceof IntegerBuffer numbers) {
                numbers.appendLong(part == FlattenPart.INDEX ? index : firstNumber + row);
            } else {
                out.appendNull();
            }
        }
    }

    private void extendPath(@Nullable Bytes key, int index) {
        if (!needsPath) {
            return;
        }
        if (key == null) {
            path.put('[').put(NumberText.format(index, 0)).put(']');
        } else if (isPlainName(key)) {
            path.put(path.size() == 0 ? "" : ".").put(key);
        } else {
            path.put("['").put(key).put("']");
        }
    }

    private static boolean isPlainName(Bytes key) {
        for (int at = 0; at < key.length(); at++) {
            int next = key.at(at);
            if (!(next == '_'
                    || (next > 0 && (at == 0 ? Character.isLetter(next) : Character.isLetterOrDigit(next))))) {
                return false;
            }
        }
        return key.length() > 0;
    }

    private void emit(@Nullable Bytes key, int index, @Nullable Bytes value, @Nullable Bytes container) {
        for (int column = 0; column < parts.length; column++) {
            Value part = switch (parts[column]) {
                case SEQ -> Int128.of(firstNumber + row);
                case KEY -> key;
                case PATH -> path.view();
                case INDEX -> index < 0 ? null : Int128.of(index);
                case VALUE -> value;
                case TEXT -> value == null ? null : Variant.bytesValue(value);
                case THIS -> container;
            };
            added[column].append(part);
            pendingBytes += part instanceof Bytes bytes ? bytes.length() : 0;
        }
        repeatRow(1);
    }

    private void repeatRow(int times) {
        Arrays.fill(inputRows, pending, pending + times, row);
        pending += times;
        pendingBytes += times * rowBytes;
        if (pending == Batch.MAX_ROWS || pendingBytes > MAX_BATCH_BYTES) {
            flush();
        }
    }

    private long bytesOfRow() {
        long bytes = 0;
        for (Vector column : input.columns()) {
            bytes += column instanceof BytesVector flat ? flat.offsets()[row + 1] - flat.offsets()[row] : 0;
        }
        return bytes;
    }

    private void flush() {
        if (pending > 0 && !isSatisfied()) {
            Interruption.check();
            repeated.gather(input, inputRows, 0, pending);
            List<Vector> columns = new ArrayList<>(repeated.view().columns());
            for (VectorBuffer buffer : added) {
                columns.add(buffer.view());
            }
            next.accept(new Batch(pending, columns));
        }
        repeated.clear();
        for (VectorBuffer buffer : added) {
            buffer.clear();
        }
        pending = 0;
        pendingBytes = 0;
    }
}
