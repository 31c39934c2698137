package dev.firn.sql.parser;

import dev.firn.sql.grammar.SqlLexer;
import java.util.Set;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** Hides passwords and credentials in SQL that is kept or shown, even if it does not parse. */
public final class SecretMasking {
    static final String MASK = "'***'";

    private static final Pattern KEYWORD = Pattern.compile("(?i)PASSWORD|IDENTIFIED|SECRET_KEY|MASTER_KEY|_TOKEN");
    private static final Set<String> LINKS = Set.of("=", "=>", "BY");
    /** In these, a column can be called PASSWORD. */
    private static final Set<String> ON_ROWS = Set.of("SELECT", "WITH", "INSERT", "UPDATE", "DELETE", "MERGE");

    private SecretMasking() {}

    public static String apply(String sql) {
        if (!KEYWORD.matcher(sql).find()) {
            return sql;
        }
        SqlLexer lexer = new SqlLexer(CharStreams.fromString(sql));
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        String opening = null;
        boolean expectsSecret = false;
        boolean linked = false;
        Token token = lexer.nextToken();
        for (; token.getType() != Token.EOF; token = lexer.nextToken()) {
            String word = ParseTrees.keyword(token);
            opening = word.equals(";") ? null : opening == null ? word : opening;
            if (expectsSecret && LINKS.contains(word)) {
                linked = true;
            } else if (expectsSecret && opening != null && isValue(token, linked)) {
                masked.append(ParseTrees.text(token, copied, token.getStartIndex() - 1))
                        .append(MASK);
                if (token.getType() != SqlLexer.STRING || runsOn(token)) {
                    // There is no telling where a secret ends that is not a proper string.
                    return masked.toString();
                }
                copied = token.getStopIndex() + 1;
                expectsSecret = false;
            } else {
                expectsSecret = opening != null && !ON_ROWS.contains(opening) && isKeyword(token);
                linked = false;
            }
        }
        return masked.append(ParseTrees.text(token, copied, token.getStartIndex() - 1))
                .toString();
    }

    static boolean isKeyword(Token token) {
        return token.getType() != SqlLexer.STRING
                && KEYWORD.matcher(token.getText()).find();
    }

    /** Whether the string ended at a quote that was meant to be part of it. */
    private static boolean runsOn(Token string) {
        int next = string.getStopIndex() + 1;
        return !ParseTrees.text(string, next, next).matches("[\\s,;)]?");
    }

    private static boolean isValue(Token token, boolean linked) {
        int type = token.getType();
        return linked || type == SqlLexer.STRING || type == SqlLexer.QUOTED_NAME || type == SqlLexer.UNCLOSED;
    }
}
