package dev.firn.engine.compile;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.NarrowValues;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import dev.firn.engine.codegen.Code;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One column as a loop reads it. The loop is built for a kind of vector, for NULLs or none, and for a range. It is
 * built again when a batch breaks those assumptions, which widen in steps so that this is rare.
 */
final class LoopInput {
    /** Past this many changes of width, widening each batch costs less than building loops. */
    private static final int MAX_NARROW_CHANGES = 3;

    private @Nullable Class<?> kind;
    /** The type of the array of offsets, while the loop reads integers in their narrow form. */
    private @Nullable Class<?> narrowType;

    private boolean stepped;
    private int narrowChanges;
    private boolean nullable;
    private long min;
    private long max;
    private boolean[] noNulls = {};
    private final List<Code.Slot> slots = new ArrayList<>();

    /** Widens the assumptions to cover the vector, and says whether they had to change. */
    boolean widenFor(Vector vector) {
        boolean changed = kind != vector.getClass() || (!nullable && vector.nulls() != null);
        changed |= followWidth(vector);
        kind = vector.getClass();
        nullable |= vector.nulls() != null;
        if (vector instanceof LongVector longs && (longs.min() < min || longs.max() > max)) {
            min = longs.min() < min ? ~roundUp(~longs.min()) : min;
            max = longs.max() > max ? roundUp(longs.max()) : max;
            return true;
        }
        return changed;
    }

    private boolean followWidth(Vector vector) {
        NarrowValues narrow =
                narrowChanges < MAX_NARROW_CHANGES && vector instanceof LongVector longs ? longs.narrow() : null;
        Class<?> type = narrow == null ? null : narrow.offsets().getClass();
        boolean newlyStepped = !stepped && narrow != null && narrow.step() != 1;
        stepped |= newlyStepped;
        if (type == narrowType) {
            return newlyStepped;
        }
        narrowType = ++narrowChanges < MAX_NARROW_CHANGES ? type : null;
        return true;
    }

    /** The next number of the form 2^n - 1. */
    private static long roundUp(long value) {
        return -1L >>> Long.numberOfLeadingZeros(value | 1);
    }

    /** Numbers are read into a variable first of all, so that stores in the loop cannot force a second read. */
    Term declare(Lowering lowering) {
        Frame frame = lowering.frame();
        slots.clear();
        Code value;
        if (narrowType != null) {
            Code offset = Code.call(
                    MethodType.methodType(narrowType.componentType()).wrap().returnType(),
                    "toUnsignedLong",
                    element(frame, narrowType));
            Code base = slot(frame, long.class);
            Code step = stepped ? slot(frame, long.class) : new Code.Fixed(1, long.class);
            value = lowering.readFirst(Code.call(Primitives.class, "fromOffset", offset, base, step));
        } else if (kind == LongVector.class || kind == RealVector.class) {
            value = lowering.readFirst(element(frame, kind == LongVector.class ? long[].class : double[].class));
        } else if (kind == WideVector.class) {
            value = Code.call(Primitives.class, "wide", element(frame, long[].class), element(frame, long[].class));
        } else {
            value = Code.call(
                    Primitives.class,
                    "bytesAt",
                    slot(frame, byte[].class),
                    slot(frame, int[].class),
                    kind == BytesVector.class ? new Code.Row() : element(frame, int[].class));
        }
        Term.Flagged flagged = nullable ? new Term.Flagged(value, element(frame, boolean[].class)) : null;
        Bounds bounds = kind == LongVector.class ? Bounds.between(min, max) : Bounds.UNKNOWN;
        return new Term(flagged == null ? value : flagged.checked(), bounds.withNull(nullable), flagged);
    }

    private Code element(Frame frame, Class<?> arrayType) {
        return new Code.Element(slot(frame, arrayType));
    }

    private Code.Slot slot(Frame frame, Class<?> type) {
        slots.add(frame.slot(type));
        return slots.getLast();
    }

    void bind(Frame frame, Vector vector) {
        switch (vector) {
            case LongVector longs when narrowType == null -> fill(frame, longs.values());
            case LongVector longs -> {
                NarrowValues narrow = Objects.requireNonNull(longs.narrow());
                fill(frame, narrow.offsets());
                frame.setNumber(slots.get(1), narrow.base());
                if (stepped) {
                    frame.setNumber(slots.get(2), narrow.step());
                }
            }
            case RealVector reals -> fill(frame, reals.values());
            case WideVector wide -> fill(frame, wide.high(), wide.low());
            case BytesVector bytes -> fill(frame, bytes.data(), bytes.offsets());
            case DictionaryVector coded -> {
                coded.prefetch();
                fill(frame, coded.dictionary().data(), coded.dictionary().offsets(), coded.codes());
            }
        }
        if (nullable) {
            if (vector.nulls() == null && noNulls.length < vector.size()) {
                noNulls = new boolean[Math.max(vector.size(), Batch.MAX_ROWS)];
            }
            frame.set(slots.getLast(), Objects.requireNonNullElse(vector.nulls(), noNulls));
        }
    }

    private void fill(Frame frame, Object... arrays) {
        for (int index = 0; index < arrays.length; index++) {
            frame.set(slots.get(index), arrays[index]);
        }
    }
}
