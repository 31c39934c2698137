package dev.firn.functions.pattern;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.routine.CallState;
import dev.firn.functions.routine.Interruption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One call site's compiled regular expression, and its walk through the matches in a row's text. */
public final class Regex implements CallState {
    private static final long DEEP_STACK_BYTES = 256L << 20;

    private final Subject subject = new Subject();
    private Matcher matcher = Pattern.compile("").matcher(subject).useTransparentBounds(true);
    private Bytes pattern = Bytes.EMPTY;
    private Bytes parameters = Bytes.EMPTY;
    private boolean extractsGroup;
    private Bytes text = Bytes.EMPTY;
    private int next;

    /** Starts on a text, at a character counted from 1. */
    Regex over(Bytes newText, Bytes newPattern, Bytes newParameters, long position) {
        if (position < 1) {
            throw invalid("position", position);
        }
        if (!Bytes.equal(newPattern, pattern) || !Bytes.equal(newParameters, parameters)) {
            compile(newPattern.copy(), newParameters.copy());
        }
        text = newText;
        subject.reset(newText);
        next = subject.advance(0, position - 1);
        return this;
    }

    private void compile(Bytes newPattern, Bytes newParameters) {
        String letters = newParameters.toString();
        int flags = Pattern.UNIX_LINES | Pattern.UNICODE_CASE;
        for (int index = 0; index < letters.length(); index++) {
            flags = switch (letters.charAt(index)) {
                case 'c' -> flags & ~Pattern.CASE_INSENSITIVE;
                case 'i' -> flags | Pattern.CASE_INSENSITIVE;
                case 'm' -> flags | Pattern.MULTILINE;
                case 's' -> flags | Pattern.DOTALL;
                case 'e' -> flags;
                default -> throw invalid("parameters", "'" + newParameters.excerpt() + "'. Use c, i, m, e and s");
            };
        }
        matcher = PosixSyntax.compile(newPattern, flags).matcher(subject).useTransparentBounds(true);
        extractsGroup = letters.contains("e");
        pattern = newPattern;
        parameters = newParameters;
    }

    boolean matchesWhole() {
        return search(true);
    }

    /** Moves to the next match. An empty pattern has none. */
    boolean find() {
        if (pattern.length() == 0 || next > subject.length() || !search(false)) {
            return false;
        }
        next = subject.advance(matcher.end(), matcher.end() == matcher.start() ? 1 : 0);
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

    private boolean search(boolean whole) {
        try {
            return searchOnThisThread(whole);
        } catch (StackOverflowError e) {
            return searchOnDeepStack(whole);
        }
    }

    private boolean searchOnThisThread(boolean whole) {
        return whole ? matcher.reset().matches() : matcher.find(next);
    }

    /** Java's matcher recurses for each turn of a group such as {@code (a|b)*}, so long texts need a larger stack. */
    private boolean searchOnDeepStack(boolean whole) {
        Runnable check = Interruption.ofThisThread();
        try {
            return CompletableFuture.supplyAsync(
                            () -> Interruption.during(check, () -> searchOnThisThread(whole)),
                            task -> Thread.ofPlatform()
                                    .daemon()
                                    .stackSize(DEEP_STACK_BYTES)
                                    .start(task))
                    .join();
        } catch (CompletionException e) {
            Interruption.check();
            throw ErrorCode.LIMIT_EXCEEDED.error("A group in the regular expression '" + pattern.excerpt()
                    + "' repeats too often for this text. Use a class such as [ab]* in place of (a|b)*.");
        }
    }

    /** The group that a function extracts: the one asked for (if not negative), or the first under 'e', or else 0. */
    int chosenGroup(long asked) {
        if (asked > matcher.groupCount()) {
            throw invalid("group number", asked + ". The pattern has " + matcher.groupCount());
        }
        return asked >= 0 ? (int) asked : extractsGroup ? Math.min(1, matcher.groupCount()) : 0;
    }

    /** The byte position where a group of this match starts, or -1 if it took no part. */
    int start(int group) {
        return matcher.start(group) < 0 ? -1 : subject.bytePosition(matcher.start(group));
    }

    int end(int group) {
        return subject.bytePosition(matcher.end(group));
    }

    @Nullable
    Bytes group(int group) {
        return start(group) < 0 ? null : text.slice(start(group), end(group));
    }

    static FirnException invalid(String what, Object value) {
        return ErrorCode.BAD_ARGUMENT.error("Invalid " + what + " for a regular expression: " + value);
    }
}
