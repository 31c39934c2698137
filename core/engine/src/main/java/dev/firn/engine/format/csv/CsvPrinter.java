package dev.firn.engine.format.csv;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.compile.Projector;
import dev.firn.engine.format.text.TextOptions;
import dev.firn.engine.load.TargetColumn;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.registry.FunctionRegistry;
import dev.firn.functions.session.SessionSettings;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV that loads back equal under the same options. One thread uses it. */
final class CsvPrinter {
    private static final int MAX_ENTRIES_SEARCHED = 8 * Batch.MAX_ROWS;

    private final CsvSyntax syntax;
    private final List<Bytes> nullTexts;
    private final List<TargetColumn> columns;
    private final Projector asText;
    private final Field[] fields;
    private final int longestNullText;
    private final boolean[] isSpecial = new boolean[256];

    CsvPrinter(CsvFormat format, List<TargetColumn> columns, SessionSettings settings) {
        this.columns = columns;
        syntax = format.syntax;
        nullTexts = format.text.nullTexts();
        longestNullText = nullTexts.stream().mapToInt(Bytes::length).max().orElse(0);
        fields = IntStream.range(0, columns.size()).mapToObj(Field::new).toArray(Field[]::new);
        List<Expr.Column> inputs = IntStream.range(0, columns.size())
                .mapToObj(id -> new Expr.Column(id, columns.get(id).type()))
                .toList();
        FunctionRegistry functions = new FunctionRegistry(settings);
        asText = new Projector(
                inputs,
                inputs.stream()
                        .map(input -> text(input, format.text, functions))
                        .toList());
        int fieldStart = syntax.fieldDelimiter().length() == 0
                ? CsvSyntax.NONE
                : syntax.fieldDelimiter().at(0);
        for (int value : new int[] {
            fieldStart, syntax.recordDelimiter().at(0), '\r', syntax.quote(), syntax.escape(), syntax.unenclosedEscape()
        }) {
            if (value != CsvSyntax.NONE) {
                isSpecial[value & 0xFF] = true;
            }
        }
    }

    /** Unless a format is given, nothing is rounded away. Floats are left as they are, for that reason. */
    private static Expr text(Expr value, TextOptions options, FunctionRegistry functions) {
        DataType type = value.type();
        String time = "HH24:MI:SS" + (type.scale() == 0 ? "" : ".FF" + type.scale());
        String format = switch (type.kind()) {
            case DATE -> "YYYY-MM-DD";
            case TIME -> time;
            case TIMESTAMP_NTZ -> "YYYY-MM-DD " + time;
            case TIMESTAMP_LTZ, TIMESTAMP_TZ -> "YYYY-MM-DD " + time + "TZH:TZM";
            case BINARY -> "HEX";
            default -> null;
        };
        if (format != null) {
            return functions.call(
                    "TO_CHAR", value, Calls.text(Objects.requireNonNullElse(options.givenFormat(type.kind()), format)));
        } else if (type.kind().isSemiStructured()) {
            return functions.call("TO_JSON", value);
        }
        return type.kind() == TypeKind.FLOAT || type.kind() == TypeKind.VARCHAR
                ? value
                : functions.casts().explicit(value, DataType.VARCHAR);
    }

    Bytes header() {
        BytesBuilder out = new BytesBuilder();
        for (int column = 0; column < columns.size(); column++) {
            Bytes name = Bytes.of(columns.get(column).name());
            putField(name.array(), 0, name.length(), out);
            out.put(delimiterAfter(column));
        }
        return out.view();
    }

    void print(Batch batch, BytesBuilder out) {
        List<Vector> texts = asText.apply(batch).columns();
        for (int column = 0; column < fields.length; column++) {
            fields[column].turnTo(texts.get(column));
        }
        for (int row = 0; row < batch.size(); row++) {
            for (Field field : fields) {
                field.put(row, out);
            }
        }
    }

    /** One column's texts. They are searched for special bytes all at once, since most columns have none. */
    private final class Field {
        private final Bytes delimiter;
        private BytesVector entries = new BytesVector(0, new byte[0], new int[1], null);
        private int @Nullable [] codes;
        private boolean @Nullable [] nulls;
        private boolean isPlain;

