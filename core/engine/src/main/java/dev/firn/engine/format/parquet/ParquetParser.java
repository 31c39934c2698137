package dev.firn.engine.format.parquet;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.load.Conversion;
import dev.firn.engine.load.FileChunk;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.ReadFormat;
import dev.firn.engine.load.RowError;
import dev.firn.engine.load.RowOutput;
import dev.firn.engine.load.TargetColumn;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.registry.FunctionRegistry;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.SchemaNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One worker's way from Parquet files to batches: each column in its own type first, and then cast. */
final class ParquetParser implements ReadFormat.Parser {
    /** How many rows the library hands over at once. */
    private static final int LIBRARY_BATCH_ROWS = 8 * Batch.MAX_ROWS;

    private final ParquetFormat format;
    private final LoadRequest request;
    private final FunctionRegistry functions;
    private final ObjectValues objects = new ObjectValues();

    // For the schema of the last file, which the next is likely to share.
    private List<SchemaNode> schema = List.of();
    private List<ParquetColumn> columns = List.of();
    private @Nullable Conversion conversion;

    ParquetParser(ParquetFormat format, LoadRequest request) {
        this.format = format;
        this.request = request;
        functions = new FunctionRegistry(request.settings());
    }

    @Override
    public void parse(InputFile file, FileChunk chunk, RowOutput out) {
        ParquetFormat.read(file, reader -> {
            List<SchemaNode> nodes = reader.getFileSchema().getRootNode().children();
            if (conversion == null || !nodes.equals(schema)) {
                // If this fails, the next file must not find the last one's conversion.
                schema = List.of();
                conversion = new Conversion(
                        request.matching().byName() ? byName(file, nodes) : whole(nodes), request.truncates());
                schema = nodes;
            }
            read(reader, conversion, out);
        });
    }

    private LoadRequest.Transform byName(InputFile file, List<SchemaNode> nodes) {
        List<String> names = nodes.stream().map(SchemaNode::name).toList();
        int[] places = request.placesIn(names);
        columns = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (int field = 0; field < places.length; field++) {
            TargetColumn target = request.fields().get(field);
            if (places[field] >= 0) {
                columns.add(ParquetColumn.of(
                        nodes.get(places[field]),
                        format.binaryAsText || target.type().kind() == TypeKind.VARCHAR));
            }
            values.add(places[field] < 0 ? Calls.nullOf(target.type()) : cast(file, columns.size() - 1, target));
        }
        if (columns.isEmpty()) {
            throw request.noNameMatches(file.name(), names);
        }
        return new LoadRequest.Transform(inputs(), values, request.fields());
    }

    private Expr cast(InputFile file, int column, TargetColumn target) {
        try {
            return functions.casts().explicit(value(column), target.type());
        } catch (FirnException e) {
            throw ErrorCode.BAD_FILE_FORMAT.error(
                    "Column " + target.name() + " of file '" + file.name() + "' does not fit the table. "
                            + e.getMessage(),
                    e);
        }
    }

    private LoadRequest.Transform whole(List<SchemaNode> nodes) {
        columns = nodes.stream()
                .map(node -> ParquetColumn.of(node, format.binaryAsText))
                .toList();
        List<Expr> pairs = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            pairs.add(Calls.text(columns.get(column).name()));
            pairs.add(value(column));
        }
        return request.ofWholeRecord(inputs(), functions.call("OBJECT_CONSTRUCT", pairs));
    }

    private List<Expr.Column> inputs() {
        return IntStream.range(0, columns.size())
                .mapToObj(id -> new Expr.Column(id, columns.get(id).readType()))
                .toList();
    }

    private Expr value(int id) {
        ParquetColumn column = columns.get(id);
        Expr read = new Expr.Column(id, column.readType());
        boolean isJson = column.type().kind() == TypeKind.VARIANT && read.type().kind() == TypeKind.VARCHAR;
        return isJson ? functions.call("PARSE_JSON", read) : functions.casts().explicit(read, column.type());
    }

    private void read(ParquetFileReader reader, Conversion casts, RowOutput out) {
        String[] flat = names(false);
        String[] nested = names(true);
        long total = reader.getFileMetaData().numRows();
        if (total == 0) {
            return;
        }
        List<FlatValues> buffers = columns.stream().map(FlatValues::new).toList();
        try (ColumnReaders batches = flat.length == 0
                        ? null
                        : reader.buildColumnReaders(projection(flat))
                                .batchSize((int) Math.min(LIBRARY_BATCH_ROWS, total))
                                .build();
                RowReader rows = nested.length == 0
                        ? null
                        : reader.buildRowReader().projection(projection(nested)).build()) {
            int from = 0;
            int available = 0;
            for (long done = 0; done < total && !out.isSatisfied(); ) {
                if (from == available) {
                    if (batches != null && !batches.nextBatch()) {
                        throw new IllegalStateException("it has fewer rows than it says");
                    }
                    available =
                            batches == null ? (int) Math.min(Batch.MAX_ROWS, total - done) : batches.getRecordCount();
                    from = 0;
                }
                int count = Math.min(Batch.MAX_ROWS, available - from);
                Iterator<Vector> variants = rows == null
                        ? Collections.emptyIterator()
                        : objects.read(rows, nested, count).iterator();
                List<Vector> vectors = new ArrayList<>();
                for (int index = 0; index < columns.size(); index++) {
                    boolean isFlat = columns.get(index).reading() != ParquetColumn.Reading.OBJECTS;
                    vectors.add(
                            batches != null && isFlat
                                    ? buffers.get(index).read(readerOf(columns.get(index), batches), from, count, out)
                                    : variants.next());
                }
                long before = done;
                out.emit(
                        count,
                        casts.apply(new Batch(count, vectors), out),
                        (row, _) -> new RowError.Place("row", before + row + 1, 1, ""));
                from += count;
                done += count;
            }
        }
    }

    /** The library takes a dot in a name for a step into a struct, so such a column comes only with all the others. */
    private static ColumnProjection projection(String[] names) {
        return Stream.of(names).anyMatch(name -> name.contains("."))
                ? ColumnProjection.all()
                : ColumnProjection.columns(names);
    }

    private static dev.hardwood.reader.ColumnReader readerOf(ParquetColumn column, ColumnReaders batches) {
        for (int index = 0; index < batches.getColumnCount(); index++) {
            if (batches.getColumnReader(index)
                    .getColumnSchema()
                    .fieldPath()
                    .elements()
                    .equals(List.of(column.name()))) {
                return batches.getColumnReader(index);
            }
        }
        throw new IllegalStateException("it has no values for column " + column.name());
    }

    private String[] names(boolean asObjects) {
        return columns.stream()
                .filter(column -> (column.reading() == ParquetColumn.Reading.OBJECTS) == asObjects)
                .map(ParquetColumn::name)
                .toArray(String[]::new);
    }
}
