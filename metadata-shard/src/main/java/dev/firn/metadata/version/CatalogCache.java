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
import org.jspecify.annotations.Nullable;

/** A node's copy of the catalog, and of when each table last changed. It reads from the store only what is new. */
public final class CatalogCache {
    /** The last commit that touched a table, and the last that was no mere rewrite; 0 where that is not known yet. */
    private record LastChange(long any, long content) {
        LastChange latest(LastChange other) {
            return new LastChange(Math.max(any, other.any), Math.max(content, other.content));
        }
    }

    private record Stored(long commit, long id, @Nullable CatalogObject object) {}

    private final CatalogHistory history = new CatalogHistory();
    private final Map<Long, LastChange> lastChanges = new ConcurrentHashMap<>();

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
        return Math.min(commit, lastChange(store, tableId).any());
    }

    /** Like {@link #dataVersion}, but the same across compaction and reclustering, which change no row. */
    public long contentVersion(MetadataStore store, long tableId, long commit) {
        return Math.min(commit, lastChange(store, tableId).content());
    }

    private LastChange lastChange(MetadataStore store, long tableId) {
        LastChange known = lastChanges.get(tableId);
        if (known != null && known.content() > 0) {
            return known;
        }
        String query =
                "SELECT commit_number FROM commit_statements WHERE table_id = ? %s ORDER BY commit_number DESC LIMIT 1";
        LastChange stored = store.read(sql -> new LastChange(
                sql.number(query.formatted(""), tableId).orElse(0L),
                sql.number(query.formatted("AND rewrite IS NULL"), tableId).orElse(0L)));
        return lastChanges.merge(tableId, stored, LastChange::latest);
    }

    private synchronized void catchUp(Sql sql, long commit) {
        if (commit <= lastCommit) {
            return;
        }
        List<Stored> added = sql.list(
                "SELECT added, id, definition FROM catalog_objects WHERE added > ? AND added <= ? ORDER BY added",
                row -> {
                    String definition = row.getString(3);
                    return new Stored(
                            row.getLong(1),
                            row.getLong(2),
                            definition == null ? null : StoredJson.read(definition, CatalogObject.class));
                },
                lastCommit,
                commit);
        if (lastCommit > 0) {
            sql.forEach(
                    "SELECT table_id, commit_number, rewrite FROM commit_statements WHERE commit_number > ? AND commit_number <= ?",
                    row -> lastChanges.merge(
                            row.getLong(1),
                            new LastChange(row.getLong(2), row.getString(3) == null ? row.getLong(2) : 0),
                            LastChange::latest),
                    lastCommit,
                    commit);
        }
        for (Stored version : added) {
            if (version.object() == null) {
                history.forget(version.id());
                lastChanges.remove(version.id());
            } else {
                history.add(version.commit(), version.object());
            }
        }
        lastCommit = commit;
    }
}
