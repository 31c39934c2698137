package dev.firn.functions.cast;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.session.SessionSettings;
import org.jspecify.annotations.Nullable;

/** Picks the routine that converts one scalar type to another. */
final class ScalarCasts {
    private ScalarCasts() {}

    /** Null when there is no such conversion. */
    static @Nullable Expr convert(Expr value, DataType type, SessionSettings settings) {
        return null;
    }
}
