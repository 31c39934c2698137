package dev.firn.services.definition;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.sql.command.Constraint;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's keys. They are recorded for tools to read, and not enforced. */
public record Keys(List<Key> keys) {
    public static final String PROPERTY = "KEYS";

    /** How the name of a key that was given none begins. */
    public static final String UNNAMED = "SYS_CONSTRAINT_";

    /** In place of a table's id, so that a clone refers to itself too. */
    public static final long SAME_TABLE = 0;

    /** Columns are given by id. Only a foreign key has a parent. */
    public record Key(
            String name, Constraint.Kind kind, List<Integer> columns, long parentTable, List<Integer> parentColumns) {
        /** The table that a foreign key of {@code table} refers to. It may have been dropped. */
        public CatalogObject parent(Catalog catalog, CatalogObject table) {
            return parentTable == SAME_TABLE ? table : Lineage.follow(catalog, table, parentTable);
        }

        public @Nullable String parentKeyName(CatalogObject parent) {
            return of(parent).stream()
                    .filter(key -> key.kind() != Constraint.Kind.FOREIGN
                            && key.columns().equals(parentColumns))
                    .map(Key::name)
                    .findFirst()
                    .orElse(null);
        }
    }

    /** A clone of the past may lack columns that the keys name. */
    public static List<Key> of(CatalogObject table) {
        String stored = table.properties().get(PROPERTY);
        if (stored == null) {
            return List.of();
        }
        Set<Integer> columns = table.columns().stream().map(TableColumn::id).collect(Collectors.toSet());
        return StoredJson.read(stored, Keys.class).keys().stream()
                .filter(key -> columns.containsAll(key.columns()))
                .toList();
    }
}
