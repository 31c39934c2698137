package dev.firn.server.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text cut into statements at the semicolons outside quotes and comments.
 *
 * @param finished whether nothing but comments follows the last semicolon
 */
record Statements(List<String> all, boolean finished) {
    /** Possessive throughout, so that a long literal takes no stack. An unclosed one runs to the end. */
    private static final Pattern TOKEN =
            Pattern.compile("""
            (?<blank> [\\s\\uFEFF]++ | (?:--|//)[^\\n]*+ | /\\*.*?\\*/ )
            | '(?:[^'\\\\]++|\\\\.)*+'? | "[^"]*+"? | \\$\\$.*?(?:\\$\\$|\\z) | /\\*.*+
            | (?:file://|@)[^\\s;'"]*+ | [\\w$]++ | .
            """, Pattern.COMMENTS | Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

    static Statements split(String text) {
        List<String> statements = new ArrayList<>();
        int start = -1;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (text.charAt(token.start()) == ';') {
                if (start >= 0) {
                    statements.add(text.substring(start, token.start()));
                }
                start = -1;
            } else if (start < 0 && token.start("blank") < 0) {
                start = token.start();
            }
        }
        if (start >= 0) {
            statements.add(text.substring(start));
        }
        return new Statements(statements, start < 0);
    }
}
