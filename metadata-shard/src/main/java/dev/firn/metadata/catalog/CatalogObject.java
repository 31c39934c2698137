package dev.firn.metadata.catalog;

import dev.firn.columnar.error.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One version of a named object. Its id, and with it history and data, stay the same through renames, swaps and undrops.
 *
 * @param nextColumnId above the id of every column that the table has ever had
 * @param drop null while the object is live
 */
public record CatalogObject(
        long id,
        ObjectKind kind,
        long parentId,
        String name,
        Creation creation,
        List<TableColumn> columns,
        int nextColumnId,
        Map<String, String> properties,
        @Nullable Drop drop) {

    /**
     * What is fixed when an object is made.
     *
     * @param cloneGroupId the id of the object at the root of the chain of clones; its own id if it is no clone
     * @param sessionId the one session that sees a temporary object; otherwise {@link Catalog#NO_SESSION}
     * @param leaseId the lease of the node that made it, which a temporary object does not outlive
     */
    public record Creation(
            long commit, Instant time, Persistence persistence, long cloneGroupId, long sessionId, long leaseId) {}

    /**
     * An object's end. Its retention is frozen from then on.
     *
     * @param rootId the object that the statement named: this one, or a container of it
     */
    public record Drop(long commit, Instant time, int retentionDays, long rootId) {
        public Instant restorableUntil() {
            return time.plus(Duration.ofDays(retentionDays));
        }
    }

    public CatalogObject {
        columns = List.copyOf(columns);
        properties = Map.copyOf(properties);
    }

    public Persistence persistence() {
        return creation.persistence();
    }

    public boolean isLive() {
        return drop == null;
    }

    /** Whether it is live, or could be undropped at that time. */
    public boolean isReachableAt(Instant time) {
        return drop == null || time.isBefore(drop.restorableUntil());
    }

    public Optional<TableColumn> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findAny();
    }

    CatalogObject withPlace(long newParentId, String newName) {
        return new CatalogObject(id, kind, newParentId, newName, creation, columns, nextColumnId, properties, drop);
    }

    /** Unsets it for a null value. */
    CatalogObject withProperty(String property, @Nullable String value) {
        Map<String, String> newProperties = new HashMap<>(properties);
        newProperties.compute(property, (_, _) -> value);
        return new CatalogObject(id, kind, parentId, name, creation, columns, nextColumnId, newProperties, drop);
    }

    CatalogObject withDrop(@Nullable Drop newDrop) {
        return new CatalogObject(id, kind, parentId, name, creation, columns, nextColumnId, properties, newDrop);
    }

    /** Gives new columns their ids. */
    CatalogObject withColumns(List<TableColumn> newColumns) {
        int next = Math.max(
                nextColumnId,
                newColumns.stream().mapToInt(TableColumn::id).max().orElse(-1) + 1);
        List<TableColumn> numbered = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (TableColumn column : newColumns) {
            if (!names.add(column.name())) {
                throw ErrorCode.DUPLICATE_COLUMN.error(
                        "SQL compilation error:\nduplicate column name '" + column.name() + "'");
            }
            numbered.add(column.id() == TableColumn.NEW ? column.withId(next++) : column);
        }
        return new CatalogObject(id, kind, parentId, name, creation, numbered, next, properties, drop);
    }
}
