package dev.firn.functions.pattern;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import dev.firn.functions.string.CaseConversion;
import dev.firn.functions.string.Searching;

/** LIKE and ILIKE. */
public final class Like {
    private Like() {}

    @SqlFunction(
            value = "LIKE(VARCHAR, pattern VARCHAR, escape VARCHAR = '')",
            doc = "Whether the text fits a pattern, where `%` stands for any characters and `_` for one.")
    @SqlFunction(value = "ILIKE(VARCHAR, pattern VARCHAR, escape VARCHAR = '')", doc = "LIKE, ignoring case.")
    public static Expr resolve(Invocation call) {
        Expr text = call.argument(0);
        Expr pattern = Calls.call(Like.class, "withBackslashes", DataType.VARCHAR, call.argument(1), call.argument(2));
        if (call.name().equals("ILIKE")) {
            text = Calls.call(CaseConversion.class, "fold", DataType.VARCHAR, text);
            pattern = Calls.call(CaseConversion.class, "fold", DataType.VARCHAR, pattern);
        }
        return Calls.call(Like.class, "like", DataType.BOOLEAN, text, pattern);
    }

    /** The same pattern with a backslash as its escape character. */
    public static Bytes withBackslashes(Bytes pattern, Bytes escape, Scratch out) {
        if (Utf8.length(escape) > 1) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "The ESCAPE of LIKE must be one character, not '" + escape.excerpt() + "'");
        }
        out.clear();
        int at = 0;
        while (at < pattern.length()) {
            boolean escaped = escape.length() > 0 && ByteSearch.standsAt(pattern, at, escape);
            at += escaped ? escape.length() : 0;
            if (at == pattern.length()) {
                throw ErrorCode.BAD_ARGUMENT.error(
                        "The LIKE pattern '" + pattern.excerpt() + "' ends with its escape character");
            }
            if (escaped || pattern.at(at) == '\\') {
                out.put('\\');
            }
            out.put(pattern.at(at++));
        }
        return out.view();
    }

    @NeverFails
    public static boolean like(Bytes text, LikePattern pattern) {
        return pattern.matches(text);
    }

    public static Bounds likeRange(Bounds text, Bounds pattern) {
        if (!(pattern.onlyValue() instanceof Bytes source)) {
            return Bounds.between(0, 1);
        }
        LikePattern parsed = LikePattern.of(source);
        Bounds startsAlike = Searching.startsWithRange(text, Bounds.of(parsed.prefix()));
        return parsed.isPrefixOnly() ? startsAlike : Bounds.between(Int128.ZERO, startsAlike.max());
    }
}
