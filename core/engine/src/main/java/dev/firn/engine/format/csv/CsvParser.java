package dev.firn.engine.format.csv;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.format.text.ColumnReader;
import dev.firn.engine.format.text.Fields;
import dev.firn.engine.load.FileChunk;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.ReadFormat;
import dev.firn.engine.load.RowError;
import dev.firn.engine.load.RowOutput;
import dev.firn.engine.load.TargetColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One worker's way from chunks to batches: first the bounds of a batch's fields, then one column at a time. */
final class CsvParser implements ReadFormat.Parser {
    private final CsvFormat format;
    private final LoadRequest request;
    private final List<TargetColumn> columns;
    private final CsvScanner scanner;
    private final List<ColumnReader> readers;
    private final boolean checksCount;

    private List<String> header = List.of();
    private Fields fields;
    /** For each column, its field in a record, or -1. */
    private int[] places;

    CsvParser(CsvFormat format, LoadRequest request) {
        this.format = format;
        this.request = request;
        columns = request.fields();
        scanner = new CsvScanner(format.syntax);
        readers = columns.stream()
                .map(column -> new ColumnReader(column, format.text, request))
                .toList();
        checksCount = format.checkColumnCount && request.matching() != LoadRequest.Matching.SOME_POSITIONS;
        fields = new Fields(columns.size());
        places = IntStream.range(0, columns.size()).toArray();
    }

    @Override
    public void parse(InputFile file, FileChunk chunk, RowOutput out) {
        if (request.matching().byName()) {
            matchNames(file, chunk.header);
        }
        boolean validText = Utf8.firstInvalid(new Bytes(chunk.data, chunk.start, chunk.end - chunk.start)) < 0;
        scanner.over(chunk.data, chunk.end);
        fields.data = chunk.data;
        for (int at = chunk.start; at < chunk.end && !out.isSatisfied(); ) {
            boolean first = chunk.opensFile && at == chunk.start && !format.parseHeader;
            at = findFields(chunk, at, out);
            if (first) {
                rejectHeader(chunk, out);
            }
            IntFunction<String> advice = row -> first && row < CsvAdvice.HEADING_LINES
                    ? CsvAdvice.forHeading(chunk.lineAt(fields.recordStarts[row]))
                    : "";
            List<Vector> vectors = new ArrayList<>();
            for (int column = 0; column < readers.size(); column++) {
                vectors.add(readers.get(column).read(fields, places[column], validText, advice, out));
            }
            out.emit(fields.rows, vectors, (row, field) -> place(chunk, row, field));
        }
    }

    private void matchNames(InputFile file, List<String> names) {
        if (!names.equals(header)) {
            header = names;
            places = request.placesIn(names);
            fields = new Fields(names.size());
        }
        if (Arrays.stream(places).allMatch(place -> place < 0)) {
            throw request.noNameMatches(file.name(), names);
        }
    }

    private RowError.Place place(FileChunk chunk, int row, int field) {
        int record = fields.recordStarts[row];
        boolean whole = field == RowOutput.NO_FIELD || fields.isMissing(fields.slot(row, field));
        return chunk.place(record, whole ? record : fields.start(fields.slot(row, field)));
    }

