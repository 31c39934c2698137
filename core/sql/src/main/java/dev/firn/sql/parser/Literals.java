package dev.firn.sql.parser;

import static dev.firn.columnar.type.DataType.LONG_DIGITS;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.sql.grammar.SqlLexer;
import dev.firn.sql.syntax.Position;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** Reads literals, each with the tightest type that holds it. */
final class Literals {
    private static final int MAX_NUMBER_LENGTH = 1100;
    private static final Pattern ESCAPE =
            Pattern.compile("''|(?:\\\\u\\p{XDigit}{4}){1,2}|\\\\x\\p{XDigit}{2}|\\\\[0-7]{3}|\\\\.", Pattern.DOTALL);

    private Literals() {}

    static Literal read(Token token) {
        return switch (token.getType()) {
            case SqlLexer.INTEGER, SqlLexer.DECIMAL -> number(token);
            case SqlLexer.STRING -> Calls.text(string(token));
            case SqlLexer.BINARY -> binary(token);
            default ->
                switch (ParseTrees.keyword(token)) {
                    case "TRUE" -> Expr.TRUE;
                    case "FALSE" -> Expr.FALSE;
                    default -> new Literal(null, DataType.NULL);
                };
        };
    }

    /** The content of a string token. */
    static String string(Token token) {
        String text = token.getText();
        if (text.charAt(0) == '$') {
            return text.substring(2, text.length() - 2);
        }
        String content = text.substring(1, text.length() - 1);
        return content.indexOf('\\') < 0 && content.indexOf('\'') < 0
                ? content
                : ESCAPE.matcher(content).replaceAll(match -> Matcher.quoteReplacement(unescape(match.group())));
    }

    /** A whole number that must fit an int, such as a type's length. */
    static int smallInteger(String digits, Position position) {
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException _) {
            throw position.error(ErrorCode.INVALID_VALUE, "The number " + digits + " is too large here.");
        }
    }

    private static String unescape(String escape) {
        char kind = escape.charAt(1);
        if (escape.length() == 2) {
            int known = "btnfr0".indexOf(kind);
            return String.valueOf(known < 0 ? kind : "\b\t\n\f\r\0".charAt(known));
        } else if (kind == 'u') {
            return ByteBuffer.wrap(HexFormat.of().parseHex(escape.replace("\\u", "")))
                    .asCharBuffer()
                    .toString();
        }
        return Character.toString(
                kind == 'x' ? Integer.parseInt(escape.substring(2), 16) : Integer.parseInt(escape.substring(1), 8));
    }

    private static Literal number(Token token) {
        String text = token.getText();
        if (token.getType() == SqlLexer.INTEGER && text.length() <= LONG_DIGITS && text.charAt(0) != '0') {
            return new Literal(Int128.of(Long.parseLong(text)), DataType.number(text.length(), 0));
        }
        if (text.length() > MAX_NUMBER_LENGTH || Double.isInfinite(Double.parseDouble(text))) {
            throw ParseTrees.position(token).error(ErrorCode.NUMBER_OUT_OF_RANGE, "The number is too large.");
        }
        return Calls.number(text);
    }

    private static Literal binary(Token token) {
        String text = token.getText();
        try {
            byte[] bytes = HexFormat.of().parseHex(text, 2, text.length() - 1);
            return new Literal(Bytes.of(bytes), DataType.binary(Math.max(1, bytes.length)));
        } catch (IllegalArgumentException _) {
            throw ParseTrees.position(token).error(ErrorCode.SYNTAX, "A binary literal needs pairs of hex digits.");
        }
    }
}
