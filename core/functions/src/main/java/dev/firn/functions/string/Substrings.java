package dev.firn.functions.string;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Utf8;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.SqlFunction;
import org.jspecify.annotations.Nullable;

/** Functions that give a part of their argument, as a view of it. */
public final class Substrings {
    private Substrings() {}

    @NeverFails
    @SqlFunction(
            value = "SUBSTR|SUBSTRING(VARCHAR, start INTEGER, length INTEGER = 134217728) -> $1",
            doc = "The part from a position, counted from 1, or from the end if negative.")
    public static Bytes substring(Bytes text, long start, long length) {
        return part(Unit.CHARACTER, text, start, length);
    }

    public static Bounds substringRange(Bounds text, Bounds start, Bounds length) {
        return Int128.ONE.equals(start.onlyValue()) ? leftRange(text, length) : Bounds.UNKNOWN;
    }

    @NeverFails
    @SqlFunction("SUBSTR|SUBSTRING(BINARY, start INTEGER, length INTEGER = 134217728) -> $1")
    public static Bytes subBinary(Bytes value, long start, long length) {
        return part(Unit.BYTE, value, start, length);
    }

    @NeverFails
    @SqlFunction(value = "LEFT(VARCHAR, length INTEGER) -> $1", doc = "The first characters.")
    public static Bytes left(Bytes text, long length) {
        return part(Unit.CHARACTER, text, 1, length);
    }

    /** Bounds may be cut short or raised, so they are not always valid text: only an ASCII start is relied on. */
    public static Bounds leftRange(Bounds text, Bounds length) {
        if (length.onlyValue() instanceof Int128 count && count.fitsLong()) {
            return Bounds.between(asciiStart(text.min(), count.low()), asciiStart(text.max(), count.low()));
        }
        return Bounds.UNKNOWN;
    }

    private static @Nullable Bytes asciiStart(@Nullable Value bound, long length) {
        if (!(bound instanceof Bytes bytes)) {
            return null;
        }
        Bytes start = part(Unit.BYTE, bytes, 1, length);
        return Utf8.isAscii(start) ? start : null;
    }

    @NeverFails
    @SqlFunction("LEFT(BINARY, length INTEGER) -> $1")
    public static Bytes leftBinary(Bytes value, long length) {
        return part(Unit.BYTE, value, 1, length);
    }

    @NeverFails
    @SqlFunction(value = "RIGHT(VARCHAR, length INTEGER) -> $1", doc = "The last characters.")
    public static Bytes right(Bytes text, long length) {
        int start = text.length();
        for (long left = length; left > 0 && start > 0; left--) {
            start = Utf8.previous(text, start);
        }
        return text.slice(start, text.length());
    }

    @NeverFails
    @SqlFunction("RIGHT(BINARY, length INTEGER) -> $1")
    public static Bytes rightBinary(Bytes value, long length) {
        return value.slice(value.length() - Math.clamp(length, 0, value.length()), value.length());
    }

    static Bytes part(Unit unit, Bytes value, long start, long length) {
        long skipped = start < 0 ? unit.length(value) + start : Math.max(0, start - 1);
        int from = skipped < 0 ? value.length() : unit.advance(value, 0, skipped);
        return value.slice(from, length >= value.length() ? value.length() : unit.advance(value, from, length));
    }

    @NeverFails
    @SqlFunction(value = "LTRIM(VARCHAR, characters VARCHAR = ' ') -> $1", doc = "Removes leading characters.")
    public static Bytes trimStart(Bytes text, CharacterSet characters) {
        return text.slice(characters.skip(text, 0, true), text.length());
    }

    @NeverFails
    @SqlFunction(value = "RTRIM(VARCHAR, characters VARCHAR = ' ') -> $1", doc = "Removes trailing characters.")
    public static Bytes trimEnd(Bytes text, CharacterSet characters) {
        int end = text.length();
        while (end > 0 && characters.hasCharacterAt(text, Utf8.previous(text, end))) {
            end = Utf8.previous(text, end);
        }
        return text.slice(0, end);
    }

    @NeverFails
    @SqlFunction(value = "TRIM(VARCHAR, characters VARCHAR = ' ') -> $1", doc = "Removes characters at both ends.")
    public static Bytes trim(Bytes text, CharacterSet characters) {
        return trimEnd(trimStart(text, characters), characters);
    }
}
