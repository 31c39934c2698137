package dev.firn.metadata.commit;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.CatalogObject.Creation;
import dev.firn.metadata.catalog.Expiry;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.Pause;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.commit.TableCommit.Effect;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.history.QueryLog;
import dev.firn.metadata.history.Rewrite;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.history.TableVersion;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.lease.TableLock;
import dev.firn.metadata.purge.OldRecords;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.metadata.version.PartitionEntry;
import dev.firn.metadata.version.PartitionLog;
import dev.firn.metadata.version.TimePoint;
import dev.firn.metadata.version.TimeTravel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One commit that changes the catalog. All other commits wait for it, so its work must be quick and must not call
 * {@code Metadata}.
 */
public final class Change {
    private final Ledger ledger;
    private final long id;
    private final Origin origin;
    private final CatalogDraft draft;
    private final TimeTravel timeTravel;
    private final Map<Long, Effect> effects = new TreeMap<>();
    private final Map<Long, TableVersion> rewrites = new TreeMap<>();

    Change(Ledger ledger, QueryLog queries, long id, Origin origin) {
        this.ledger = ledger;
        this.id = id;
        this.origin = origin;
        this.draft = new CatalogDraft(
                ledger.catalog(), ledger.now(), origin.sessionId(), NodeLease.leaseOf(id), ledger::newId);
        this.timeTravel = new TimeTravel(ledger.sql(), queries, ledger.catalog(), ledger.now());
    }

    /** Where objects are created, altered, renamed, swapped, dropped and undropped. */
    public CatalogDraft draft() {
        return draft;
    }

    /** The catalog with the changes so far. Names should be resolved here, since no other commit can come between. */
    public Catalog catalog() {
        return draft.catalog();
    }

    /** Gives a table that this commit creates its first rows. */
    public void load(CatalogObject table, TableDelta rows) {
        new References(ledger, catalog(), table).apply(rows);
        effects.put(table.id(), effect(RowCounts.ofInserted(rows.addedRows()), rows.bytesWritten()));
    }

    /**
     * Clones a table, schema or database, or copies another object. The source may be one that this commit replaces.
     *
     * @param target the clone's name, place and persistence, and properties to set over the source's
     * @param point null for the present
     * @param skipExpired whether to leave out tables whose history does not reach the point, where otherwise they fail it
     */
    public CatalogObject cloneObject(long sourceId, ObjectSpec target, @Nullable TimePoint point, boolean skipExpired) {
        return cloneObject(sourceId, target, point, skipExpired, _ -> true);
    }

    /** The same, with only the contents that {@code wanted} accepts. */
    public CatalogObject cloneObject(
            long sourceId,
            ObjectSpec target,
            @Nullable TimePoint point,
            boolean skipExpired,
            Predicate<CatalogObject> wanted) {
        CatalogObject source = ledger.catalog().live(sourceId);
        TimeTravel.Moment moment = point == null ? null : timeTravel.reach(source, point);
        return new Cloning(ledger, draft, timeTravel, moment, skipExpired)
                .only(wanted)
                .run(source, target);
    }

    /**
     * Clones a table from Fail-safe, which also reaches all that Time Travel does.
     *
     * @param candidates tables that have had the name, live or dropped. The first that stood at the point is taken
     * @param point null for a table's last version
     */
    public CatalogObject recover(List<CatalogObject> candidates, ObjectSpec target, @Nullable TimePoint point) {
        for (CatalogObject candidate : candidates) {
            CatalogObject source = ledger.catalog().get(candidate.id());
            Optional<TimeTravel.Moment> moment = timeTravel.reachInFailsafe(source, point);
            if (moment.isPresent()) {
                if (source.persistence() != Persistence.PERMANENT) {
                    throw ErrorCode.TIME_TRAVEL_UNAVAILABLE.error(
                            "Table " + source.name() + " is not permanent, so it has no Fail-safe.");
                }
                return new Cloning(ledger, draft, timeTravel, moment.get(), false).run(source, target);
            }
        }
        throw ErrorCode.TIME_TRAVEL_UNAVAILABLE.error(
                "Fail-safe has no table of that name" + (point == null ? "." : " at that point."));
    }

    /** Gives up a table's Time Travel and Fail-safe, and for a dropped one its UNDROP. Purge can then have the files. */
    public void giveUpHistory(long tableId) {
        draft.abandon(tableId);
        new References(ledger, catalog(), catalog().get(tableId)).giveUpHistory();
        effects.put(tableId, effect(RowCounts.NONE, 0));
    }

    /**
     * Stores a table's rows another way. No other transaction may hold its lock, and the inputs must be current.
     * The outputs take the inputs' places in the table's order.
     */
    public void rewrite(long tableId, String operation, List<PartitionVersion> inputs, TableDelta output) {
        CatalogObject table = catalog().live(tableId);
        if (TableLock.holder(ledger.sql(), tableId).isPresent()) {
            Committer.requireLock(ledger.sql(), id, table);
        }
        long rows = inputs.stream().mapToLong(PartitionVersion::liveRows).sum();
        if (rows != output.addedRows()) {
            throw new IllegalArgumentException(operation + " turned " + rows + " rows into " + output.addedRows());
        }
        List<PartitionVersion> outputs = output.added();
        List<TableDelta.Change> changed = IntStream.range(0, inputs.size())
                .mapToObj(index ->
                        new TableDelta.Change(inputs.get(index), index < outputs.size() ? outputs.get(index) : null))
                .toList();
        List<PartitionVersion> added = outputs.subList(Math.min(inputs.size(), outputs.size()), outputs.size());
        new References(ledger, catalog(), table).apply(new TableDelta(added, changed, output.newFiles()));
        rewrites.merge(
                tableId,
                new TableVersion(
                        tableId,
                        ledger.number(),
                        ledger.now(),
                        origin,
                        RowCounts.NONE,
                        output.bytesWritten(),
                        new Rewrite(operation, rows)),
                (first, second) -> new TableVersion(
                        tableId,
                        ledger.number(),
                        ledger.now(),
                        origin,
                        RowCounts.NONE,
                        first.bytesWritten() + second.bytesWritten(),
                        new Rewrite(
                                operation,
                                Objects.requireNonNull(first.rewrite()).rows() + rows)));
    }

