package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Real;
import org.jspecify.annotations.Nullable;

/** Floats. */
public record RealVector(int size, double[] values, boolean @Nullable [] nulls) implements Vector {
    @Override
    public Lane lane() {
        return Lane.REAL;
    }

    @Override
    public Real valueAt(int row) {
        return new Real(values[row]);
    }
}
