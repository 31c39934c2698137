package dev.firn.columnar.vector;

import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import java.util.Arrays;

/** Builds a {@link RealVector}. */
public final class RealBuffer extends VectorBuffer {
    private double[] values = {};

    public void appendReal(double value) {
        reserve(1);
        values[size++] = value;
    }

    @Override
    void appendValue(Value value) {
        appendReal(((Real) value).value());
    }

    @Override
    void skipRow() {
        // A NULL row may hold anything.
    }

    @Override
    void copyValues(Vector vector, int from, int count) {
        System.arraycopy(((RealVector) vector).values(), from, values, size, count);
    }

    @Override
    void gatherValues(Vector vector, int[] rows, int from, int count) {
        double[] source = ((RealVector) vector).values();
        double[] target = values;
        int at = size;
        for (int index = 0; index < count; index++) {
            target[at + index] = source[rows[from + index]];
        }
    }

    @Override
    void resize() {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    public RealVector view() {
        return new RealVector(size, values, nulls());
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes() + 8L * capacity;
    }
}
