package dev.firn.sql.parser;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.TokenStream;

/** Names the Snowflake feature that a command asks for, when that is why it cannot be parsed. */
final class UnsupportedCommands {
    /** Enough for {@code CREATE OR REPLACE SECURE TEMPORARY ROW ACCESS POLICY}. */
    private static final int OPENING_WORDS = 8;

    private static final String OBJECTS = "(?<object>TASK|STREAM|PIPE|ALERT|PROCEDURE|DATABASE ROLE|SHARE|TAG"
            + "|INDEX|RESOURCE MONITOR|\\w+ INTEGRATION|(?:MASKING|ROW ACCESS|NETWORK) POLIC(?:Y|IES)"
            + "|(?:EXTERNAL|DYNAMIC|ICEBERG|HYBRID|EVENT) TABLE|(?:MATERIALIZED|SECURE|RECURSIVE) VIEW|(?:EXTERNAL|SECURE) FUNCTION"
            + "|RESULT)";
    private static final Pattern ON_OBJECT =
            Pattern.compile("(?:CREATE|ALTER|DROP|UNDROP|SHOW|DESC|DESCRIBE|EXECUTE|USE) "
                    + "(?:OR REPLACE |TERSE |TEMPORARY |TEMP |TRANSIENT |FUTURE )*" + OBJECTS + "(?:S|ES)? ");
    private static final Pattern STATEMENT =
            Pattern.compile("(?:CALL|DECLARE|EXECUTE IMMEDIATE|CREATE OR ALTER|SAVEPOINT)(?= )");
    private static final Pattern CLAUSE =
            Pattern.compile(" (MASKING POLICY|ROW ACCESS POLICY|SEARCH OPTIMIZATION|CHECK(?= \\()"
                    + "|TAG|ENFORCED|MANAGED ACCESS|LANGUAGE (?:JAVA|JAVASCRIPT|PYTHON|SCALA)) ");

    private UnsupportedCommands() {}

    /** {@code offender} is the index of the token at which parsing failed. */
    static Optional<String> feature(TokenStream tokens, int offender) {
        String opening = words(tokens, 0, OPENING_WORDS);
        Matcher onObject = ON_OBJECT.matcher(opening);
        Matcher statement = STATEMENT.matcher(opening);
        if (onObject.lookingAt()) {
            return Optional.of(onObject.group("object"));
        } else if (statement.lookingAt()) {
            return Optional.of(statement.group());
        }
        Matcher clause = CLAUSE.matcher(" " + words(tokens, Math.max(0, offender - 2), offender + 4));
        boolean defines = opening.startsWith("CREATE ") || opening.startsWith("ALTER ");
        return defines && clause.find() ? Optional.of(clause.group(1)) : Optional.empty();
    }

    private static String words(TokenStream tokens, int from, int to) {
        return IntStream.range(from, Math.min(to, tokens.size()))
                .mapToObj(index -> ParseTrees.keyword(tokens.get(index)) + " ")
                .collect(Collectors.joining());
    }
}
