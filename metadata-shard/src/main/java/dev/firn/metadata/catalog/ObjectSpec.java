package dev.firn.metadata.catalog;

import java.util.List;
import java.util.Map;

/**
 * What a CREATE statement asks for.
 *
 * @param columns of a table or view. Those without an id are numbered on from the highest, so 0, 1, 2 in a new table
 * @param properties parameters, comment, constraints or defining text. The catalog reads only those in
 *     {@link Retention}
 */
public record ObjectSpec(
        ObjectKind kind,
        long parentId,
        String name,
        Persistence persistence,
        List<TableColumn> columns,
        Map<String, String> properties) {

    /** A permanent object with no columns or properties. */
    public static ObjectSpec of(ObjectKind kind, long parentId, String name) {
        return new ObjectSpec(kind, parentId, name, Persistence.PERMANENT, List.of(), Map.of());
    }

    public ObjectSpec withPersistence(Persistence newPersistence) {
        return new ObjectSpec(kind, parentId, name, newPersistence, columns, properties);
    }

    public ObjectSpec withColumns(List<TableColumn> newColumns) {
        return new ObjectSpec(kind, parentId, name, persistence, newColumns, properties);
    }

    public ObjectSpec withProperties(Map<String, String> newProperties) {
        return new ObjectSpec(kind, parentId, name, persistence, columns, newProperties);
    }
}
