package dev.firn.engine.format.csv;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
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

/** Writes rows as CSV that loads back equal under the same options. One thread uses it. */
final class CsvPrinter {
    private final CsvSyntax syntax;
    private final List<Bytes> nullTexts;
    private final List<TargetColumn> columns;
    private final Projector asText;
    private final boolean[] special = new boolean[256];

    CsvPrinter(CsvFormat format, List<TargetColumn> columns, SessionSettings settings) {
        this.columns = columns;
        syntax = format.syntax;
        nullTexts = format.text.nullTexts();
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
                special[value & 0xFF] = true;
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
            putField(Bytes.of(columns.get(column).name()), out);
            out.put(delimiterAfter(column));
        }
        return out.view();
    }

    void print(Batch batch, BytesBuilder out) {
        List<Vector> texts = asText.apply(batch).columns();
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < texts.size(); column++) {
                Value value = texts.get(column).get(row);
                if (value == null) {
                    out.put(nullTexts.isEmpty() ? Bytes.EMPTY : nullTexts.getFirst());
                } else {
                    putField(value instanceof Bytes text ? text : Bytes.of(value.toString()), out);
                }
                out.put(delimiterAfter(column));
            }
        }
    }

    private Bytes delimiterAfter(int column) {
        return column == columns.size() - 1 ? syntax.recordDelimiter() : syntax.fieldDelimiter();
    }

    private void putField(Bytes text, BytesBuilder out) {
        boolean plain = true;
        for (int at = 0; at < text.length(); at++) {
            plain &= !special[text.at(at) & 0xFF];
        }
        if (syntax.quote() == CsvSyntax.NONE) {
            putBare(text, plain, out);
        } else if (plain && !couldChange(text)) {
            out.put(text);
        } else {
            out.put(syntax.quote());
            for (int at = 0; at < text.length(); at++) {
                byte next = text.at(at);
                if (next == syntax.quote() || next == syntax.escape()) {
                    out.put(next);
                }
                out.put(next);
            }
            out.put(syntax.quote());
        }
    }

    /** Without quotes it would be read as NULL, or trimmed. */
    private boolean couldChange(Bytes text) {
        return text.length() == 0
                || text.at(0) == ' '
                || text.at(0) == '\t'
                || text.at(text.length() - 1) == ' '
                || nullTexts.contains(text);
    }

    private void putBare(Bytes text, boolean plain, BytesBuilder out) {
        if (!plain && syntax.unenclosedEscape() == CsvSyntax.NONE) {
            throw ErrorCode.BAD_FILE_FORMAT.error("The value '" + text.excerpt()
                    + "' holds a delimiter. Set FIELD_OPTIONALLY_ENCLOSED_BY or ESCAPE_UNENCLOSED_FIELD to unload it.");
        }
        for (int at = 0; at < text.length(); at++) {
            if (special[text.at(at) & 0xFF]) {
                out.put(syntax.unenclosedEscape());
            }
            out.put(text.at(at));
        }
    }
}
