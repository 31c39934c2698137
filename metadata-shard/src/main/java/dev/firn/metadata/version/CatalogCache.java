package dev.firn.metadata.version;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogHistory;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A node's copy of the catalog, and of when each table last changed. It reads from the store only what is new. */
public final class CatalogCache {
    private final CatalogHistory history = new CatalogHistory();
    private final Map<Long, Long> lastChanges = new ConcurrentHashMap<>();

    private volatile long lastCommit;

    /** The newest catalog that this node has seen, which may be behind the store's. */
    public Catalog lastSeen() {
        return history.at(lastCommit);
    }

    /** The catalog at the head. In a write, call it before changing anything. */
    public Catalog at(Sql sql, Head head) {
        if (head.commit() > lastCommit) {
            catchUp(sql, head.commit());
        }
        return history.at(head.commit());
    }

    /**
     * A commit at which the table held what it holds at the given one. That is its last change, if there has been none
     * since, so that commits to other tables send nobody back to the store.
     */
    public long dataVersion(MetadataStore store, long tableId, long commit) {
        Long lastChange = lastChanges.get(tableId);
        if (lastChange == null) {
            long stored = store.read(sql ->
                            sql.number("SELECT MAX(commit_number) FROM commit_statements WHERE table_id = ?", tableId))
                    .orElseThrow();
            lastChange = lastChanges.merge(tableId, stored, Math::max);
        }
        return Math.min(commit, lastChange);
    }

    private synchronized void catchUp(Sql sql, long commit) {
        if (commit <= lastCommit) {
            return;
        }
        List<Map.Entry<Long, CatalogObject>> added = sql.list(
                "SELECT added, definition FROM catalog_objects WHERE added > ? AND added <= ? ORDER BY added",
                row -> Map.entry(row.getLong(1), StoredJson.read(row.getString(2), CatalogObject.class)),
                lastCommit,
                commit);
        if (lastCommit > 0) {
            sql.forEach(
                    "SELECT table_id, commit_number FROM commit_statements WHERE commit_number > ? AND commit_number <= ?",
                    row -> lastChanges.merge(row.getLong(1), row.getLong(2), Math::max),
                    lastCommit,
                    commit);
        }
        added.forEach(version -> history.add(version.getKey(), version.getValue()));
        lastCommit = commit;
    }
}
