package dev.firn.functions.string;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.SqlFunction;

/** Finds one value inside another. */
public final class Searching {
    private Searching() {}

    @NeverFails
    @SqlFunction(
            value = "POSITION|CHARINDEX(part VARCHAR, whole VARCHAR, start INTEGER = 1) -> NUMBER(9,0)",
            doc = "Where a part first occurs, counted from 1, or 0.")
    public static int position(Bytes part, Bytes text, long start) {
        return find(Unit.CHARACTER, part, text, start);
    }

    @NeverFails
    @SqlFunction("POSITION|CHARINDEX(part BINARY, whole BINARY, start INTEGER = 1) -> NUMBER(9,0)")
    public static int positionBinary(Bytes part, Bytes value, long start) {
        return find(Unit.BYTE, part, value, start);
    }

    private static int find(Unit unit, Bytes part, Bytes value, long start) {
        int found = ByteSearch.indexOf(value, part, unit.advance(value, 0, Math.max(1, start) - 1));
        int position = found < 0 ? 0 : unit.length(value.slice(0, found)) + 1;
        return position < start ? 0 : position;
    }

    @NeverFails
    @SqlFunction(value = "CONTAINS(whole VARCHAR, part VARCHAR) -> BOOLEAN", doc = "Whether the part occurs.")
    @SqlFunction("CONTAINS(whole BINARY, part BINARY) -> BOOLEAN")
    public static boolean contains(Bytes value, Bytes part) {
        return ByteSearch.indexOf(value, part, 0) >= 0;
    }

    @NeverFails
    @SqlFunction(value = "STARTSWITH(whole VARCHAR, part VARCHAR) -> BOOLEAN", doc = "Whether it starts with the part.")
    @SqlFunction("STARTSWITH(whole BINARY, part BINARY) -> BOOLEAN")
    public static boolean startsWith(Bytes value, Bytes part) {
        return ByteSearch.standsAt(value, 0, part);
    }

    public static Bounds startsWithRange(Bounds value, Bounds part) {
        if (!(part.onlyValue() instanceof Bytes prefix)) {
            return Bounds.between(0, 1);
        }
        boolean lowStarts = value.min() instanceof Bytes min && startsWith(min, prefix);
        boolean highStarts = value.max() instanceof Bytes max && startsWith(max, prefix);
        boolean allBelow = value.max() instanceof Bytes max && Bytes.compare(max, prefix) < 0;
        boolean allAbove = !lowStarts && value.min() instanceof Bytes min && Bytes.compare(min, prefix) > 0;
        return Bounds.between(lowStarts && highStarts ? 1 : 0, allBelow || allAbove ? 0 : 1);
    }

    @NeverFails
    @SqlFunction(value = "ENDSWITH(whole VARCHAR, part VARCHAR) -> BOOLEAN", doc = "Whether it ends with the part.")
    @SqlFunction("ENDSWITH(whole BINARY, part BINARY) -> BOOLEAN")
    public static boolean endsWith(Bytes value, Bytes part) {
        return ByteSearch.standsAt(value, value.length() - part.length(), part);
    }
}
