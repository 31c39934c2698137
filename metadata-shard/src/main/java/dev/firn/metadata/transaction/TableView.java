package dev.firn.metadata.transaction;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.store.StoredFile;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.table.Partition;
import dev.firn.metadata.table.PartitionFilter;
import dev.firn.metadata.table.TableClient;
import dev.firn.metadata.table.TableIndex;
import dev.firn.metadata.table.TableSummary;
import dev.firn.sql.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table as a statement sees it. */
public final class TableView {
    /** What the statement's transaction has done to the table: committed versions are superseded by its own. */
    record OwnChanges(List<PartitionVersion> superseded, TableIndex index) {}

    private final TableClient tables;
    private final CatalogObject table;
    private final List<StoredColumn> columns;
    private final long dataVersion;
    private final long contentVersion;
    /** Set to null once asked. That waits until rows are read: the thousandth INSERT need not index the 999 before it. */
    private @Nullable Transaction unasked;

    private @Nullable OwnChanges ownChanges;

    TableView(NodeParts node, CatalogObject table, long commit, @Nullable Transaction transaction) {
        this.tables = node.tables();
        this.table = table;
        this.columns = table.columns().stream().map(TableColumn::stored).toList();
        this.dataVersion = node.cache().dataVersion(node.store(), table.id(), commit);
        this.contentVersion = node.cache().contentVersion(node.store(), table.id(), commit);
        this.unasked = transaction;
    }

    public CatalogObject table() {
        return table;
    }

    public List<StoredColumn> columns() {
        return columns;
    }

    /** The same number means the same rows. Compaction and reclustering leave it alone. Empty with uncommitted writes. */
    public synchronized OptionalLong contentVersion() {
        return ownChanges() == null ? OptionalLong.of(contentVersion) : OptionalLong.empty();
    }

    /** Sizes and statistics, with one entry for each of {@link #columns}. */
    public synchronized TableSummary summary() {
        TableSummary committed = tables.summarise(table.id(), dataVersion, columns);
        OwnChanges own = ownChanges();
        return own == null
                ? committed
                : committed.minus(own.superseded()).plus(own.index().summarise(0, columns));
    }

    /** The partitions that might hold a row that passes the scan's filter, in the table's order. */
    public List<PartitionVersion> prune(Plan.Scan scan) {
        return versions(prune(scan, List.of()));
    }

    /** The same, with the statistics of some columns. */
    public List<Partition> prune(Plan.Scan scan, List<StoredColumn> described) {
        Set<Expr.Column> used = Exprs.columns(scan.filter());
        Map<Integer, StoredColumn> byId = new HashMap<>();
        for (Plan.ScanColumn read : scan.columns()) {
            if (used.contains(read.column())) {
                columns.stream()
                        .filter(column -> column.field() == read.field())
                        .forEach(column -> byId.put(read.column().id(), column));
            }
        }
        return find(new PartitionFilter(scan.filter(), byId), described);
    }

    public List<PartitionVersion> partitions() {
        return versions(describe(List.of()));
    }

    /** Every partition, with the statistics of some columns. */
    public List<Partition> describe(List<StoredColumn> described) {
        return find(PartitionFilter.ALL, described);
    }

    private synchronized List<Partition> find(PartitionFilter filter, List<StoredColumn> described) {
        List<Partition> committed = tables.prune(table.id(), dataVersion, filter, described);
        OwnChanges own = ownChanges();
        if (own == null) {
            return committed;
        }
        Set<StoredFile> superseded =
                own.superseded().stream().map(PartitionVersion::base).collect(Collectors.toSet());
        return Stream.concat(
                        committed.stream()
                                .filter(partition ->
                                        !superseded.contains(partition.version().base())),
                        own.index().prune(0, filter).stream().map(entry -> Partition.of(entry, described)))
                .toList();
    }

    private @Nullable OwnChanges ownChanges() {
        if (unasked != null) {
            ownChanges = unasked.ownChanges(table.id());
            unasked = null;
        }
        return ownChanges;
    }

    private static List<PartitionVersion> versions(List<Partition> partitions) {
        return partitions.stream().map(Partition::version).toList();
    }
}
