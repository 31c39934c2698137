package dev.firn.functions.semistructured;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.routine.VariantScratch;
import dev.firn.functions.signature.SqlFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes arrays, and adds or removes elements by position. Positions count from 0, or from the end if negative. */
public final class ArrayBuilding {
    private static final int MAX_ELEMENTS = 16 << 20;

    private ArrayBuilding() {}

    @SqlFunction(value = "ARRAY_CONSTRUCT(ELEMENT?...) -> ARRAY", doc = "An array of the arguments.")
    public static Bytes construct(VariantScratch out, @Nullable Bytes... elements) {
        out.clear().beginArray();
        for (Bytes element : elements) {
            out.add(element);
        }
        return out.endArray().view();
    }

    @SqlFunction(
            value = "ARRAY_CONSTRUCT_COMPACT(ELEMENT?...) -> ARRAY",
            doc = "An array of the arguments that are not NULL.")
    public static Bytes constructCompact(VariantScratch out, @Nullable Bytes... elements) {
        out.clear().beginArray();
        for (Bytes element : elements) {
            if (element != null) {
                out.add(element);
            }
        }
        return out.endArray().view();
    }

    @SqlFunction(
            value = "ARRAY_GENERATE_RANGE(start INTEGER, stop INTEGER, step INTEGER = 1) -> ARRAY",
            doc = "The integers from `start` up to, but not including, `stop`.")
    public static Bytes range(long start, long stop, long step, VariantScratch out) {
        if (step == 0) {
            throw ErrorCode.BAD_ARGUMENT.error("The step of ARRAY_GENERATE_RANGE cannot be 0");
        }
        boolean empty = step > 0 ? stop <= start : stop >= start;
        long steps = Long.divideUnsigned((step > 0 ? stop - start : start - stop) - 1, Math.abs(step));
        int count = empty ? 0 : checkedCount(steps < 0 ? Long.MAX_VALUE : steps) + 1;
        out.clear().beginArray();
        for (int index = 0; index < count; index++) {
            out.addNumber(start + index * step, 0);
        }
        return out.endArray().view();
    }

    @SqlFunction(
            value = "ARRAY_REPEAT(ELEMENT, count INTEGER) -> ARRAY",
            doc = "An array that holds one value that many times.")
    public static Bytes repeat(@Nullable Bytes element, long count, VariantScratch out) {
        addRepeated(element, count, out.clear().beginArray());
        return out.endArray().view();
    }

    @SqlFunction(value = "ARRAY_APPEND(ARRAY, ELEMENT) -> ARRAY", doc = "Adds an element at the end.")
    public static Bytes append(Bytes array, @Nullable Bytes element, VariantScratch out) {
        return insert(array, Variant.size(array), element, out);
    }

    @SqlFunction(value = "ARRAY_PREPEND(ARRAY, ELEMENT) -> ARRAY", doc = "Adds an element at the start.")
    public static Bytes prepend(Bytes array, @Nullable Bytes element, VariantScratch out) {
        return insert(array, 0, element, out);
    }

    @SqlFunction(
            value = "ARRAY_INSERT(ARRAY, position INTEGER, ELEMENT) -> ARRAY",
            doc = "Adds an element at a position, filling any gap with undefined elements.")
    public static Bytes insert(Bytes array, long position, @Nullable Bytes element, VariantScratch out) {
        int size = Variant.size(array);
        long index = fromStart(array, Math.max(position, Integer.MIN_VALUE));
        addRange(array, 0, index, out.clear().beginArray());
        addRepeated(null, index - size, out);
        addRepeated(null, -index, out.add(element));
        addRange(array, index, size, out);
        return out.endArray().view();
    }

    @SqlFunction(
            value = "ARRAY_REMOVE_AT(ARRAY, position INTEGER) -> ARRAY",
            doc = "Removes the element at a position.")
    public static Bytes removeAt(Bytes array, long position, VariantScratch out) {
        long index = Math.min(fromStart(array, position), Variant.size(array));
        addRange(array, 0, index, out.clear().beginArray());
        addRange(array, index + 1, Variant.size(array), out);
        return out.endArray().view();
    }

