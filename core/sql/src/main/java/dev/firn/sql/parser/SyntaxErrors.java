package dev.firn.sql.parser;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.sql.grammar.SqlLexer;
import dev.firn.sql.syntax.Position;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** Words a syntax error. Snowflake's features that Firn lacks are refused by name. */
final class SyntaxErrors {
    private static final int LONGEST_QUOTE = 60;
    private static final int LOOK_BACK = 2;

    /** The tokens that open a feature, and its name. */
    private static final Map<List<String>, String> UNSUPPORTED = Map.ofEntries(
            Map.entry(List.of("CONNECT", "BY"), "CONNECT BY"),
            Map.entry(List.of("START", "WITH"), "CONNECT BY"),
            Map.entry(List.of("MATCH_RECOGNIZE", "("), "MATCH_RECOGNIZE"),
            Map.entry(List.of("CHANGES", "("), "CHANGES"),
            Map.entry(List.of("STREAM", "=>"), "streams"),
            Map.entry(List.of("RESAMPLE", "("), "RESAMPLE"),
            Map.entry(List.of("COLLATE"), "COLLATE"),
            Map.entry(List.of("INSERT", "ALL"), "multi-table INSERT"),
            Map.entry(List.of("INSERT", "FIRST"), "multi-table INSERT"),
            Map.entry(List.of("FOR", "UPDATE"), "FOR UPDATE"),
            Map.entry(List.of("(", "+", ")"), "outer joins written with (+)"),
            Map.entry(List.of("->", ">"), "the pipe operator"));

    private SyntaxErrors() {}

    static FirnException at(Token offender, TokenStream tokens) {
        Position position = ParseTrees.position(offender);
        int index = offender.getTokenIndex();
        for (int start = Math.max(0, index - LOOK_BACK - 1); start <= index; start++) {
            for (Map.Entry<List<String>, String> feature : UNSUPPORTED.entrySet()) {
                if (spells(tokens, start, feature.getKey())) {
                    return ParseTrees.position(tokens.get(start)).unsupported(feature.getValue());
                }
            }
        }

        // The message goes into the query history, so it must not quote a password.
        boolean mayBeSecret = offender.getType() != Token.EOF
                && offender.getType() != SqlLexer.UNCLOSED
                && IntStream.range(Math.max(0, index - LOOK_BACK - 2), index)
                        .anyMatch(earlier -> SecretMasking.isKeyword(tokens.get(earlier)));
        return UnsupportedCommands.feature(tokens, index)
                .map(position::unsupported)
                .orElseGet(
                        () -> mayBeSecret ? error(position, "unexpected " + SecretMasking.MASK) : unexpected(offender));
    }

    static FirnException unexpected(Token offender) {
        Position position = ParseTrees.position(offender);
        String text = offender.getText();
        String problem = offender.getType() == SqlLexer.UNCLOSED
                ? "unclosed " + text
                : "unexpected '" + text.substring(0, Math.min(text.length(), LONGEST_QUOTE)) + "'";
        return error(position, problem);
    }

    private static FirnException error(Position position, String problem) {
        return ErrorCode.SYNTAX.error("SQL compilation error:\nsyntax error line " + position.line() + " at position "
                + position.column() + " " + problem + ".");
    }

    private static boolean spells(TokenStream tokens, int start, List<String> words) {
        return start + words.size() <= tokens.size()
                && IntStream.range(0, words.size())
                        .allMatch(offset -> tokens.get(start + offset).getText().equalsIgnoreCase(words.get(offset)));
    }
}
