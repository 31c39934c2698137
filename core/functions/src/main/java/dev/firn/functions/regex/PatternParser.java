package dev.firn.functions.regex;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Reads a POSIX extended regular expression, with Perl's backslash classes. */
final class PatternParser {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_COUNT = 1000;
    private static final Pattern COUNTS = Pattern.compile("\\{(\\d+)(,(\\d+)?)?}");
    private static final Pattern NAMED_CLASS = Pattern.compile("\\[:([a-z]+):]");
    private static final Pattern ESCAPED_CLASS =
            Pattern.compile("[dDsSwWtnrfva]|[pP](\\{[^}]*}|\\w)|x(\\{\\p{XDigit}+}|\\p{XDigit}{2})|0[0-7]{1,2}");

    private final String source;
    private final int flags;
    private final Map<String, CharacterClass> classes = new HashMap<>();
    private int at;
    private int groups;

    /** The flags are those of {@link Pattern}. */
    PatternParser(String source, int flags) {
        this.source = source;
        this.flags = flags;
    }

    Piece parse() {
        Piece whole = alternatives(0);
        if (at < source.length()) {
            throw invalid("unexpected )");
        }
        return whole;
    }

    int groupCount() {
        return groups;
    }

    private Piece alternatives(int depth) {
        if (depth > MAX_DEPTH) {
            throw invalid("groups nest more than " + MAX_DEPTH + " deep");
        }
        List<Piece> choices = new ArrayList<>();
        do {
            List<Piece> pieces = new ArrayList<>();
            while (at < source.length() && source.charAt(at) != '|' && source.charAt(at) != ')') {
                if (skip("\\Q")) {
                    while (at < source.length() && !skip("\\E")) {
                        pieces.add(nextCharacter());
                    }
                } else {
                    pieces.add(atom(depth));
                }
                if (!pieces.isEmpty()) {
                    pieces.add(repeated(pieces.removeLast()));
                }
            }
            choices.add(new Piece.Sequence(joinTexts(pieces)));
        } while (skip("|"));
        return choices.size() == 1 ? choices.getFirst() : new Piece.Alternatives(choices);
    }

    private static List<Piece> joinTexts(List<Piece> pieces) {
        List<Piece> joined = new ArrayList<>();
        for (int index = 0; index < pieces.size(); ) {
            StringBuilder run = new StringBuilder();
            for (; index < pieces.size() && pieces.get(index) instanceof Piece.Text(String text); index++) {
                run.append(text);
            }
            joined.add(run.isEmpty() ? pieces.get(index++) : new Piece.Text(run.toString()));
        }
        return joined;
    }

    private Piece repeated(Piece body) {
        MatchResult counts = take(COUNTS);
        if (counts != null) {
            int least = count(counts.group(1));
            int most = counts.group(2) == null
                    ? least
                    : counts.group(3) == null ? Piece.Repeat.NO_LIMIT : count(counts.group(3));
            if (most < least) {
                throw invalid("the counts in " + counts.group() + " are in the wrong order");
            }
            return new Piece.Repeat(body, least, most, skip("?"));
        } else if (skip("?")) {
            return new Piece.Repeat(body, 0, 1, skip("?"));
        } else if (skip("*") || skip("+")) {
            return new Piece.Repeat(body, source.charAt(at - 1) == '+' ? 1 : 0, Piece.Repeat.NO_LIMIT, skip("?"));
        }
        return body;
    }

    private int count(String digits) {
        if (digits.length() > 9 || Integer.parseInt(digits) > MAX_COUNT) {
            throw invalid("a count in braces can be at most " + MAX_COUNT);
        }
        return Integer.parseInt(digits);
    }

