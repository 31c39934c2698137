package dev.firn.services.definition;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import java.util.Comparator;

/** Follows references between objects that were cloned together. */
public final class Lineage {
    private Lineage() {}

    /** The referenced object's copy, if one statement cloned both it and the table; otherwise the object itself. */
    public static CatalogObject follow(Catalog catalog, CatalogObject table, long referencedId) {
        CatalogObject original = catalog.get(referencedId);
        if (table.creation().cloneGroupId() == table.id()) {
            return original;
        }
        return catalog.subtree(catalog.get(table.parentId()).parentId()).stream()
                .filter(object -> object.creation().commit() == table.creation().commit()
                        && object.creation().cloneGroupId()
                                == original.creation().cloneGroupId())
                .max(Comparator.comparing(object -> object.name().equals(original.name())))
                .orElse(original);
    }
}
