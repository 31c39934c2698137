package dev.firn.functions.digest;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.format.ScalarText;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.ArrayList;
import java.util.List;

/** Hexadecimal and Base64. */
public final class Encodings {
    private static final String BASE64_EXTRAS = "+/=";

    private static final byte[] LOWER_HEX = Bytes.of("0123456789abcdef").array();
    private static final byte[] UPPER_HEX = Bytes.of("0123456789ABCDEF").array();

    private Encodings() {}

    @SqlFunction(value = "HEX_ENCODE(VARCHAR, upper_case INTEGER = 1) -> VARCHAR", doc = "The bytes in hexadecimal.")
    @SqlFunction("HEX_ENCODE(BINARY, upper_case INTEGER = 1) -> VARCHAR")
    public static Bytes hex(Bytes value, long upperCase, Scratch out) {
        byte[] digits = upperCase == 0 ? LOWER_HEX : UPPER_HEX;
        Bytes text = out.clear().extend(2L * value.length());
        for (int at = 0; at < value.length(); at++) {
            text.array()[2 * at] = digits[(value.at(at) >> 4) & 15];
            text.array()[2 * at + 1] = digits[value.at(at) & 15];
        }
        return text;
    }

    @SqlFunction(
            value = "BASE64_ENCODE(VARCHAR, line_length INTEGER = 0, alphabet VARCHAR = '') -> VARCHAR",
            doc = "The bytes in Base64. The alphabet replaces `+`, `/` and `=`, in that order.")
    @SqlFunction("BASE64_ENCODE(BINARY, line_length INTEGER = 0, alphabet VARCHAR = '') -> VARCHAR")
    public static Bytes base64(Bytes value, long lineLength, Base64Alphabet alphabet, Scratch out) {
        Bytes standard = ScalarText.formatBinary(value, ScalarText.BinaryFormat.BASE64);
        if (lineLength <= 0 && alphabet.extras().equals(BASE64_EXTRAS)) {
            return standard;
        }
        out.clear();
        for (int at = 0; at < standard.length(); at++) {
            if (lineLength > 0 && at > 0 && at % lineLength == 0) {
                out.put('\n');
            }
            int extra = BASE64_EXTRAS.indexOf(standard.at(at));
            out.put(extra < 0 ? standard.at(at) : alphabet.extras().charAt(extra));
        }
        return out.view();
    }

    /** The characters for 62, 63 and padding. */
    public record Base64Alphabet(String extras) {
        public static Base64Alphabet of(Bytes given) {
            String extras = given + BASE64_EXTRAS.substring(Math.min(given.length(), BASE64_EXTRAS.length()));
            if (!extras.matches("\\p{Punct}{3}") || extras.chars().distinct().count() < BASE64_EXTRAS.length()) {
                throw ErrorCode.BAD_ARGUMENT.error(
                        "A Base64 alphabet is up to three different ASCII symbols, not '" + given.excerpt() + "'");
            }
            return new Base64Alphabet(extras);
        }
    }

    @SqlFunction(value = "HEX_DECODE_BINARY|HEX_DECODE_STRING(VARCHAR)", doc = "Reads hexadecimal.")
    @SqlFunction(
            value = "TRY_HEX_DECODE_BINARY|TRY_HEX_DECODE_STRING(VARCHAR)",
            doc = "Reads hexadecimal, or gives NULL.")
    @SqlFunction(
            value = "BASE64_DECODE_BINARY|BASE64_DECODE_STRING(VARCHAR, alphabet VARCHAR = '')",
            doc = "Reads Base64.")
    @SqlFunction(
            value = "TRY_BASE64_DECODE_BINARY|TRY_BASE64_DECODE_STRING(VARCHAR, alphabet VARCHAR = '')",
            doc = "Reads Base64, or gives NULL.")
    public static Expr resolveDecode(Invocation call) {
        boolean asText = call.name().endsWith("STRING");
        List<Expr> arguments = new ArrayList<>(call.arguments());
        arguments.add(Calls.bool(asText));
        String method = call.name().contains("HEX") ? "fromHex" : "fromBase64";
        Expr decoded = Calls.call(Encodings.class, method, asText ? DataType.VARCHAR : DataType.BINARY, arguments);
        return call.name().startsWith("TRY_") ? Calls.attempt(decoded) : decoded;
    }

    public static Bytes fromHex(Bytes text, boolean asText) {
        return checked(ScalarText.parseBinary(text, ScalarText.BinaryFormat.HEX, Integer.MAX_VALUE), asText);
    }

    public static Bytes fromBase64(Bytes text, Base64Alphabet alphabet, boolean asText, Scratch standard) {
        standard.clear();
        for (int at = 0; at < text.length(); at++) {
            int extra = alphabet.extras().indexOf(text.at(at));
            if (text.at(at) != '\n' && text.at(at) != '\r') {
                standard.put(extra < 0 ? text.at(at) : BASE64_EXTRAS.charAt(extra));
            }
        }
        return checked(
                ScalarText.parseBinary(standard.view(), ScalarText.BinaryFormat.BASE64, Integer.MAX_VALUE), asText);
    }

    /** Bytes that are to be text must be valid UTF-8. */
    static Bytes checked(Bytes bytes, boolean asText) {
        return asText ? ScalarText.formatBinary(bytes, ScalarText.BinaryFormat.UTF8) : bytes;
    }
}
