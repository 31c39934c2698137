package dev.firn.engine.format.text;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.IntegerBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.RowOutput;
import dev.firn.engine.load.TargetColumn;
import dev.firn.functions.format.NumberText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Converts one column's fields into a vector. The commonest types have a loop of their own. */
public final class ColumnReader {
    private static final Pattern NULL_WORD = Pattern.compile("(?i)null|none|n/?a|#n/a|nil|nan|-");

    private final TargetColumn target;
    private final TextOptions options;
    private final FieldParser parser;
    private final VectorBuffer buffer;
    // One bit for each length and each first byte, modulo 64, of the texts that stand for NULL.
    private long nullLengths;
    private long nullInitials;
    /** The rows of this batch that failed, in order. */
    private final Map<Integer, FirnException> failures = new LinkedHashMap<>();

    public ColumnReader(TargetColumn target, TextOptions options, LoadRequest request) {
        this.target = target;
        this.options = options;
        parser = new FieldParser(target.type(), options, request.truncates(), request.settings());
        buffer = VectorBuffer.of(target.type().lane());
        for (Bytes text : options.nullTexts) {
            nullLengths |= 1L << text.length();
            nullInitials |= text.length() == 0 ? 0 : 1L << text.at(0);
        }
    }

    /**
     * Converts a batch's fields, and rejects the rows where that fails.
     *
     * @param column which of each record's fields it is, or -1 if the file has none
     * @param validText whether all the data is known to be UTF-8
     */
    public Vector read(Fields fields, int column, boolean validText, IntFunction<String> headerAdvice, RowOutput out) {
        buffer.clear();
        buffer.reserve(fields.rows);
        if (column < 0) {
            // Whether NULL is allowed is checked when the row is complete.
            IntStream.range(0, fields.rows).forEach(_ -> buffer.appendNull());
            return buffer.view();
        }
        convert(fields, column, validText);
        failures.forEach((row, failure) -> {
            boolean mayBeHeader = failure.code() != ErrorCode.NULL_IN_NOT_NULL_COLUMN
                    && fields.text(fields.slot(row, column)).excerpt().chars().noneMatch(Character::isDigit);
            String advice = (mayBeHeader ? headerAdvice.apply(row) : "")
                    + advice(failure, fields.text(fields.slot(row, column)));
            out.reject(row, column, target.label(column), failure, advice);
        });
        failures.clear();
        return buffer.view();
    }

    private void convert(Fields fields, int column, boolean validText) {
        TypeKind kind = target.type().kind();
        if (validText && kind == TypeKind.NUMBER) {
            readNumbers(fields, column, (IntegerBuffer) buffer);
        } else if (validText && kind == TypeKind.DATE) {
            readDates(fields, column, (IntegerBuffer) buffer);
        } else if (validText && kind == TypeKind.VARCHAR) {
            readTexts(fields, column, (BytesBuffer) buffer);
        } else {
            for (int row = 0; row < fields.rows; row++) {
                readField(fields, fields.slot(row, column), validText);
            }
        }
    }

    private void readNumbers(Fields fields, int column, IntegerBuffer out) {
        int precision = target.type().precision();
        int scale = target.type().scale();
        int[] bounds = fields.bounds;
        byte[] data = fields.data;
        for (int row = 0, slot = 2 * column; row < fields.rows; row++, slot += 2 * fields.columns) {
            int start = fields.start(slot);
            int end = bounds[slot + 1];
            long digits = mayBeNull(data, start, end)
                    ? NumberText.NOT_NARROW
                    : NumberText.parseNarrow(data, start, end, precision, scale);
            if (digits != NumberText.NOT_NARROW) {
                out.appendLong(digits);
            } else {
                readField(fields, slot, true);
            }
        }
    }

    private void readDates(Fields fields, int column, IntegerBuffer out) {
        int[] bounds = fields.bounds;
        byte[] data = fields.data;
        for (int row = 0, slot = 2 * column; row < fields.rows; row++, slot += 2 * fields.columns) {
            int start = fields.start(slot);
            int end = bounds[slot + 1];
            if (mayBeNull(data, start, end)) {
                readField(fields, slot, true);
            } else {
                try {
                    out.appendLong(parser.parseDate(new Bytes(data, start, end - start)));
                } catch (FirnException e) {
                    fail(e);
                }
            }
        }
    }

    private void readTexts(Fields fields, int column, BytesBuffer out) {
        int maxCharacters = target.type().precision();
        int[] bounds = fields.bounds;
        byte[] data = fields.data;
        for (int row = 0, slot = 2 * column; row < fields.rows; row++, slot += 2 * fields.columns) {
            int start = fields.start(slot);
            int end = bounds[slot + 1];
            if (mayBeNull(data, start, end) || end - start > maxCharacters) {
                readField(fields, slot, true);
            } else {
                out.appendBytes(data, start, end - start);
            }
        }
    }

    /** The general way, to which the loops above leave whatever is out of the ordinary. */
    private void readField(Fields fields, int slot, boolean validText) {
        Bytes text = fields.text(slot);
        try {
            Value value = isNull(fields, slot, text) ? null : parser.parse(validText ? text : options.validated(text));
            if (value == null && !target.nullable()) {
                throw TargetColumn.nullRefused();
            }
            buffer.append(value);
        } catch (FirnException e) {
            fail(e);
        }
    }

    private void fail(FirnException failure) {
        failures.put(buffer.size(), failure);
        buffer.appendNull();
    }

    private boolean mayBeNull(byte[] data, int start, int end) {
        return end <= start || ((nullInitials >>> data[start]) & (nullLengths >>> (end - start)) & 1) != 0;
    }

    private boolean isNull(Fields fields, int slot, Bytes text) {
        boolean quoted = fields.isQuoted(slot);
        boolean emptyText = quoted && target.type().lane() == Lane.BYTES;
        return fields.isMissing(slot)
                || (text.length() == 0 && options.emptyFieldAsNull && !emptyText)
                || ((!quoted || options.nullTextsGiven) && options.nullTexts.contains(text));
    }

    /** The option that may mend this failure, or nothing. */
    private String advice(FirnException failure, Bytes text) {
        if (NULL_WORD.matcher(text.excerpt()).matches() && failure.code() != ErrorCode.NULL_IN_NOT_NULL_COLUMN) {
            return "If it stands for NULL, set NULL_IF = ('" + text.excerpt() + "').";
        }
        return switch (failure.code()) {
            case BAD_FILE_FORMAT ->
                "Set ENCODING to the character set of the file, such as 'WINDOWS1252', or set REPLACE_INVALID_CHARACTERS = TRUE.";
            case BAD_DATE -> "Say how dates are written, as in DATE_FORMAT = 'DD/MM/YYYY'.";
            case BAD_TIME -> "Say how times are written, as in TIME_FORMAT = 'HH24.MI'.";
            case BAD_TIMESTAMP -> "Say how timestamps are written, as in TIMESTAMP_FORMAT = 'DD/MM/YYYY HH24:MI'.";
            case BAD_NUMBER ->
                text.excerpt().chars().anyMatch(Character::isDigit)
                        ? "A number takes a decimal point, and no grouping or unit. Load others as text, and convert them with TO_NUMBER."
                        : "";
            case STRING_TOO_LONG -> "The column is " + target.type() + ". To cut the text, set TRUNCATECOLUMNS = TRUE.";
            case NUMBER_OUT_OF_RANGE -> "The column is " + target.type() + ".";
            case NULL_IN_NOT_NULL_COLUMN -> "The column is NOT NULL, and the field is empty or listed in NULL_IF.";
            default -> "";
        };
    }
}
