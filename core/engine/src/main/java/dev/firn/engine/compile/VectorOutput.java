package dev.firn.engine.compile;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.codegen.Code;
import dev.firn.functions.expression.Expr;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of a loop that writes one expression's values into a reused vector. */
final class VectorOutput implements FusedLoop.Body {
    /** Bounds this tight are not worth measuring. */
    private static final int MAX_TRUSTED_RANGE = 64;

    private final DataType type;
    private Bounds bounds = Bounds.UNKNOWN;
    /** Takes what has no fixed width: bytes, and integers that may need 128 bits. */
    private final VectorBuffer buffer;

    private long[] longs = {};
    private double[] reals = {};
    private boolean[] nulls = {};
    private Code.@Nullable Slot valuesSlot;
    private Code.@Nullable Slot nullsSlot;

    VectorOutput(DataType type) {
        this.type = type;
        this.buffer = VectorBuffer.of(type.lane());
    }

    @Override
    public List<Code> build(Lowering lowering, List<Expr> expressions) {
        Term term = lowering.lower(expressions.getFirst());
        bounds = term.bounds();
        Frame frame = lowering.frame();
        valuesSlot = null;
        nullsSlot = null;
        if (term.isWide() || type.lane() == Lane.BYTES) {
            Code out = frame.holding(buffer);
            Code append = term.isWide()
                    ? Code.call(Primitives.class, "appendWide", out, term.code())
                    : Code.call(Primitives.class, "appendBytes", out, term.as(Bytes.class));
            return List.of(new Code.OrElse(append, Code.call(VectorBuffer.class, "appendNull", out)));
        }
        Class<?> element = type.lane() == Lane.REAL ? double.class : long.class;
        valuesSlot = frame.slot(element.arrayType());
        Code store = new Code.Store(valuesSlot, term.as(element));
        if (!term.bounds().mayHaveNull()) {
            return List.of(store);
        }
        nullsSlot = frame.slot(boolean[].class);
        return List.of(new Code.OrElse(store, new Code.Store(nullsSlot, new Code.Fixed(1, boolean.class))));
    }

    @Override
    public void bind(Frame frame, int rows) {
        if (valuesSlot == null) {
            buffer.clear();
            buffer.reserve(rows);
        } else if (type.lane() == Lane.REAL) {
            reals = reals.length < rows ? new double[grown(rows)] : reals;
            frame.set(valuesSlot, reals);
        } else {
            longs = longs.length < rows ? new long[grown(rows)] : longs;
            frame.set(valuesSlot, longs);
        }
        if (nullsSlot != null) {
            nulls = nulls.length < rows ? new boolean[grown(rows)] : nulls;
            Arrays.fill(nulls, 0, rows, false);
            frame.set(nullsSlot, nulls);
        }
    }

    private static int grown(int rows) {
        return Math.max(rows, Math.min(4 * rows, Batch.MAX_ROWS));
    }

    Vector result(int rows) {
        if (valuesSlot == null) {
            return buffer.view();
        }
        boolean[] flags = nullsSlot != null && anyNull(rows) ? nulls : null;
        if (type.lane() == Lane.REAL) {
            return new RealVector(rows, reals, flags);
        }
        return bounds.fitsLong()
                        && bounds.min() instanceof Int128 min
                        && bounds.max() instanceof Int128 max
                        && Long.compareUnsigned(max.low() - min.low(), MAX_TRUSTED_RANGE) < 0
                ? new LongVector(rows, longs, flags, min.low(), max.low())
                : LongVector.measure(rows, longs, flags);
    }

    private boolean anyNull(int rows) {
        for (int row = 0; row < rows; row++) {
            if (nulls[row]) {
                return true;
            }
        }
        return false;
    }
}
