package dev.firn.engine.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Operator;
import dev.firn.functions.session.SessionSettings;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** One worker's way from chunks to batches: first the bounds of a batch's fields, then one column at a time. */
final class ChunkParser {
    private final CsvFormat format;
    private final List<TargetColumn> columns;
    private final CsvScanner scanner;
    private final Fields fields;
    private final ColumnReader[] readers;

    ChunkParser(CsvFormat format, List<TargetColumn> columns, SessionSettings settings) {
        this.format = format;
        this.columns = columns;
        scanner = new CsvScanner(format.syntax);
        fields = new Fields(columns.size());
        readers = columns.stream()
                .map(column -> new ColumnReader(column, format, settings))
                .toArray(ColumnReader[]::new);
    }

    /** Pushes the chunk's rows and gives their number, or fails at the first that is wrong. */
    long parse(Chunk chunk, String fileName, Operator out) {
        Complaints complaints = new Complaints(fileName, format.syntax);
        boolean validText = Utf8.firstInvalid(new Bytes(chunk.data, chunk.start, chunk.end - chunk.start)) < 0;
        scanner.over(chunk.data, chunk.end);
        fields.data = chunk.data;
        long rows = 0;
        int at = chunk.start;
        while (at < chunk.end && !out.isSatisfied()) {
            at = findFields(at, chunk.end);
            if (chunk.opensFile && rows == 0) {
                refuseHeader(chunk, complaints);
            }
            Batch batch = convert(chunk, validText, complaints);
            if (at < 0) {
                Bytes rest = new Bytes(chunk.data, ~at, chunk.end - ~at);
                throw complaints.wrongColumnCount(
                        chunk.lineAt(~at, format.syntax), rest, scanner.fieldCount(), columns.size());
            } else if (batch.size() > 0) {
                out.accept(batch);
            }
            rows += batch.size();
        }
        return rows;
    }

    /** Gives the position after the batch, or the inverted position of a record with the wrong number of fields. */
    private int findFields(int from, int end) {
        int width = fields.columns;
        int at = from;
        fields.rows = 0;
        while (at < end && fields.rows < fields.capacity) {
            int slot = fields.slot(fields.rows, 0);
            int next = scanner.readRecord(at, fields.bounds, slot, width);
            if (next < 0) {
                throw new IllegalStateException("A chunk was cut inside a record");
            }
            int found = scanner.fieldCount();
            if (found > 1 || !format.skipBlankLines || !isBlank(slot)) {
                if (found != width && format.checkColumnCount) {
                    return ~at;
                }
                for (int missing = found; missing < width; missing++) {
                    fields.bounds[slot + 2 * missing] = at;
                    fields.bounds[slot + 2 * missing + 1] = -1;
                }
                fields.rows++;
            }
            at = next;
        }
        return at;
    }

    /** Spaces alone are a value only where a row has one column. */
    private boolean isBlank(int slot) {
        Bytes text = fields.text(slot);
        return !fields.isQuoted(slot)
                && (text.length() == 0 || (fields.columns > 1 && text.toString().isBlank()));
    }

    /** A header would fit text columns, and become a row without anyone noticing. */
    private void refuseHeader(Chunk chunk, Complaints complaints) {
        if (format.skipHeader.equals(OptionalInt.of(0))
                || columns.stream().allMatch(column -> column.name().length() == 1)) {
            return;
        }
        for (int row = 0; row < Math.min(fields.rows, Complaints.HEADING_LINES); row++) {
            int candidate = row;
            if (IntStream.range(0, columns.size()).allMatch(column -> isName(candidate, column))) {
                long line = lineOf(chunk, row, 0);
                throw complaints.at(
                        line,
                        ErrorCode.BAD_FILE_FORMAT,
                        "Found the names of the columns where data was expected",
                        "",
                        "Set SKIP_HEADER = " + line
                                + " to leave out the header, or SKIP_HEADER = 0 to load it as a row.");
            }
        }
    }

    private boolean isName(int row, int column) {
        String text = fields.text(fields.slot(row, column)).excerpt();
        // A value that will not convert gets Snowflake's own error, with the same advice.
        return columns.get(column).type().kind() == TypeKind.VARCHAR
                && text.strip()
                        .replace(' ', '_')
                        .equalsIgnoreCase(columns.get(column).name().replace(' ', '_'));
    }

    private Batch convert(Chunk chunk, boolean validText, Complaints complaints) {
        Vector[] vectors = new Vector[readers.length];
        FirnException first = null;
        for (int column = 0; column < readers.length; column++) {
            ColumnReader reader = readers[column];
            try {
                vectors[column] = reader.read(fields, column, validText);
            } catch (FirnException e) {
                // Later columns are still read up to this row, since they may fail on an earlier one.
                int row = reader.rowsRead();
                long line = lineOf(chunk, row, column);
                String advice = reader.advice(e, fields.text(fields.slot(row, column)));
                boolean mayBeHeader = chunk.opensFile && row == 0 && e.code() != ErrorCode.NULL_IN_NOT_NULL_COLUMN;
                first = complaints.at(
                        line,
                        e.code(),
                        e.getMessage(),
                        ", column " + (column + 1) + " (" + columns.get(column).name() + ")",
                        (mayBeHeader ? Complaints.headingAdvice(line) + " " : "") + advice);
                fields.rows = row;
            }
        }
        if (first != null) {
            throw first;
        }
        return new Batch(fields.rows, Arrays.asList(vectors));
    }

    private long lineOf(Chunk chunk, int row, int column) {
        return chunk.lineAt(fields.start(fields.slot(row, column)), format.syntax);
    }
}
