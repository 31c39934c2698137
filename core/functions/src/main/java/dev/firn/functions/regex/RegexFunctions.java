package dev.firn.functions.regex;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.routine.Slow;
import dev.firn.functions.routine.VariantScratch;
import dev.firn.functions.signature.SqlFunction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The REGEXP functions. Positions count characters from 1. */
public final class RegexFunctions {
    private RegexFunctions() {}

    @Slow
    @SqlFunction(
            value = "REGEXP_LIKE|RLIKE|REGEXP(VARCHAR, pattern VARCHAR, parameters VARCHAR = 'c') -> BOOLEAN",
            doc = "Whether the whole text matches.")
    public static boolean matches(Bytes text, Regex regex, RegexOptions options) {
        return regex.over(text, options, 1).matchesWhole();
    }

    @Slow
    @SqlFunction(
            value =
                    "REGEXP_COUNT(VARCHAR, pattern VARCHAR, position INTEGER = 1, parameters VARCHAR = 'c') -> NUMBER(18,0)",
            doc = "The number of matches.")
    public static int count(Bytes text, Regex regex, long position, RegexOptions options) {
        regex.over(text, options, position);
        int count = 0;
        while (regex.find()) {
            count++;
        }
        return count;
    }

    @Slow
    @SqlFunction(
            value =
                    "REGEXP_INSTR(VARCHAR, pattern VARCHAR, position INTEGER = 1, occurrence INTEGER = 1, after INTEGER = 0,"
                            + " parameters VARCHAR = 'c', group INTEGER = -1) -> NUMBER(18,0)",
            doc = "Where a match starts, or with `after` = 1 the position after it; 0 if there is none.")
    public static int position(
            Bytes text, Regex regex, long position, long occurrence, long after, RegexOptions options, long group) {
        if (after != 0 && after != 1) {
            throw Regex.invalid("option", after);
        }
        int chosen = regex.over(text, options, position).chosenGroup(group);
        if (!regex.find(occurrence) || regex.start(chosen) < 0) {
            return 0;
        }
        return Utf8.length(text.slice(0, after == 0 ? regex.start(chosen) : regex.end(chosen))) + 1;
    }

    @Slow
    @SqlFunction(
            value = "REGEXP_SUBSTR(VARCHAR, pattern VARCHAR, position INTEGER = 1, occurrence INTEGER = 1,"
                    + " parameters VARCHAR = 'c', group INTEGER = -1) -> $1",
            doc = "The text of a match or of one of its groups, or NULL.")
    public static @Nullable Bytes extract(
            Bytes text, Regex regex, long position, long occurrence, RegexOptions options, long group) {
        int chosen = regex.over(text, options, position).chosenGroup(group);
        return regex.find(occurrence) ? regex.group(chosen) : null;
    }

    @Slow
    @SqlFunction(
            value = "REGEXP_SUBSTR_ALL|REGEXP_EXTRACT_ALL(VARCHAR, pattern VARCHAR, position INTEGER = 1,"
                    + " occurrence INTEGER = 1, parameters VARCHAR = 'c', group INTEGER = -1) -> ARRAY",
            doc = "The text of every match.")
    public static Bytes extractAll(
            Bytes text,
            Regex regex,
            long position,
            long occurrence,
            RegexOptions options,
            long group,
            VariantScratch out) {
        int chosen = regex.over(text, options, position).chosenGroup(group);
        out.clear().beginArray();
        for (boolean found = regex.find(occurrence); found; found = regex.find()) {
            out.addText(Objects.requireNonNullElse(regex.group(chosen), Bytes.EMPTY));
        }
        return out.endArray().view();
    }

    @Slow
    @SqlFunction(
            value = "REGEXP_REPLACE(VARCHAR, pattern VARCHAR, replacement VARCHAR = '', position INTEGER = 1,"
                    + " occurrence INTEGER = 0, parameters VARCHAR = 'c') -> VARCHAR",
            doc = "Replaces every match, or one. `\\1` in the replacement stands for the first group.")
    public static Bytes replace(
            Bytes text,
            Regex regex,
            Bytes replacement,
            long position,
            long occurrence,
            RegexOptions options,
            Scratch out) {
        regex.over(text, options, position);
        out.clear();
        int copied = 0;
        for (boolean found = regex.find(occurrence == 0 ? 1 : occurrence);
                found;
                found = occurrence == 0 && regex.find()) {
            out.put(text.slice(copied, regex.start(0)));
            putReplacement(replacement, regex, out);
            copied = regex.end(0);
        }
        return out.put(text.slice(copied, text.length())).view();
    }

    private static void putReplacement(Bytes replacement, Regex regex, Scratch out) {
        int at = 0;
        while (at < replacement.length()) {
            byte next = replacement.at(at++);
            int escaped = next == '\\' && at < replacement.length() ? replacement.at(at) : 0;
            if (escaped >= '0' && escaped <= '9') {
                out.put(Objects.requireNonNullElse(regex.group(regex.chosenGroup(escaped - '0')), Bytes.EMPTY));
                at++;
            } else {
                out.put(next);
                at += escaped == '\\' ? 1 : 0;
            }
        }
    }
}
