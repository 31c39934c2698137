package dev.firn.compactor.rewrite;

import dev.firn.engine.write.WriteTarget;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.transaction.TableView;

/** A table as a policy sees it, at one commit. */
public record Survey(Catalog catalog, TableView view, Urgency urgency) {
    public CatalogObject table() {
        return view.table();
    }

    public int maxPartitionRows() {
        return catalog.inherited(table(), "MAX_PARTITION_ROWS")
                .map(Integer::parseInt)
                .orElse(WriteTarget.MAX_PARTITION_ROWS);
    }
}