    @SqlFunction(
            value = "ARRAY_SLICE(ARRAY, start INTEGER, stop INTEGER) -> ARRAY",
            doc = "The elements from `start` up to, but not including, `stop`.")
    public static Bytes slice(Bytes array, long start, long stop, VariantScratch out) {
        addRange(
                array,
                fromStart(array, start),
                fromStart(array, stop),
                out.clear().beginArray());
        return out.endArray().view();
    }

    @SqlFunction(value = "ARRAY_CAT(ARRAY, ARRAY) -> ARRAY", doc = "The elements of one array, then of the other.")
    public static Bytes concatenate(Bytes first, Bytes second, VariantScratch out) {
        addRange(first, 0, Long.MAX_VALUE, out.clear().beginArray());
        addRange(second, 0, Long.MAX_VALUE, out);
        return out.endArray().view();
    }

    @SqlFunction(value = "ARRAY_FLATTEN(ARRAY) -> ARRAY", doc = "Joins an array of arrays into one.")
    public static @Nullable Bytes flatten(Bytes arrays, VariantScratch out) {
        out.clear().beginArray();
        for (int index = 0; index < Variant.size(arrays); index++) {
            Bytes inner = Variant.element(arrays, index);
            if (isNullOfEitherKind(inner)) {
                return null;
            } else if (!Variant.isArray(inner)) {
                throw ErrorCode.BAD_ARGUMENT.error(
                        "Not an array: 'Input argument to ARRAY_FLATTEN is not an array of arrays'");
            }
            addRange(inner, 0, Long.MAX_VALUE, out);
        }
        return out.endArray().view();
    }

    @SqlFunction(value = "ARRAY_COMPACT(ARRAY) -> ARRAY", doc = "Removes undefined and null elements.")
    public static Bytes compact(Bytes array, VariantScratch out) {
        return keep(array, element -> !isNullOfEitherKind(element), out);
    }

    @SqlFunction(value = "ARRAY_REVERSE(ARRAY) -> ARRAY", doc = "The elements in reverse order.")
    public static Bytes reverse(Bytes array, VariantScratch out) {
        out.clear().beginArray();
        for (int index = Variant.size(array) - 1; index >= 0; index--) {
            out.add(Variant.element(array, index));
        }
        return out.endArray().view();
    }

    @SqlFunction(
            value = "ARRAYS_ZIP(ARRAY...) -> ARRAY",
            doc = "For each position, an object of the arrays' elements under the keys `$1`, `$2` and so on.")
    public static Bytes zip(VariantScratch out, Bytes... arrays) {
        int longest = 0;
        for (Bytes array : arrays) {
            longest = Math.max(longest, Variant.size(array));
        }
        out.clear().beginArray();
        // As in Snowflake, empty arrays give one empty object.
        for (int index = 0; index < Math.max(1, longest); index++) {
            out.beginObject();
            for (int source = 0; source < arrays.length && longest > 0; source++) {
                Bytes element = Extraction.element(arrays[source], index);
                out.addText("$" + (source + 1)).add(element == null ? Variant.JSON_NULL : element);
            }
            out.endObject();
        }
        return out.endArray().view();
    }

    static Bytes keep(Bytes array, Predicate<Bytes> test, VariantBuilder out) {
        out.clear().beginArray();
        for (int index = 0; index < Variant.size(array); index++) {
            Bytes element = Variant.element(array, index);
            if (test.test(element)) {
                out.add(element);
            }
        }
        return out.endArray().view();
    }

    private static boolean isNullOfEitherKind(Bytes element) {
        return Variant.isUndefined(element) || Variant.isJsonNull(element);
    }

    private static long fromStart(Bytes array, long position) {
        return position < 0 ? Variant.size(array) + position : position;
    }

    private static void addRange(Bytes array, long from, long to, VariantBuilder out) {
        int size = Variant.size(array);
        for (int index = Math.clamp(from, 0, size); index < Math.min(to, size); index++) {
            out.add(Variant.element(array, index));
        }
    }

    private static void addRepeated(@Nullable Bytes element, long count, VariantBuilder out) {
        for (int left = checkedCount(count); left > 0; left--) {
            out.add(element);
        }
    }

    private static int checkedCount(long count) {
        if (count > MAX_ELEMENTS) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "A generated array exceeds the limit of " + MAX_ELEMENTS + " elements.");
        }
        return (int) Math.max(0, count);
    }
}
