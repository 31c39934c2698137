package dev.firn.functions.pattern;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Rewrites a POSIX extended regular expression, with Perl's backslash classes, in Java's syntax. */
final class PosixSyntax {
    private static final int MAX_LENGTH = 1 << 20;
    private static final Pattern REPEAT = Pattern.compile("\\{\\d+(,\\d*)?}");
    private static final Pattern NAMED_CLASS = Pattern.compile("\\[:([a-z]+):]");
    /** An empty look-ahead. It asks the subject for its length, so that even loops that read nothing can be stopped. */
    private static final String CHECKPOINT = "(?=)";

    private final String source;
    private final StringBuilder out = new StringBuilder();
    private int at;

    private PosixSyntax(String source) {
        this.source = source;
    }

    static Pattern compile(Bytes pattern, int flags) {
        try {
            if (pattern.length() > MAX_LENGTH) {
                throw ErrorCode.LIMIT_EXCEEDED.error("A regular expression exceeds the limit of 1 MB.");
            }
            return Pattern.compile(
                    new PosixSyntax(pattern.toString()).rewrite((flags & Pattern.MULTILINE) != 0), flags);
        } catch (PatternSyntaxException e) {
            throw ErrorCode.BAD_REGULAR_EXPRESSION.error(
                    "Invalid regular expression: '" + pattern.excerpt() + "', " + e.getDescription(), e);
        }
    }

    private String rewrite(boolean multiline) {
        while (at < source.length()) {
            char next = source.charAt(at++);
            switch (next) {
                case '\\' -> escape();
                case '[' -> bracket();
                case '(' -> group();
                case '{' -> out.append(lookingAt(REPEAT, at - 1) == null ? "\\{" : "{");
                // Java's own $ also matches before a final line break, and its multi-line ^ not after one.
                case '$' -> out.append(multiline ? "$" : "\\z");
                case '^' -> out.append(multiline ? "(?<![^\\n])" : "^");
                default -> out.append(next);
            }
        }
        return out.toString();
    }

    private void escape() {
        if (at == source.length()) {
            throw new PatternSyntaxException("trailing \\", source, at);
        }
        char escaped = source.charAt(at++);
        if (escaped >= '1' && escaped <= '9') {
            throw new PatternSyntaxException("a pattern cannot refer back to a group", source, at);
        }
        out.append('\\').append(escaped);
        int close = "pPx".indexOf(escaped) >= 0 && source.startsWith("{", at) ? source.indexOf('}', at) : -1;
        if (close > 0) {
            out.append(source, at, close + 1);
            at = close + 1;
        }
    }

    private void group() {
        boolean captures = !skip("?:");
        if (source.startsWith("?", at)) {
            throw new PatternSyntaxException("no argument for repetition operator: ?", source, at);
        }
        out.append(captures ? "(" : "(?:").append(CHECKPOINT);
    }

    private void bracket() {
        out.append(skip("^") ? "[^" : "[").append(skip("]") ? "\\]" : "");
        while (at < source.length() && source.charAt(at) != ']') {
            Matcher named = lookingAt(NAMED_CLASS, at);
            if (named != null) {
                out.append(namedClass(named.group(1)));
                at = named.end();
            } else if (skip("\\")) {
                escape();
            } else {
                char next = source.charAt(at++);
                out.append(next == '[' || next == '&' ? "\\" : "").append(next);
            }
        }
    }

    private static String namedClass(String name) {
        return switch (name) {
            case "word" -> "\\w";
            case "xdigit" -> "\\p{XDigit}";
            case "ascii" -> "\\p{ASCII}";
            default -> "\\p{" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
        };
    }

    private boolean skip(String expected) {
        boolean found = source.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    private @Nullable Matcher lookingAt(Pattern pattern, int position) {
        Matcher matcher = pattern.matcher(source).region(position, source.length());
        return matcher.lookingAt() ? matcher : null;
    }
}