    /** Drops the objects whose expiry has come, and gives their names. */
    public List<String> dropExpired() {
        List<String> dropped = new ArrayList<>();
        for (CatalogObject object : catalog().subtree(Catalog.ACCOUNT_ID)) {
            if (Expiry.isDue(object, ledger.now()) && catalog().get(object.id()).isLive() && !Pause.isOn(catalog())) {
                dropped.add(catalog().qualifiedName(object));
                draft.drop(object.id());
            }
        }
        return dropped;
    }

    /** Removes all record of objects that {@link OldRecords#forgettable} gave. */
    public void forget(List<Long> ids) {
        OldRecords.forget(ledger.sql(), catalog(), ledger.number(), ids);
    }

    /** Gives a table the rows that it had at a point. The transaction must hold the table's lock. */
    public void restore(long tableId, TimePoint point) {
        CatalogObject table = catalog().live(tableId);
        Committer.requireLock(ledger.sql(), id, table);
        long commit = timeTravel.reach(table, point).commit();
        requireNoNulls(table, commit);
        new References(ledger, catalog(), table).restore(commit);
        effects.put(tableId, effect(RowCounts.NONE, 0));
    }

    /** Fails if the table has changed since a snapshot: for an ALTER that has checked its rows there. */
    public void requireUnchanged(long tableId, long snapshot) {
        if (ledger.sql()
                .number(
                        "SELECT 1 FROM commit_statements WHERE table_id = ? AND commit_number > ? AND rewrite IS NULL LIMIT 1",
                        tableId,
                        snapshot)
                .isPresent()) {
            throw ErrorCode.CONCURRENT_CHANGE.error(
                    "Table '" + catalog().get(tableId).name()
                            + "' changed while its rows were being checked. Run the statement again.");
        }
    }

    public void dropTemporary(Predicate<Creation> ended) {
        for (CatalogObject object : catalog().subtree(Catalog.ACCOUNT_ID)) {
            if (object.persistence() == Persistence.TEMPORARY
                    && ended.test(object.creation())
                    && catalog().get(object.id()).isLive()) {
                draft.drop(object.id());
            }
        }
    }

    /** Stores the draft, and says which tables it touched. */
    List<TableVersion> finish() {
        Set<Long> retimed = new HashSet<>();
        for (CatalogObject object : draft.changed()) {
            ledger.sql()
                    .insertLater(
                            "INSERT INTO catalog_objects VALUES (?, ?, ?)",
                            ledger.number(),
                            object.id(),
                            StoredJson.write(object));
            if (object.kind() == ObjectKind.TABLE) {
                effects.putIfAbsent(object.id(), effect(RowCounts.NONE, 0));
            }
            if (!retimed.contains(object.id())
                    && ledger.catalog().byId(object.id()).isPresent()) {
                for (CatalogObject affected : catalog().subtree(object.id())) {
                    if (retimed.add(affected.id()) && affected.kind() == ObjectKind.TABLE) {
                        ledger.catalog().byId(affected.id()).ifPresent(old -> followRetention(old, affected));
                    }
                }
            }
        }
        return Stream.concat(
                        effects.entrySet().stream().map(entry -> ledger.version(entry.getKey(), entry.getValue())),
                        rewrites.values().stream())
                .toList();
    }

    private void followRetention(CatalogObject old, CatalogObject table) {
        References references = new References(ledger, catalog(), table);
        if (Retention.days(ledger.catalog(), old) != Retention.days(catalog(), table)) {
            timeTravel.advanceHorizon(old);
            references.retime();
        }
        if (!Objects.equals(old.drop(), table.drop())) {
            references.followDrop();
        }
    }

    /** A column may have been made NOT NULL after its NULLs were removed. */
    private void requireNoNulls(CatalogObject table, long commit) {
        List<TableColumn> then = ledger.catalog().at(commit).get(table.id()).columns();
        List<StoredColumn> stricter = table.columns().stream()
                .filter(column -> !column.nullable()
                        && then.stream().noneMatch(old -> old.id() == column.id() && !old.nullable()))
                .map(TableColumn::stored)
                .toList();
        if (stricter.isEmpty()) {
            return;
        }
        for (PartitionEntry entry :
                PartitionLog.at(ledger.sql(), table.id(), commit).added()) {
            List<ColumnStats> stats = entry.stats(stricter);
            for (int index = 0; index < stats.size(); index++) {
                if (stats.get(index).nullCount() > 0) {
                    throw ErrorCode.NULL_IN_NOT_NULL_COLUMN.error(
                            "Column %s is NOT NULL, and may have held NULL at that point. Drop the constraint first."
                                    .formatted(stricter.get(index).name()));
                }
            }
        }
    }

    private Effect effect(RowCounts rows, long bytesWritten) {
        return new Effect(origin, ledger.catalog().commit(), rows, bytesWritten);
    }
}
