package dev.firn.metadata.commit;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.commit.TableCommit.Effect;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.history.TableVersion;
import dev.firn.metadata.lease.OpenTransaction;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.version.CatalogCache;
import dev.firn.metadata.version.Head;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One store transaction, which holds the counter row and makes one or more commits in turn. */
final class Ledger {
    private static final long ABORTED = 0;

    private final Sql sql;
    private final Catalog catalog;
    private final Instant now;
    private long number;
    private long lastId;

    Ledger(Sql sql, CatalogCache cache, Clock clock) {
        Head head = Head.read(sql);
        this.sql = sql;
        this.catalog = cache.at(sql, head);
        this.now = head.now(clock);
        this.number = head.commit();
        this.lastId = head.lastId();
    }

    Sql sql() {
        return sql;
    }

    /** The catalog before this store transaction. */
    Catalog catalog() {
        return catalog;
    }

    Instant now() {
        return now;
    }

    /** The number of the commit being made. */
    long number() {
        return number;
    }

    long newId() {
        return ++lastId;
    }

    /**
     * Makes a commit and gives its number, unless its id already has a fate.
     *
     * @param work writes the commit's changes, and says what each statement did
     */
    long commit(long id, Origin origin, Supplier<List<TableVersion>> work) {
        return unlessAborted(sql, id).orElseGet(() -> {
            number++;
            List<TableVersion> versions = new ArrayList<>(work.get());
            if (versions.stream().noneMatch(version -> version.origin().equals(origin))) {
                versions.add(version(TableVersion.NO_TABLE, new Effect(origin, number, RowCounts.NONE, 0)));
            }
            TableVersion.insertAll(sql, versions);
            sql.update("INSERT INTO commits VALUES (?, ?, ?)", id, number, now);
            OpenTransaction.end(sql, id);
            new Head(number, now, lastId).write(sql);
            return number;
        });
    }

    TableVersion version(long tableId, Effect effect) {
        return new TableVersion(tableId, number, now, effect.origin(), effect.rows(), effect.bytesWritten(), null);
    }

    static Optional<Long> committed(Sql sql, long id) {
        return fate(sql, id).filter(fate -> fate != ABORTED);
    }

    /** The commit under an id, if there is one yet. It raises the user's error if there never will be. */
    static Optional<Long> unlessAborted(Sql sql, long id) {
        Optional<Long> fate = fate(sql, id);
        if (fate.isPresent() && fate.get() == ABORTED) {
            throw ErrorCode.TRANSACTION_ABORTED.error(
                    "Transaction " + id + " was aborted, and its changes were rolled back.");
        }
        return fate;
    }

    static void recordAborted(Sql sql, long id) {
        sql.update("INSERT INTO commits (id) VALUES (?) ON CONFLICT DO NOTHING", id);
    }

    private static Optional<Long> fate(Sql sql, long id) {
        return sql.number("SELECT COALESCE(commit_number, ?) FROM commits WHERE id = ?", ABORTED, id);
    }
}
