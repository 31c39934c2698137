package dev.firn.services.clustering;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.table.TableSummary;
import dev.firn.metadata.transaction.TableView;
import dev.firn.reclusterer.key.ClusteringKey;
import dev.firn.services.history.QueryRecord;
import dev.firn.services.history.TableFilter;
import dev.firn.services.query.QueryRunner;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.catalog.RelationColumn;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.plan.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * SYSTEM$CLUSTERING_ADVICE. It sorts a sample of the table's rows on each likely key, cuts that into partitions, and
 * prunes them with the filters of recent queries.
 */
public final class Advice {
    private static final String FUNCTION = "SYSTEM$CLUSTERING_ADVICE";
    private static final Duration REACH = Duration.ofDays(7);
    private static final int MOST_STATEMENTS = 10_000;
    private static final int MOST_FILTERS = 500;
    private static final int MOST_COLUMNS = 8;
    private static final int COLUMNS_TO_PAIR = 3;
    private static final int SAMPLE_ROWS = 20_000;
    private static final int MOST_SAMPLE_PARTITIONS = 200;

    /** In points of the share skipped: what a rewrite must gain, and what a second column must add. */
    private static final double WORTH_A_REWRITE = 10;

    private static final double WORTH_A_COLUMN = 5;

    /** {@code key} holds places among {@link #columns}. */
    private record Candidate(List<Integer> key, double skipped) {}

    private final StatementContext context;
    private final Resolver resolver;
    private final TableView view;
    private final List<TableFilter> filters;

    /** Those that the filters read most often. */
    private final List<StoredColumn> columns;

    public Advice(StatementContext context, Resolver resolver, CatalogObject table) {
        this.resolver = resolver;
        this.context = context;
        view = context.snapshot().read(table);
        filters = context
                .node()
                .metadata()
                .queries()
                .list(context.startTime().minus(REACH), context.startTime(), null, null, MOST_STATEMENTS)
                .stream()
                .map(QueryRecord::of)
                // The samples of earlier advice are no part of the workload.
                .filter(query ->
                        !query.submission().text().toUpperCase(Locale.ROOT).contains(FUNCTION))
                .flatMap(query -> query.progress().filters().stream())
                .filter(filter -> filter.tableId() == table.id())
                .limit(MOST_FILTERS)
                .toList();
        Map<Integer, Long> uses = filters.stream()
                .flatMap(filter -> Exprs.columns(Exprs.and(filter.conditions())).stream())
                .collect(Collectors.groupingBy(Expr.Column::id, Collectors.counting()));
        columns = view.columns().stream()
                .filter(column -> uses.containsKey(column.field())
                        && !column.type().kind().isSemiStructured())
                .sorted(Comparator.comparingLong(column -> -uses.getOrDefault(column.field(), 0L)))
                .limit(MOST_COLUMNS)
                .toList();
    }

    public String json() {
        CatalogObject table = view.table();
        TableSummary size = view.summary();
        double today = skipped(view.describe(columns).stream()
                .map(partition ->
                        partition.stats().stream().map(ColumnStats::bounds).toList())
                .toList());
        List<Candidate> candidates = columns.isEmpty() || size.rows() == 0 ? List.of() : candidates(size);
        Optional<Candidate> best = candidates.stream()
                .max(Comparator.comparingDouble(candidate -> candidate.skipped - WORTH_A_COLUMN * candidate.key.size()))
                .filter(candidate -> candidate.skipped >= today + WORTH_A_REWRITE);
        String name = context.snapshot().catalog().qualifiedName(table);
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("table", name)
                .put(
                        "cluster_by_keys",
                        ClusteringKey.of(table)
                                .map(key -> key.display(table.columns()))
                                .orElse(null))
                .put("scans_examined", filters.size())
                .put("partitions_skipped_percent", today)
                .put("recommended_key", best.map(this::keyText).orElse(null))
                .put("advice", advice(best, today))
                .put("rewrite_rows", size.rows())
                .put("rewrite_bytes", size.bytes());
        ArrayNode list = json.putArray("candidates");
        candidates.forEach(candidate ->
                list.addObject().put("key", keyText(candidate)).put("partitions_skipped_percent", candidate.skipped));
        return json.toPrettyString();
    }

    private String advice(Optional<Candidate> best, double today) {
        if (columns.isEmpty()) {
            return "No query of the last " + REACH.toDays()
                    + " days filtered this table by a column, so no key would help.";
        }
        return best.map(candidate ->
                        "CLUSTER BY %s would skip about %d%% of the partitions, where %d%% are skipped today. The table is rewritten once, and its old files are billed until Time Travel and Fail-safe end."
                                .formatted(keyText(candidate), Math.round(candidate.skipped), Math.round(today)))
                .orElse("No key would skip enough more partitions to be worth a rewrite.");
    }

