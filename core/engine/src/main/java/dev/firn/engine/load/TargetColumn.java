package dev.firn.engine.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;

/** The column that a value goes into. */
public record TargetColumn(String name, DataType type, boolean nullable) {
    /** How an error names it, given its place from 0. */
    public String label(int position) {
        return (position + 1) + " (" + name + ")";
    }

    public static FirnException nullRefused() {
        return ErrorCode.NULL_IN_NOT_NULL_COLUMN.error("NULL result in a non-nullable column");
    }
}
