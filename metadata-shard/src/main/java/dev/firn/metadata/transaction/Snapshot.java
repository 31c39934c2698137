package dev.firn.metadata.transaction;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.commit.LoadedFile;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.version.Head;
import dev.firn.metadata.version.TimePoint;
import dev.firn.metadata.version.TimeTravel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One statement's view: everything at one commit, with its transaction's own writes. Files stay until it is closed. */
public final class Snapshot implements AutoCloseable {
    private final NodeParts node;
    private final @Nullable Transaction transaction;
    private final NodeLease.Pin pin;
    private final Catalog catalog;
    private final Map<Long, TableView> views = new ConcurrentHashMap<>();

    /** A snapshot of the latest commit, outside any transaction. */
    public Snapshot(NodeParts node) {
        this(node, null);
    }

    Snapshot(NodeParts node, @Nullable Transaction transaction) {
        this.node = node;
        this.transaction = transaction;
        this.pin = node.lease().pin(node.cache().lastSeen().commit());
        try {
            this.catalog = node.store().read(sql -> node.cache().at(sql, Head.read(sql)));
        } catch (RuntimeException e) {
            pin.close();
            throw e;
        }
    }

    public long commit() {
        return catalog.commit();
    }

    public Catalog catalog() {
        return catalog;
    }

    public TableView read(CatalogObject table) {
        return views.computeIfAbsent(table.id(), _ -> new TableView(node, table, commit(), transaction));
    }

    /** The table's rows at an earlier point, under its present columns. */
    public TableView read(CatalogObject table, TimePoint point) {
        long commit = node.store().write(sql -> {
            Head head = Head.read(sql);
            Catalog latest = node.cache().at(sql, head);
            TimeTravel timeTravel = new TimeTravel(sql, node.queries(), latest, head.now(node.clock()));
            long reached = Math.min(
                    commit(), timeTravel.reach(latest.get(table.id()), point).commit());
            pin.extendTo(sql, reached);
            return reached;
        });
        return new TableView(node, table, commit, null);
    }

    /** The details of every committed load into the table since it was last truncated. */
    public List<String> loadHistory(CatalogObject table) {
        return node.store()
                .read(sql -> sql.list(
                        "SELECT details FROM load_history WHERE table_id = ?", row -> row.getString(1), table.id()));
    }

    /** Whether COPY has loaded a file of that name and checksum into the table. */
    public boolean hasLoaded(CatalogObject table, LoadedFile file) {
        BooleanSupplier isCommitted = () -> node.store().read(sql -> file.isRecorded(sql, table.id()));
        return transaction == null ? isCommitted.getAsBoolean() : transaction.hasLoaded(table.id(), file, isCommitted);
    }

    @Override
    public void close() {
        pin.close();
        if (transaction != null) {
            transaction.closed(this);
        }
    }
}
