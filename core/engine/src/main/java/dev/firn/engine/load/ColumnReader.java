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
import dev.firn.functions.format.ScalarText;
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
    /** One bit for each length, modulo 64, at which a field can be NULL. */
    private final long nullLengths;

    ColumnReader(TargetColumn target, CsvFormat format, SessionSettings settings) {
        this.target = target;
        this.format = format;
        parser = new FieldParser(target.type(), format, settings);
        buffer = VectorBuffer.of(target.type().lane());
        nullTexts = format.nullIf == null ? DEFAULT_NULL_TEXTS : format.nullIf;
        nullLengths =
                nullTexts.stream().mapToLong(text -> 1L << text.length()).reduce(1, (left, right) -> left | right);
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
            readAny(fields, column, validText);
        }
        return buffer.view();
    }

    private void readNumbers(Fields fields, int column, IntegerBuffer out) {
        int precision = target.type().precision();
        int scale = target.type().scale();
        for (int row = 0; row < fields.rows; row++) {
            int slot = fields.slot(row, column);
            Bytes text = fields.text(slot);
            if (isNull(fields, slot, text.length())) {
                appendNull();
            } else {
                long digits = NumberText.parseNarrow(text, precision, scale);
                if (digits != NumberText.NOT_NARROW) {
                    out.appendLong(digits);
                } else {
                    out.append(parser.parse(fields.text(slot)));
                }
            }
        }
    }

    private void readDates(Fields fields, int column, IntegerBuffer out) {
        for (int row = 0; row < fields.rows; row++) {
            int slot = fields.slot(row, column);
            Bytes text = fields.text(slot);
            if (isNull(fields, slot, text.length())) {
                appendNull();
            } else {
                out.appendLong(parser.parseDate(text));
            }
        }
    }

    private void readTexts(Fields fields, int column, BytesBuffer out) {
        int maxCharacters = target.type().precision();
        for (int row = 0; row < fields.rows; row++) {
            int slot = fields.slot(row, column);
            Bytes text = fields.text(slot);
            if (isNull(fields, slot, text.length())) {
                appendNull();
            } else {
                if (text.length() > maxCharacters) {
                    ScalarText.limit(fields.text(slot), maxCharacters);
                }
                out.appendBytes(text.array(), text.offset(), text.length());
            }
        }
    }

    private void readAny(Fields fields, int column, boolean validText) {
        for (int row = 0; row < fields.rows; row++) {
            int slot = fields.slot(row, column);
            Bytes text = fields.text(slot);
            Value value = isNull(fields, slot, text.length()) ? null : parser.parse(validText ? text : validated(text));
            if (value == null) {
                appendNull();
            } else {
                buffer.append(value);
            }
        }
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

    private boolean isNull(Fields fields, int slot, int length) {
        return ((nullLengths >>> length) & 1) != 0 && spellsNull(fields, slot);
    }

    private boolean spellsNull(Fields fields, int slot) {
        Bytes text = fields.text(slot);
        boolean quoted = fields.isQuoted(slot);
        if (fields.isMissing(slot)) {
            return true;
        } else if (text.length() == 0
                && format.emptyFieldAsNull
                && !(quoted && target.type().lane() == Lane.BYTES)) {
            return true;
        }
        for (int index = 0; index < nullTexts.size(); index++) {
            Bytes spelling = nullTexts.get(index);
            // The first byte settles nearly every field without a call.
            if (spelling.length() == text.length()
                    && (text.length() == 0 || spelling.at(0) == text.at(0))
                    && Bytes.equal(spelling, text)) {
                return !quoted || format.nullIf != null;
            }
        }
        return false;
    }

    private void appendNull() {
        if (!target.nullable()) {
            throw ErrorCode.NULL_IN_NOT_NULL_COLUMN.error("NULL result in a non-nullable column");
        }
        buffer.appendNull();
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
