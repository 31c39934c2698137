package dev.firn.reclusterer;

import dev.firn.columnar.meter.Meter;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.compactor.rewrite.Job;
import dev.firn.compactor.rewrite.Policy;
import dev.firn.compactor.rewrite.Survey;
import dev.firn.compactor.rewrite.Urgency;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.history.Rewrite;
import dev.firn.metadata.history.TableVersion;
import dev.firn.metadata.table.Partition;
import dev.firn.metadata.transaction.TableView;
import dev.firn.reclusterer.key.ClusteringKey;
import dev.firn.reclusterer.key.KeyRange;
import dev.firn.reclusterer.runs.MergeSchedule;
import dev.firn.reclusterer.runs.Piece;
import dev.firn.reclusterer.runs.SortedRuns;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The policy that sorts overlapping partitions of a clustered table into one run. */
public final class Reclustering implements Policy {
    public static final String OPERATION = "RECLUSTER";

    /** Merges that the limit on depth does not need stop at this many rewrites of each row written. */
    public static final double REWRITES_PER_ROW = 3;

    /** Not a real column: its statistics carry each file's label, which so stays with it through clones and restores. */
    private static final StoredColumn LABEL = StoredColumn.of(Integer.MAX_VALUE, "sorted run", DataType.VARCHAR);

    private final Metadata metadata;

    public Reclustering(Metadata metadata) {
        this.metadata = metadata;
    }

    @Override
    public String operation() {
        return OPERATION;
    }

    @Override
    public Meter backlog() {
        return Meter.RECLUSTERING_BACKLOG_TABLES;
    }

    @Override
    public Meter bytesWritten() {
        return Meter.RECLUSTERING_WRITTEN_BYTES_TOTAL;
    }

    @Override
    public List<Job> plan(Survey survey) {
        CatalogObject table = survey.table();
        ClusteringKey key = ClusteringKey.of(table).orElse(null);
        if (key == null || (survey.urgency() != Urgency.NOW && !ClusteringKey.isAutomatic(table))) {
            return List.of();
        }
        int maxRows = survey.maxPartitionRows();
        // A full partition of one value cannot be improved. Small ones count, or they would pile up unseen.
        List<Piece> pieces = pieces(survey.view(), key).stream()
                .filter(piece ->
                        !piece.range().isConstant() || piece.partition().liveRows() <= maxRows / 2)
                .toList();
        List<List<Piece>> groups = switch (survey.urgency()) {
            case BUSY -> MergeSchedule.whenBusy(pieces);
            case QUIET -> MergeSchedule.whenQuiet(pieces, () -> allowance(table));
            case NOW -> SortedRuns.overlapping(pieces);
        };
        return groups.stream().map(group -> job(group, key, table, maxRows)).toList();
    }

    /** Run by run, so that the compactor merges small partitions only with their neighbours on the key. */
    @Override
    public Optional<List<PartitionVersion>> order(Survey survey) {
        return ClusteringKey.of(survey.table())
                .map(key -> SortedRuns.of(pieces(survey.view(), key)).stream()
                        .flatMap(List::stream)
                        .map(Piece::partition)
                        .toList());
    }

    private long allowance(CatalogObject table) {
        double rows = 0;
        for (TableVersion version : metadata.versions(table.id())) {
            Rewrite rewrite = version.rewrite();
            rows += REWRITES_PER_ROW
                    * (version.rows().inserted() + version.rows().updated());
            rows -= rewrite != null && rewrite.operation().equals(OPERATION) ? rewrite.rows() : 0;
        }
        return (long) rows;
    }

    private static List<Piece> pieces(TableView view, ClusteringKey key) {
        List<Expr> exprs = key.bind(view.table().columns());
        List<Integer> places = exprs.stream()
                .flatMap(expr -> Exprs.columns(expr).stream())
                .map(Expr.Column::id)
                .distinct()
                .toList();
        List<StoredColumn> described = Stream.concat(places.stream().map(view.columns()::get), Stream.of(LABEL))
                .toList();
        String prefix = labelPrefix(key);
        List<Piece> pieces = new ArrayList<>();
        for (Partition partition : view.describe(described)) {
            RangeAnalysis analysis = new RangeAnalysis(
                    place -> partition.stats().get(places.indexOf(place)).bounds());
            Value label = partition.stats().getLast().min();
            boolean isSorted = label != null
                    && label.toString().startsWith(prefix)
                    && partition.version().replacements().stream()
                            .noneMatch(replaced -> key.columnIds().containsValue(replaced.field()));
            pieces.add(new Piece(
                    partition.version(),
                    KeyRange.of(exprs.stream().map(analysis::bounds).toList()),
                    isSorted ? label : null));
        }
        return pieces;
    }

    /** Labels of an earlier key do not count. */
    private static String labelPrefix(ClusteringKey key) {
        return Integer.toHexString(Objects.hash(key.texts(), key.columnIds())) + "/";
    }

    private Job job(List<Piece> group, ClusteringKey key, CatalogObject table, int maxRows) {
        ColumnStats label = ColumnStats.constant(LABEL.field(), Bytes.of(labelPrefix(key) + UUID.randomUUID()), 1);
        return new Job(
                group.stream().map(Piece::partition).toList(),
                scan -> key.sort(scan, table.columns()),
                maxRows,
                stats -> new FileStats(Stream.concat(stats.columns().stream(), Stream.of(label))
                        .toList()));
    }
}