    private Piece atom(int depth) {
        boolean multiline = (flags & Pattern.MULTILINE) != 0;
        if (skip("*") || skip("+") || skip("?") || take(COUNTS) != null) {
            throw invalid("no argument for repetition operator: " + source.charAt(at - 1));
        } else if (skip("(")) {
            int number = skip("?:") ? 0 : ++groups;
            Piece body = alternatives(depth + 1);
            if (!skip(")")) {
                throw invalid("missing )");
            }
            return number == 0 ? body : new Piece.Group(number, body);
        } else if (skip("^")) {
            return new Piece.At(multiline ? Anchor.LINE_START : Anchor.TEXT_START);
        } else if (skip("$")) {
            return new Piece.At(multiline ? Anchor.LINE_END : Anchor.TEXT_END);
        }
        return skip(".") ? oneOf(".") : skip("[") ? oneOf(bracket()) : skip("\\") ? escape() : nextCharacter();
    }

    private Piece escape() {
        if (skip("b") || skip("B")) {
            return new Piece.At(source.charAt(at - 1) == 'b' ? Anchor.WORD_EDGE : Anchor.NO_WORD_EDGE);
        } else if (skip("A")) {
            return new Piece.At(Anchor.TEXT_START);
        } else if (skip("z") || skip("Z")) {
            return new Piece.At(Anchor.TEXT_END);
        }
        String escapedClass = escapedClass();
        return escapedClass == null ? nextCharacter() : oneOf(escapedClass);
    }

    /** What follows a backslash, in Java's syntax. Null, with nothing read, for a character that stands for itself. */
    private @Nullable String escapedClass() {
        MatchResult found = take(ESCAPED_CLASS);
        if (found != null) {
            return found.group().equals("v") ? "\\x0B" : "\\" + found.group();
        } else if (at == source.length()) {
            throw invalid("trailing \\");
        }
        char escaped = source.charAt(at);
        if (escaped >= '1' && escaped <= '9') {
            throw invalid("a pattern cannot refer back to a group");
        } else if (escaped < 0x80 && Character.isLetterOrDigit(escaped)) {
            throw invalid("invalid escape sequence: \\" + escaped);
        }
        return null;
    }

    private Piece nextCharacter() {
        int codePoint = nextCodePoint();
        return (flags & Pattern.CASE_INSENSITIVE) != 0 && Character.isAlphabetic(codePoint)
                ? oneOf(quoted(codePoint))
                : new Piece.Text(Character.toString(codePoint));
    }

    private int nextCodePoint() {
        int codePoint = source.codePointAt(at);
        at += Character.charCount(codePoint);
        return codePoint;
    }

    private static String quoted(int codePoint) {
        return "\\x{" + Integer.toHexString(codePoint) + "}";
    }

    private String bracket() {
        StringBuilder out = new StringBuilder(skip("^") ? "[^" : "[").append(skip("]") ? "\\]" : "");
        while (!skip("]")) {
            MatchResult named = take(NAMED_CLASS);
            if (named != null) {
                out.append(namedClass(named.group(1)));
            } else if (at == source.length()) {
                throw invalid("missing ]");
            } else if (skip("-")) {
                out.append('-');
            } else {
                String escapedClass = skip("\\") ? escapedClass() : null;
                out.append(escapedClass != null ? escapedClass : quoted(nextCodePoint()));
            }
        }
        return out.append(']').toString();
    }

    private static String namedClass(String name) {
        return switch (name) {
            case "word" -> "\\w";
            case "xdigit" -> "\\p{XDigit}";
            case "ascii" -> "\\p{ASCII}";
            default -> "\\p{" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
        };
    }

    private Piece oneOf(String javaSource) {
        return new Piece.OneOf(classes.computeIfAbsent(javaSource, _ -> CharacterClass.parse(javaSource, flags)));
    }

    private boolean skip(String expected) {
        boolean found = source.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    private @Nullable MatchResult take(Pattern pattern) {
        Matcher matcher = pattern.matcher(source).region(at, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private PatternSyntaxException invalid(String problem) {
        return new PatternSyntaxException(problem, source, at);
    }
}