        Field(int column) {
            delimiter = delimiterAfter(column);
        }

        @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
        void turnTo(Vector values) {
            Vector texts = values instanceof RealVector ? spelt(values) : values;
            BytesVector next = BytesVector.entriesOf(texts);
            codes = DictionaryVector.codesOf(texts);
            nulls = texts.nulls();
            if (codes == null || next != entries) {
                Bytes all = new Bytes(next.data(), next.offsets()[0], next.offsets()[next.size()] - next.offsets()[0]);
                isPlain = next.size() <= MAX_ENTRIES_SEARCHED && nextSpecial(all, 0) == all.length();
                for (int entry = 0; isPlain && entry < next.size(); entry++) {
                    isPlain = !couldChange(next.valueAt(entry)) || next.isNull(entry);
                }
            }
            entries = next;
        }

        void put(int row, BytesBuilder out) {
            if (nulls != null && nulls[row]) {
                out.put(nullTexts.isEmpty() ? Bytes.EMPTY : nullTexts.getFirst());
            } else {
                int entry = codes == null ? row : codes[row];
                int from = entries.offsets()[entry];
                int to = entries.offsets()[entry + 1];
                if (isPlain) {
                    out.put(entries.data(), from, to);
                } else {
                    putField(entries.data(), from, to - from, out);
                }
            }
            out.put(delimiter);
        }
    }

    private static Vector spelt(Vector reals) {
        VectorBuffer texts = VectorBuffer.of(Lane.BYTES);
        for (int row = 0; row < reals.size(); row++) {
            texts.append(reals.isNull(row) ? null : Bytes.of(reals.valueAt(row).toString()));
        }
        return texts.view();
    }

    private Bytes delimiterAfter(int column) {
        return column == columns.size() - 1 ? syntax.recordDelimiter() : syntax.fieldDelimiter();
    }

    /** It takes no {@link Bytes}, which a caller would have to allocate for every field. */
    private void putField(byte[] array, int offset, int length, BytesBuilder out) {
        Bytes text = new Bytes(array, offset, length);
        int special = nextSpecial(text, 0);
        if (special == text.length() && (syntax.quote() == CsvSyntax.NONE || !couldChange(text))) {
            out.put(text);
        } else if (syntax.quote() == CsvSyntax.NONE) {
            putEscaped(text, out);
        } else {
            out.put(syntax.quote());
            int copied = 0;
            for (; special < text.length(); special = nextSpecial(text, special + 1)) {
                if (text.at(special) == syntax.quote() || text.at(special) == syntax.escape()) {
                    // It ends this stretch and begins the next, and so is doubled.
                    out.put(text.slice(copied, special + 1));
                    copied = special;
                }
            }
            out.put(text.slice(copied, text.length())).put(syntax.quote());
        }
    }

    private int nextSpecial(Bytes text, int from) {
        int at = from;
        while (at < text.length() && !isSpecial[text.at(at) & 0xFF]) {
            at++;
        }
        return at;
    }

    /** Without quotes it would be read as NULL, or trimmed. */
    private boolean couldChange(Bytes text) {
        return text.length() == 0
                || text.at(0) == ' '
                || text.at(0) == '\t'
                || text.at(text.length() - 1) == ' '
                // A copy escapes, so that the JIT need not allocate each field's own view.
                || (text.length() <= longestNullText && nullTexts.contains(text.slice(0, text.length())));
    }

    private void putEscaped(Bytes text, BytesBuilder out) {
        if (syntax.unenclosedEscape() == CsvSyntax.NONE) {
            throw ErrorCode.BAD_FILE_FORMAT.error("The value '" + text.excerpt()
                    + "' holds a delimiter. Set FIELD_OPTIONALLY_ENCLOSED_BY or ESCAPE_UNENCLOSED_FIELD to unload it.");
        }
        for (int at = 0; at < text.length(); at++) {
            if (isSpecial[text.at(at) & 0xFF]) {
                out.put(syntax.unenclosedEscape());
            }
            out.put(text.at(at));
        }
    }
}
