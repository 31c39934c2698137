package dev.firn.functions.string;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.SqlFunction;

/** Functions that rearrange or replace parts of a value. */
public final class Replacing {
    private Replacing() {}

    @SqlFunction(
            value = "REPLACE(VARCHAR, part VARCHAR, replacement VARCHAR = '') -> VARCHAR",
            doc = "Replaces every occurrence of a part.")
    public static Bytes replace(Bytes text, Bytes part, Bytes replacement, Scratch out) {
        int found = part.length() == 0 ? -1 : ByteSearch.indexOf(text, part, 0);
        if (found < 0) {
            return text;
        }
        out.clear();
        int start = 0;
        for (; found >= 0; found = ByteSearch.indexOf(text, part, start)) {
            out.put(text.slice(start, found)).put(replacement);
            start = found + part.length();
        }
        return out.put(text.slice(start, text.length())).view();
    }

    @SqlFunction(
            value = "INSERT(VARCHAR, position INTEGER, length INTEGER, inserted VARCHAR) -> VARCHAR",
            doc = "Replaces the part at a position.")
    public static Bytes insert(Bytes text, long position, long length, Bytes inserted, Scratch out) {
        return splice(Unit.CHARACTER, text, position, length, inserted, out);
    }

    @SqlFunction("INSERT(BINARY, position INTEGER, length INTEGER, inserted BINARY) -> BINARY")
    public static Bytes insertBinary(Bytes value, long position, long length, Bytes inserted, Scratch out) {
        return splice(Unit.BYTE, value, position, length, inserted, out);
    }

    private static Bytes splice(Unit unit, Bytes value, long position, long length, Bytes inserted, Scratch out) {
        long start = Math.clamp(position, Integer.MIN_VALUE, Integer.MAX_VALUE);
        long resume = start + Math.clamp(length, Integer.MIN_VALUE, Integer.MAX_VALUE);
        return out.clear()
                .put(Substrings.part(unit, value, 1, start - 1))
                .put(inserted)
                .put(Substrings.part(unit, value, resume, Long.MAX_VALUE))
                .view();
    }

    /** The characters of a text, in order. */
    public static final class Alphabet {
        private final int[] codePoints;

        private Alphabet(int[] codePoints) {
            this.codePoints = codePoints;
        }

        public static Alphabet of(Bytes text) {
            return new Alphabet(Utf8.codePoints(text));
        }

        int indexOf(int codePoint) {
            for (int index = 0; index < codePoints.length; index++) {
                if (codePoints[index] == codePoint) {
                    return index;
                }
            }
            return -1;
        }
    }

    @SqlFunction(
            value = "TRANSLATE(VARCHAR, source VARCHAR, target VARCHAR) -> VARCHAR",
            doc = "Maps each source character to the target at its position, or drops it if there is none.")
    public static Bytes translate(Bytes text, Alphabet source, Alphabet target, Scratch out) {
        if (target.codePoints.length > source.codePoints.length) {
            throw ErrorCode.BAD_ARGUMENT.error("The target alphabet of TRANSLATE is longer than its source alphabet");
        }
        out.clear();
        for (int at = 0; at < text.length(); at += Utf8.width(text.at(at))) {
            int codePoint = Utf8.codePointAt(text, at);
            int index = source.indexOf(codePoint);
            if (index < target.codePoints.length) {
                out.putCodePoint(index < 0 ? codePoint : target.codePoints[index]);
            }
        }
        return out.view();
    }

    @NeverFails
    @SqlFunction(value = "REVERSE(VARCHAR) -> $1", doc = "The characters, or bytes, in reverse order.")
    public static Bytes reverse(Bytes text, Scratch out) {
        if (Utf8.isAscii(text)) {
            return reverseBinary(text, out);
        }
        out.clear();
        for (int end = text.length(); end > 0; end = Utf8.previous(text, end)) {
            out.put(text.slice(Utf8.previous(text, end), end));
        }
        return out.view();
    }

    @NeverFails
    @SqlFunction("REVERSE(BINARY) -> $1")
    public static Bytes reverseBinary(Bytes value, Scratch out) {
        Bytes copy = out.clear().put(value).view();
        for (int at = 0; at < copy.length(); at++) {
            copy.array()[at] = value.at(copy.length() - 1 - at);
        }
        return copy;
    }
}