    private String keyText(Candidate candidate) {
        return candidate.key.stream()
                .map(place -> Parser.spell(columns.get(place).name()))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    /** Best first. */
    private List<Candidate> candidates(TableSummary size) {
        List<List<Expr.Literal>> sample = sample(size.rows());
        int partitions = Math.clamp(Math.min(size.partitions(), sample.size()), 1, MOST_SAMPLE_PARTITIONS);
        Comparator<Candidate> bestFirst = Comparator.comparingDouble(candidate -> -candidate.skipped);
        List<Candidate> singles = IntStream.range(0, columns.size())
                .mapToObj(place -> tryKey(List.of(place), sample, partitions))
                .sorted(bestFirst)
                .toList();
        List<Candidate> all = new ArrayList<>(singles);
        List<Integer> leaders = singles.stream()
                .limit(COLUMNS_TO_PAIR)
                .map(single -> single.key.getFirst())
                .toList();
        for (int first : leaders) {
            leaders.stream()
                    .filter(second -> second != first)
                    .forEach(second -> all.add(tryKey(List.of(first, second), sample, partitions)));
        }
        all.sort(bestFirst);
        return all;
    }

    private List<List<Expr.Literal>> sample(long rows) {
        List<Plan.ScanColumn> read = new ArrayList<>();
        columns.forEach(column -> read.add(
                new Plan.ScanColumn(new Expr.Column(read.size(), column.type()), column.field(), column.name())));
        List<Expr.Column> output = read.stream().map(Plan.ScanColumn::column).toList();
        Expr.Column rowId = new Expr.Column(read.size(), DataType.COUNT);
        read.add(new Plan.ScanColumn(rowId, PartitionVersion.ROW_ID_FIELD, "row id"));
        Expr isSampled = context.binder(resolver)
                .expression(
                        Parser.expression(
                                "hash(id) % " + Math.ceilDiv(rows, SAMPLE_ROWS) + " = 0", context.parseOptions()),
                        List.of(new RelationColumn(0, "ID", rowId.type(), false, null)));
        QueryRunner runner = new QueryRunner(context);
        Plan scan = new Plan.Scan(
                runner.inputs().add(view),
                view.table().name(),
                read,
                Exprs.rewrite(isSampled, node -> node instanceof Expr.Column ? rowId : node),
                output);
        return runner.literals(scan, 2 * SAMPLE_ROWS);
    }

    private Candidate tryKey(List<Integer> key, List<List<Expr.Literal>> sample, int partitionCount) {
        context.execution().checkCancelled();
        Comparator<List<Expr.Literal>> order = (_, _) -> 0;
        for (int place : key) {
            order = order.thenComparing((left, right) ->
                    compare(left.get(place).value(), right.get(place).value()));
        }
        List<List<Expr.Literal>> sorted = sample.stream().sorted(order).toList();
        List<List<Bounds>> partitions = new ArrayList<>();
        for (int index = 0; index < partitionCount; index++) {
            List<List<Expr.Literal>> rows = sorted.subList(
                    index * sorted.size() / partitionCount, (index + 1) * sorted.size() / partitionCount);
            partitions.add(IntStream.range(0, columns.size())
                    .mapToObj(place -> rows.stream()
                            .map(row -> Bounds.of(row.get(place).value()))
                            .reduce(Bounds.EMPTY, Bounds::union))
                    .toList());
        }
        return new Candidate(key, skipped(partitions));
    }

    private static int compare(@Nullable Value left, @Nullable Value right) {
        return left == null || right == null ? Boolean.compare(left == null, right == null) : left.compareTo(right);
    }

    /** The mean share of such partitions, given as bounds of {@link #columns}, that the filters rule out. */
    private double skipped(List<List<Bounds>> partitions) {
        List<Integer> fields = columns.stream().map(StoredColumn::field).toList();
        List<Expr> conditions =
                filters.stream().map(filter -> Exprs.and(filter.conditions())).toList();
        long skipped = 0;
        // An even selection stands for a very large table.
        int stride = partitions.size() / (10 * MOST_SAMPLE_PARTITIONS) + 1;
        for (int index = 0; index < partitions.size(); index += stride) {
            List<Bounds> bounds = partitions.get(index);
            RangeAnalysis analysis = new RangeAnalysis(
                    field -> fields.contains(field) ? bounds.get(fields.indexOf(field)) : Bounds.UNKNOWN);
            skipped += conditions.stream()
                    .filter(condition -> !analysis.mightBeTrue(condition))
                    .count();
        }
        return Math.round(1000.0
                        * skipped
                        / Math.max(1, (long) Math.ceilDiv(partitions.size(), stride) * conditions.size()))
                / 10.0;
    }
}