    /** Gives the position after the batch. */
    private int findFields(FileChunk chunk, int from, RowOutput out) {
        int width = fields.columns;
        int at = from;
        fields.rows = 0;
        while (at < chunk.end && fields.rows < fields.capacity) {
            int slot = fields.slot(fields.rows, 0);
            fields.recordStarts[fields.rows] = at;
            at = scanner.readRecord(at, fields.bounds, slot, width);
            if (at < 0) {
                throw new IllegalStateException("A chunk was cut inside a record");
            }
            int found = scanner.fieldCount();
            int start = fields.recordStarts[fields.rows];
            boolean empty = found > 1
                    && fields.bounds[slot + 1] == start
                    && isOnlyDelimiters(at - start, found, chunk.data[at - 2]);
            if (found == 1
                    ? !format.skipBlankLines || !isBlank(slot)
                    : !empty || format.emptyRecords != CsvFormat.EmptyRecords.SKIPPED) {
                if (empty
                        && format.emptyRecords == CsvFormat.EmptyRecords.REFUSED
                        && request.matching() != LoadRequest.Matching.SOME_POSITIONS) {
                    out.reject(
                            fields.rows,
                            RowOutput.NO_FIELD,
                            "",
                            ErrorCode.BAD_FILE_FORMAT.error("Found a record with nothing but delimiters"),
                            "Set SKIP_EMPTY_RECORDS = TRUE to leave such records out, or FALSE to load them as rows of NULL.");
                }
                if (scanner.isMalformed() || (found != width && checksCount)) {
                    rejectRecord(chunk, found, out);
                }
                fields.setMissing(fields.rows++, found);
            }
        }
        return at;
    }

    private boolean isOnlyDelimiters(int length, int fieldCount, byte lastButOne) {
        CsvSyntax syntax = format.syntax;
        int carriageReturn = lastButOne == '\r' && syntax.endsRecordsWithLines() ? 1 : 0;
        return length
                == (fieldCount - 1) * syntax.fieldDelimiter().length()
                        + carriageReturn
                        + syntax.recordDelimiter().length();
    }

    private void rejectRecord(FileChunk chunk, int found, RowOutput out) {
        RowError.Place place = place(chunk, fields.rows, RowOutput.NO_FIELD);
        if (scanner.isMalformed()) {
            FirnException stray = ErrorCode.BAD_FILE_FORMAT.error(
                    "Found another character instead of a delimiter after a closing quote");
            out.reject(
                    fields.rows, RowOutput.NO_FIELD, "", stray, CsvAdvice.forStrayQuote(place.record(), format.syntax));
        } else {
            FirnException mismatch = ErrorCode.WRONG_FILE_COLUMN_COUNT.error("Number of columns in file (" + found
                    + ") does not match that of the "
                    + (request.matching().byName() ? "header (" : "corresponding table (") + fields.columns + ")");
            out.reject(
                    fields.rows,
                    RowOutput.NO_FIELD,
                    "",
                    mismatch,
                    format.parseHeader && fields.columns == 1
                            ? "If lines stand above the header, set SKIP_HEADER to their number."
                            : CsvAdvice.forColumnCount(place, found > fields.columns, format.syntax));
        }
    }

    /** Spaces alone are a value only where a row has one column. */
    private boolean isBlank(int slot) {
        Bytes text = fields.text(slot);
        return !fields.isQuoted(slot)
                && (text.length() == 0 || (fields.columns > 1 && text.toString().isBlank()));
    }

    /** A header would fit text columns, and become a row without anyone noticing. Other types refuse it anyway. */
    private void rejectHeader(FileChunk chunk, RowOutput out) {
        if (format.skipHeader.equals(OptionalInt.of(0))
                || columns.stream().allMatch(column -> column.name().length() == 1)
                || columns.stream().anyMatch(column -> column.type().kind() != TypeKind.VARCHAR)) {
            return;
        }
        for (int row = 0; row < Math.min(fields.rows, CsvAdvice.HEADING_LINES); row++) {
            int candidate = row;
            if (IntStream.range(0, columns.size()).allMatch(column -> isName(candidate, column))) {
                out.reject(
                        row,
                        RowOutput.NO_FIELD,
                        "",
                        ErrorCode.BAD_FILE_FORMAT.error("Found the names of the columns where data was expected"),
                        "Set SKIP_HEADER = " + chunk.lineAt(fields.recordStarts[row])
                                + " to leave out the header, or SKIP_HEADER = 0 to load it as a row.");
            }
        }
    }

    private boolean isName(int row, int column) {
        String text = fields.text(fields.slot(row, column)).excerpt();
        return text.strip()
                .replace(' ', '_')
                .equalsIgnoreCase(columns.get(column).name().replace(' ', '_'));
    }
}
