package dev.firn.engine.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.IntegerBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.format.NumberText;
import dev.firn.functions.session.SessionSettings;
import java.util.List;

/** Converts one column's fields into a vector. The commonest types have a loop of their own. */
final class ColumnReader {
    private static final List<Bytes> DEFAULT_NULL_TEXTS = List.of(Bytes.of("\\N"));

    private final TargetColumn target;
    private final CsvFormat format;
    private final FieldParser parser;
    private final VectorBuffer buffer;
    private final List<Bytes> nullTexts;
    // One bit for each length and each first byte, modulo 64, of the texts that stand for NULL.
    private long nullLengths;
    private long nullInitials;

    ColumnReader(TargetColumn target, CsvFormat format, SessionSettings settings) {
        this.target = target;
        this.format = format;
        parser = new FieldParser(target.type(), format, settings);
        buffer = VectorBuffer.of(target.type().lane());
        nullTexts = format.nullIf == null ? DEFAULT_NULL_TEXTS : format.nullIf;
        for (Bytes text : nullTexts) {
            nullLengths |= 1L << text.length();
            nullInitials |= text.length() == 0 ? 0 : 1L << text.at(0);
        }
    }

    /** After a failure, the row that caused it. */
    int rowsRead() {
        return buffer.size();
    }

    /** {@code validText} says that all the data is known to be UTF-8. */
    Vector read(Fields fields, int column, boolean validText) {
        buffer.clear();
        buffer.reserve(fields.rows);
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
        return buffer.view();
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
                out.appendLong(parser.parseDate(new Bytes(data, start, end - start)));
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
        Value value = isNull(fields, slot, text) ? null : parser.parse(validText ? text : validated(text));
        if (value == null && !target.nullable()) {
            throw ErrorCode.NULL_IN_NOT_NULL_COLUMN.error("NULL result in a non-nullable column");
        }
        buffer.append(value);
    }

    private Bytes validated(Bytes text) {
        if (Utf8.firstInvalid(text) < 0) {
            return text;
        }
        Bytes replaced = Bytes.of(text.toString());
        if (!format.replaceInvalidCharacters) {
            throw ErrorCode.BAD_FILE_FORMAT.error("Invalid UTF8 detected in string '" + replaced.excerpt() + "'");
        }
        return replaced;
    }

    private boolean mayBeNull(byte[] data, int start, int end) {
        return end <= start || ((nullInitials >>> data[start]) & (nullLengths >>> (end - start)) & 1) != 0;
    }

    private boolean isNull(Fields fields, int slot, Bytes text) {
        boolean quoted = fields.isQuoted(slot);
        boolean emptyText = quoted && target.type().lane() == Lane.BYTES;
        return fields.isMissing(slot)
                || (text.length() == 0 && format.emptyFieldAsNull && !emptyText)
                || ((!quoted || format.nullIf != null) && nullTexts.contains(text));
    }

    /** The option that may mend this failure, or nothing. */
    String advice(FirnException failure, Bytes text) {
        if (text.excerpt().strip().matches("(?i)null|none|n/?a|#n/a|nil|nan|-")
                && failure.code() != ErrorCode.NULL_IN_NOT_NULL_COLUMN) {
            return "If it stands for NULL, set NULL_IF = ('" + text.excerpt() + "').";
        }
        return switch (failure.code()) {
            case BAD_FILE_FORMAT ->
                "Set ENCODING to the character set of the file, such as 'WINDOWS1252', or set REPLACE_INVALID_CHARACTERS = TRUE.";
            case BAD_DATE -> "Say how dates are written, as in DATE_FORMAT = 'DD/MM/YYYY'.";
            case BAD_TIME -> "Say how times are written, as in TIME_FORMAT = 'HH24.MI'.";
            case BAD_TIMESTAMP -> "Say how timestamps are written, as in TIMESTAMP_FORMAT = 'DD/MM/YYYY HH24:MI'.";
            case BAD_NUMBER ->
                text.excerpt().matches(".*\\d.*")
                        ? "A number takes a decimal point, and no grouping or unit. Load others as text, and convert them with TO_NUMBER."
                        : "";
            case STRING_TOO_LONG, NUMBER_OUT_OF_RANGE -> "The column is " + target.type() + ".";
            case NULL_IN_NOT_NULL_COLUMN -> "The column is NOT NULL, and the field is empty or listed in NULL_IF.";
            default -> "";
        };
    }
}
