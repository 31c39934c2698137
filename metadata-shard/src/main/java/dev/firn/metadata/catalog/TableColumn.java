package dev.firn.metadata.catalog;

import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or view.
 *
 * @param id unique within the table for all time; files know columns by it. {@link #NEW} until the catalog gives one
 * @param initialValue what the column holds in rows that were written before it was added
 * @param properties its default, comment and the like, which the catalog keeps without reading
 */
public record TableColumn(
        int id,
        String name,
        DataType type,
        boolean nullable,
        @Nullable Value initialValue,
        Map<String, String> properties) {
    public static final int NEW = -1;

    public TableColumn {
        properties = Map.copyOf(properties);
    }

    /** A new nullable column. */
    public static TableColumn of(String name, DataType type) {
        return new TableColumn(NEW, name, type, true, null, Map.of());
    }

    public StoredColumn stored() {
        return new StoredColumn(id, name, type, nullable, initialValue);
    }

    public TableColumn withId(int newId) {
        return new TableColumn(newId, name, type, nullable, initialValue, properties);
    }

    public TableColumn withName(String newName) {
        return new TableColumn(id, newName, type, nullable, initialValue, properties);
    }

    public TableColumn withType(DataType newType) {
        return new TableColumn(id, name, newType, nullable, initialValue, properties);
    }

    public TableColumn withNullable(boolean allowed) {
        return new TableColumn(id, name, type, allowed, initialValue, properties);
    }

    public TableColumn withInitialValue(@Nullable Value value) {
        return new TableColumn(id, name, type, nullable, value, properties);
    }

    public TableColumn withProperties(Map<String, String> newProperties) {
        return new TableColumn(id, name, type, nullable, initialValue, newProperties);
    }
}
