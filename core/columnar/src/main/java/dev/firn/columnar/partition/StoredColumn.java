package dev.firn.columnar.partition;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A table's column as storage sees it.
 *
 * @param field its id, which is never negative and never used again within the table
 * @param absentValue what it holds in files written before it was added
 */
public record StoredColumn(
        int field,
        String name,
        DataType type,
        boolean nullable,
        @Nullable Value absentValue) {
    public static StoredColumn of(int field, String name, DataType type) {
        return new StoredColumn(field, name, type, true, null);
    }
}
