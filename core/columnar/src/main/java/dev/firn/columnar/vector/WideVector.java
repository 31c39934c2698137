package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import org.jspecify.annotations.Nullable;

/** Integers of which some may need 128 bits. One column can be wide in one batch and long in the next. */
public record WideVector(int size, long[] high, long[] low, boolean @Nullable [] nulls) implements Vector {
    @Override
    public Lane lane() {
        return Lane.INTEGER;
    }

    @Override
    public Int128 valueAt(int row) {
        return new Int128(high[row], low[row]);
    }
}
