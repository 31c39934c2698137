package dev.firn.sql.parser;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.TypeKind;
import dev.firn.sql.syntax.Expression;
import java.util.function.Function;

/**
 * What a session adds to the meaning of a text.
 *
 * @param timestampKind what the type TIMESTAMP stands for
 * @param placeholderText the value of a variable inside {@code IDENTIFIER()} or {@code TABLE()}
 */
public record ParseOptions(
        boolean quotedNamesIgnoreCase,
        TypeKind timestampKind,
        Function<Expression.Placeholder, String> placeholderText) {
    public static final ParseOptions DEFAULT = new ParseOptions(false, TypeKind.TIMESTAMP_NTZ, placeholder -> {
        throw placeholder.position().error(ErrorCode.SYNTAX, "A variable cannot name an object here.");
    });
}
