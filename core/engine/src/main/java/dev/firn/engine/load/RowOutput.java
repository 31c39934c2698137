package dev.firn.engine.load;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.pipeline.Operator;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.routine.Interruption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes one worker's batches from a parser: adds the metadata, transforms, and weeds out the rows that were rejected. */
public final class RowOutput {
    /** The fault lies in no single field. */
    public static final int NO_FIELD = -1;

    /** Says where a row of the batch, or one of its fields, lies in the file. */
    @FunctionalInterface
    public interface Places {
        RowError.Place of(int row, int field);
    }

    private record Rejection(int field, String column, FirnException failure, String advice) {}

    private final LoadRequest request;
    private final @Nullable Conversion transform;
    private final NavigableMap<Integer, Rejection> rejections = new TreeMap<>();
    private InputFile file;
    private FileReport report = new FileReport();
    private Operator next = _ -> {};

    RowOutput(LoadRequest request, InputFile first) {
        this.request = request;
        file = first;
        transform = request.transform() == null ? null : new Conversion(request.transform(), request.truncates());
    }

    void turnTo(InputFile newFile, FileReport newReport, Operator out) {
        file = newFile;
        report = newReport;
        next = out;
        rejections.clear();
    }

    public boolean isSatisfied() {
        return next.isSatisfied();
    }

    /** Marks a row of the coming batch as bad, unless it is already. A failure that no value caused is thrown. */
    public void reject(int row, int field, String column, FirnException failure, String advice) {
        if (!failure.code().isDataError()) {
            throw failure;
        }
        rejections.putIfAbsent(row, new Rejection(field, column, failure, advice));
    }

    /** Passes a batch on. It has a vector for each field, with anything at all in the rows that were rejected. */
    public void emit(int rows, List<Vector> fields, Places places) {
        if (rows == 0) {
            return;
        }
        Interruption.check();
        List<Vector> columns = new ArrayList<>(fields);
        request.metadata().forEach(metadata -> columns.add(metadata(metadata, rows)));
        Batch batch = new Batch(rows, columns);
        if (transform != null) {
            batch = new Batch(rows, transform.apply(batch, this));
        }
        report.addRows(rows, rejections.size());
        if (!rejections.isEmpty()) {
            reportErrors(places);
            batch = withoutRejected(batch);
            rejections.clear();
        }
        if (batch.size() > 0) {
            next.accept(batch);
        }
    }

    private void reportErrors(Places places) {
        boolean listsAll = request.onError() == LoadRequest.OnError.LIST;
        for (Map.Entry<Integer, Rejection> entry : rejections.entrySet()) {
            Rejection rejection = entry.getValue();
            RowError error = new RowError(
                    rejection.failure().code(),
                    rejection.failure().getMessage(),
                    file.name(),
                    places.of(entry.getKey(), rejection.field()),
                    rejection.column(),
                    rejection.advice());
            report.add(error, listsAll);
            if (request.onError() == LoadRequest.OnError.FAIL) {
                throw error.toException();
            } else if (!listsAll) {
                return;
            }
        }
    }

    private Batch withoutRejected(Batch batch) {
        int[] kept = IntStream.range(0, batch.size())
                .filter(row -> !rejections.containsKey(row))
                .toArray();
        BatchBuffer good =
                new BatchBuffer(batch.columns().stream().map(Vector::lane).toList());
        good.gather(batch, kept, 0, kept.length);
        return good.view();
    }

    private Vector metadata(FileMetadata metadata, int rows) {
        Value same = switch (metadata) {
            case FILENAME -> Bytes.of(file.name());
            case FILE_CONTENT_KEY -> Bytes.of(file.checksum());
            case FILE_LAST_MODIFIED -> nanos(file.modified());
            case START_SCAN_TIME -> nanos(request.settings().statementTime());
            case FILE_ROW_NUMBER -> null;
        };
        long before = report.rowsParsed();
        VectorBuffer values = VectorBuffer.of(metadata.type().lane());
        for (int row = 1; row <= rows; row++) {
            values.append(same == null ? Int128.of(before + row) : same);
        }
        return values.view();
    }

    private static Int128 nanos(Instant time) {
        return Timestamps.of(time.getEpochSecond(), time.getNano());
    }
}
