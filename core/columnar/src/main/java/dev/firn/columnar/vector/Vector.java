package dev.firn.columnar.vector;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A column of values, as a view of arrays that may be longer than {@link #size}. What a NULL row holds is undefined.
 * Producers reuse the arrays for their next batch, so whoever keeps rows copies them into a {@link VectorBuffer}.
 */
public sealed interface Vector permits LongVector, WideVector, RealVector, BytesVector, DictionaryVector {
    int size();

    /** True at each NULL row; null when there are none. */
    boolean @Nullable [] nulls();

    Lane lane();

    /** A row that is not NULL. Not for inner loops. */
    Value valueAt(int row);

    default boolean isNull(int row) {
        boolean[] nulls = nulls();
        return nulls != null && nulls[row];
    }

    default @Nullable Value get(int row) {
        return isNull(row) ? null : valueAt(row);
    }

    /** Roughly the memory that these rows take in a vector of their own, with any codes spelled out. */
    default long flatBytes() {
        return switch (this) {
            case LongVector _, RealVector _ -> 8L * size();
            case WideVector _ -> 16L * size();
            case BytesVector flat -> 8L * size() + flat.offsets()[size()] - flat.offsets()[0];
            case DictionaryVector coded ->
                coded.dictionary().flatBytes() / Math.max(1, coded.dictionary().size()) * size();
        };
    }
}
