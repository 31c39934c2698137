package dev.firn.functions.regex;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A pattern, compiled for the options last used with it, and its walk through the matches in a row's text. */
public final class Regex {
    private static final int MAX_PATTERN_BYTES = 1 << 20;
    private static final int NOT_COMPILED = -1;
    private static final Compiled UNUSED = Compiled.of(new Program(new Piece.Sequence(List.of()), 0));

    private final Bytes pattern;
    private Compiled compiled = UNUSED;
    private int flags = NOT_COMPILED;
    private boolean extractsGroup;
    private Bytes text = Bytes.EMPTY;
    private int next;

    private record Compiled(RequiredTexts required, Automaton automaton, Backtracker matcher) {
        static Compiled of(Program program) {
            return new Compiled(
                    new RequiredTexts(program.outline.required), new Automaton(program), new Backtracker(program));
        }
    }

    private Regex(Bytes pattern) {
        this.pattern = pattern;
    }

    public static Regex of(Bytes pattern) {
        return new Regex(pattern.copy());
    }

    /** Starts on a text, at a character counted from 1. */
    Regex over(Bytes newText, RegexOptions options, long position) {
        if (position < 1) {
            throw invalid("position", position);
        }
        if (options.flags() != flags) {
            compiled = Compiled.of(program(pattern, options.flags()));
            flags = options.flags();
        }
        extractsGroup = options.extractsGroup();
        text = newText;
        next = position > 1 && position - 1 > Utf8.length(text)
                ? text.length() + 1
                : Utf8.advance(text, 0, position - 1);
        return this;
    }

    private static Program program(Bytes pattern, int flags) {
        if (pattern.length() > MAX_PATTERN_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("A regular expression exceeds the limit of 1 MB.");
        }
        try {
            PatternParser parser = new PatternParser(pattern.toString(), flags);
            return new Program(parser.parse(), parser.groupCount());
        } catch (PatternSyntaxException e) {
            throw ErrorCode.BAD_REGULAR_EXPRESSION.error(
                    "Invalid regular expression: '" + pattern.excerpt() + "', " + e.getDescription(), e);
        }
    }

    boolean matchesWhole() {
        if (compiled.required().ruleOut(text, 0)) {
            return false;
        }
        Automaton.Verdict verdict = compiled.automaton().judge(text);
        return verdict == Automaton.Verdict.UNDECIDED
                ? compiled.matcher().search(text, 0, true)
                : verdict == Automaton.Verdict.MATCHES;
    }

    /** Moves to the next match. An empty pattern has none. */
    boolean find() {
        if (pattern.length() == 0
                || next > text.length()
                || compiled.required().ruleOut(text, next)
                || !compiled.matcher().search(text, next, false)) {
            return false;
        }
        next = end(0);
        if (start(0) == next) {
            next += next == text.length() ? 1 : Utf8.width(text.at(next));
        }
        return true;
    }
    /** Moves to the match of that number, counted from 1. */
    boolean find(long occurrence) {
        if (occurrence < 1) {
            throw invalid("occurrence", occurrence);
        }
        for (long left = occurrence; left > 0; left--) {
            if (!find()) {
                return false;
            }
        }
        return true;
    }

    /** The group that a function extracts: the one asked for (if not negative), or the first under 'e', or else 0. */
    int chosenGroup(long asked) {
        if (asked > compiled.matcher().groupCount()) {
            throw invalid(
                    "group number",
                    asked + ". The pattern has " + compiled.matcher().groupCount());
        }
        return asked >= 0
                ? (int) asked
                : extractsGroup ? Math.min(1, compiled.matcher().groupCount()) : 0;
    }

    /** The byte position where a group of this match starts, or -1 if it took no part. */
    int start(int group) {
        return compiled.matcher().mark(2 * group);
    }

    int end(int group) {
        return compiled.matcher().mark(2 * group + 1);
    }

    @Nullable
    Bytes group(int group) {
        return start(group) < 0 ? null : text.slice(start(group), end(group));
    }

    static FirnException invalid(String what, Object value) {
        return ErrorCode.BAD_ARGUMENT.error("Invalid " + what + " for a regular expression: " + value);
    }
}
