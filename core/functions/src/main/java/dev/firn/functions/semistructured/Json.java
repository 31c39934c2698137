package dev.firn.functions.semistructured;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.JsonParser;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.format.Ascii;
import dev.firn.functions.routine.CallState;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** JSON text to variants and back. */
public final class Json {
    private Json() {}

    /** One call site's parser. */
    public static final class Parser extends JsonParser implements CallState {}

    @SqlFunction(
            value = "PARSE_JSON(VARCHAR, mode VARCHAR = 's') -> VARIANT",
            doc = "Reads JSON. In mode `d`, the last of repeated keys wins.")
    public static @Nullable Bytes parse(Bytes text, Bytes mode, Parser parser) {
        if (mode.length() != 1 || (mode.at(0) != 's' && mode.at(0) != 'd')) {
            throw ErrorCode.BAD_ARGUMENT.error("The mode of PARSE_JSON is 's' or 'd', not '" + mode.excerpt() + "'");
        }
        return parser.parse(text, mode.at(0) == 'd');
    }

    /** JSON that begins with a letter is one keyword. */
    @NeverFails
    public static @Nullable Bytes parseScreen(Bytes text) {
        Bytes trimmed = Ascii.trim(text);
        return trimmed.length() > "undefined".length() && Character.isLetter(trimmed.at(0)) ? null : text;
    }

    @SqlFunction(value = "TRY_PARSE_JSON(VARCHAR, mode VARCHAR = 's')", doc = "PARSE_JSON, with NULL for bad JSON.")
    public static Expr tryParse(Invocation call) {
        return Calls.attempt(Calls.call(Json.class, "parse", DataType.VARIANT, call.arguments()));
    }

    @NeverFails
    @SqlFunction(value = "CHECK_JSON(VARCHAR) -> VARCHAR", doc = "What is wrong with the JSON, or NULL.")
    public static @Nullable Bytes check(Bytes text, Parser parser) {
        try {
            parser.parse(text, false);
            return null;
        } catch (FirnException e) {
            return Bytes.of(e.getMessage().replaceFirst("^Error parsing JSON: ", ""));
        }
    }

    @SqlFunction(value = "TO_JSON(VARIANT, @TIMEZONE) -> VARCHAR", doc = "The value as JSON, without spaces.")
    public static Bytes print(Bytes value, JsonPrinter printer) {
        return printer.compact(value);
    }

    public static Expr printFused(Expr.Call call) {
        return PrintedObjects.fuse(call);
    }

    /** A printer for files, made from the name of a time zone. */
    public record FilePrinter(JsonPrinter lossless) {
        public static FilePrinter of(Bytes zoneName) {
            return new FilePrinter(JsonPrinter.lossless(ZoneId.of(zoneName.toString())));
        }
    }

    public static Bytes printForFile(Bytes value, FilePrinter printer) {
        return printer.lossless().compact(value);
    }

    public static Expr printForFileFused(Expr.Call call) {
        return PrintedObjects.fuse(call);
    }

    @SqlFunction(
            value = "JSON_EXTRACT_PATH_TEXT(json VARCHAR, path VARCHAR)",
            doc = "The text at a path inside JSON text.")
    public static Expr extractText(Invocation call) {
        Expr parsed = Calls.call(Json.class, "parse", DataType.VARIANT, call.argument(0), Calls.text("s"));
        Expr found = Calls.call(Extraction.class, "path", DataType.VARIANT, parsed, call.argument(1));
        return call.casts().explicit(found, DataType.VARCHAR);
    }
}
