package dev.firn.services.clustering;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.table.Partition;
import dev.firn.metadata.transaction.TableView;
import dev.firn.reclusterer.key.KeyRange.End;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.result.Report;
import dev.firn.services.sample.SampleTables;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.catalog.RelationColumn;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** How a table is clustered on some expressions, from the statistics of its partitions alone. */
public final class Clustering {
    private final String keysText;
    private final Overlaps overlaps;
    private final DataType firstKeyType;
    private final List<Described> described = new ArrayList<>();

    /** A partition with the range of the first expression. */
    private record Described(int number, PartitionVersion version, Bounds range) {}

    /** Only partitions that might hold a row for which the predicate is true are counted. */
    public Clustering(StatementContext context, Resolver resolver, CatalogObject table, String keys, String predicate) {
        String bare = keys.strip().replaceFirst("(?i)^LINEAR\\s*(?=\\()", "");
        keysText = bare.startsWith("(") && bare.endsWith(")") ? bare : "(" + bare + ")";
        Expression parsed = Parser.expression(keysText, context.parseOptions());
        TableView view = context.snapshot().read(SampleTables.requireGenerated(table));
        List<RelationColumn> columns = view.columns().stream()
                .map(column -> new RelationColumn(column.field(), column.name(), column.type(), true, null))
                .toList();
        List<Expr> exprs = (parsed instanceof Expression.Row row ? row.fields() : List.of(parsed))
                .stream()
                        .map(key -> context.binder(resolver).expression(key, columns))
                        .toList();
        if (exprs.stream().anyMatch(key -> key.type().kind().isSemiStructured())) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "A clustering key cannot be a VARIANT, OBJECT or ARRAY. Cast it to another type.");
        }
        Expr filter = new Casts(context.settings())
                .implicit(
                        context.binder(resolver)
                                .expression(Parser.expression(predicate, context.parseOptions()), columns),
                        DataType.BOOLEAN);
        List<Integer> used = Stream.concat(exprs.stream(), Stream.of(filter))
                .flatMap(expr -> Exprs.columns(expr).stream())
                .map(Expr.Column::id)
                .distinct()
                .toList();
        List<Overlaps.Range<End[]>> ranges = new ArrayList<>();
        for (Partition partition :
                view.describe(used.stream().map(view.columns()::get).toList())) {
            RangeAnalysis analysis = new RangeAnalysis(
                    id -> partition.stats().get(used.indexOf(id)).bounds());
            if (analysis.mightBeTrue(filter)) {
                List<Bounds> bounds = exprs.stream().map(analysis::bounds).toList();
                described.add(new Described(described.size() + 1, partition.version(), bounds.getFirst()));
                ranges.add(new Overlaps.Range<>(
                        bounds.stream()
                                .map(range -> End.of(range, range.min(), -1))
                                .toArray(End[]::new),
                        bounds.stream()
                                .map(range -> End.of(range, range.max(), 1))
                                .toArray(End[]::new)));
            }
        }
        firstKeyType = exprs.getFirst().type();
        overlaps = new Overlaps(ranges, Arrays::compare);
    }

    /** TABLE_PARTITIONS. */
    public Outcome.Rows partitions() {
        return new Report<Described>()
                .number("PARTITION_NUMBER", Described::number)
                .number("ROW_COUNT", each -> each.version().liveRows())
                .number("DELETED_ROW_COUNT", each -> each.version().deletedRows())
                .number(
                        "BYTES",
                        each -> each.version().files().stream()
                                .mapToLong(StoredFile::bytes)
                                .sum())
                .column("MIN_VALUE", firstKeyType, each -> each.range().min(), this::shown)
                .column("MAX_VALUE", firstKeyType, each -> each.range().max(), this::shown)
                .outcome(StatementKind.SELECT, described);
    }

    /** A shortened bound of text can end inside a character. */
    private Value shown(Value bound) {
        return firstKeyType.kind() == TypeKind.VARCHAR ? Bytes.of(bound.toString()) : bound;
    }

    public double depth() {
        return overlaps.averageDepth();
    }

    /** As JSON. */
    public String information() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("cluster_by_keys", "LINEAR" + keysText)
                .put("total_partition_count", overlaps.partitions())
                .put("total_constant_partition_count", overlaps.constantPartitions())
                .put("average_overlaps", overlaps.averageOverlaps())
                .put("average_depth", overlaps.averageDepth());
        ObjectNode histogram = json.putObject("partition_depth_histogram");
        overlaps.histogram().forEach((depth, count) -> histogram.put("%05d".formatted(depth), count));
        json.putArray("clustering_errors");
        return json.toPrettyString();
    }
}
