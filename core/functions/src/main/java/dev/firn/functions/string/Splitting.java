package dev.firn.functions.string;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Routine;
import dev.firn.functions.routine.VariantScratch;
import dev.firn.functions.signature.SqlFunction;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts text at separators. */
public final class Splitting {
    private static final Set<String> TO_ARRAYS =
            Set.of(Routine.id(Splitting.class, "split"), Routine.id(Splitting.class, "tokens"));

    private Splitting() {}

    /** Whether the value is one of the arrays made here, whose elements are all text. */
    public static boolean givesTexts(Expr value) {
        return value instanceof Expr.Call call && TO_ARRAYS.contains(call.routine());
    }

    @SqlFunction(value = "SPLIT(VARCHAR, separator VARCHAR) -> ARRAY", doc = "The parts between separators.")
    public static Bytes split(Bytes text, Bytes separator, VariantScratch out) {
        out.clear().beginArray();
        if (separator.length() == 1 && ByteSearch.indexOf(text.array(), text.offset(), text.end(), (byte) 0) < 0) {
            return out.addSplit(text, separator.at(0)).endArray().view();
        }
        int start = 0;
        for (int found = next(text, separator, 0); found >= 0; found = next(text, separator, start)) {
            out.addText(text.slice(start, found));
            start = found + separator.length();
        }
        return out.addText(text.slice(start, text.length())).endArray().view();
    }

    @NeverFails
    @SqlFunction(
            value = "SPLIT_PART(VARCHAR, separator VARCHAR, part INTEGER) -> $1",
            doc = "One of the parts between separators, counted from 1, or from the end if negative.")
    public static Bytes splitPart(Bytes text, Bytes separator, long part) {
        long skipped = part < 0 ? countParts(text, separator) + part : Math.max(0, part - 1);
        int start = 0;
        int end = next(text, separator, 0);
        for (; skipped > 0 && end >= 0; skipped--) {
            start = end + separator.length();
            end = next(text, separator, start);
        }
        return skipped != 0 ? Bytes.EMPTY : text.slice(start, end < 0 ? text.length() : end);
    }

    private static int countParts(Bytes text, Bytes separator) {
        int parts = 1;
        for (int at = next(text, separator, 0); at >= 0; at = next(text, separator, at + separator.length())) {
            parts++;
        }
        return parts;
    }

    private static int next(Bytes text, Bytes separator, int from) {
        return separator.length() == 0 ? -1 : ByteSearch.indexOf(text, separator, from);
    }

    @NeverFails
    @SqlFunction(
            value = "STRTOK(VARCHAR, separators VARCHAR = ' ', token INTEGER = 1) -> $1",
            doc = "One of the tokens between any of the separating characters, or NULL.")
    public static @Nullable Bytes token(Bytes text, CharacterSet separators, long number) {
        int start = separators.skip(text, 0, true);
        for (long current = 1; start < text.length(); current++) {
            int end = separators.skip(text, start, false);
            if (current == number) {
                return text.slice(start, end);
            }
            start = separators.skip(text, end, true);
        }
        return null;
    }

    @SqlFunction(
            value = "STRTOK_TO_ARRAY(VARCHAR, separators VARCHAR = ' ') -> ARRAY",
            doc = "The tokens between any of the separating characters.")
    public static Bytes tokens(Bytes text, CharacterSet separators, VariantScratch out) {
        out.clear().beginArray();
        int start = separators.skip(text, 0, true);
        while (start < text.length()) {
            int end = separators.skip(text, start, false);
            out.addText(text.slice(start, end));
            start = separators.skip(text, end, true);
        }
        return out.endArray().view();
    }
}
