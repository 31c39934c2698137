package dev.firn.columnar.variant;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Int128;
import org.jspecify.annotations.Nullable;

/**
 * Reads the binary form of a variant. A value has one spelling and sorts as its bytes do, so storage and operators
 * treat it, or its key from {@link VariantKeys}, as any other bytes. A part of a container is itself a variant, in place.
 *
 * <pre>
 * null, undefined  tag
 * boolean          tag, 0 or 1
 * number           tag, then as {@link VariantNumber} draws it
 * text, binary     tag, the bytes with each 00 written as 00 FF, 00
 * date, time       tag, 8 bytes with the sign bit flipped
 * timestamp        tag, 16 bytes with the sign bit flipped
 * array            tag, entries, 00, index
 * object           tag, entries (text key, value, ... in order of key), 00, index
 * index            the end of each entry, the number of entries, their width in bytes and NEEDS_KEY (1), the depth (1)
 * </pre>
 *
 * Numbers are big-endian. The index follows from the entries and comes after them, so it never decides a comparison.
 */
public final class Variant {
    /** How deeply arrays and objects may nest. */
    public static final int MAX_DEPTH = 250;

    public static final Bytes JSON_NULL = Bytes.of(new byte[] {VariantKind.NULL_VALUE.tag});
    public static final Bytes UNDEFINED = Bytes.of(new byte[] {VariantKind.UNDEFINED.tag});

    /** Marks a container that holds a float or a TIMESTAMP_TZ, at any depth. */
    static final int NEEDS_KEY = 0x10;

    private static final VariantKind[] KINDS_BY_TAG = new VariantKind[VariantKind.UNDEFINED.tag + 1];

    static {
        for (VariantKind kind : VariantKind.values()) {
            KINDS_BY_TAG[kind.tag] = kind;
        }
    }

    private Variant() {}

    public static VariantKind kind(Bytes variant) {
        byte tag = variant.at(0);
        return tag == VariantKind.INTEGER.tag ? VariantNumber.kind(variant) : KINDS_BY_TAG[tag];
    }

    public static boolean isArray(Bytes variant) {
        return variant.at(0) == VariantKind.ARRAY.tag;
    }

    public static boolean isObject(Bytes variant) {
        return variant.at(0) == VariantKind.OBJECT.tag;
    }

    public static boolean isJsonNull(Bytes variant) {
        return variant.at(0) == VariantKind.NULL_VALUE.tag;
    }

    public static boolean isUndefined(Bytes variant) {
        return variant.at(0) == VariantKind.UNDEFINED.tag;
    }

    /** An array's element as SQL sees it. */
    public static @Nullable Bytes defined(Bytes element) {
        return isUndefined(element) ? null : element;
    }

    public static boolean booleanValue(Bytes variant) {
        return variant.at(1) != 0;
    }

    /** The content of a text or binary value. */
    public static Bytes bytesValue(Bytes variant) {
        Bytes stored = variant.slice(1, variant.length() - 1);
        if (!hasZero(stored)) {
            return stored;
        }
        BytesBuilder plain = new BytesBuilder();
        for (int at = 0; at < stored.length(); at += stored.at(at) == 0 ? 2 : 1) {
            plain.put(stored.at(at));
        }
        return plain.view();
    }

    /** A date, time or timestamp, as a column of that type holds it. */
    public static Int128 temporalValue(Bytes variant) {
        long first = bigEndian(variant, 1, Long.BYTES) ^ Long.MIN_VALUE;
        return variant.length() == 1 + Long.BYTES
                ? Int128.of(first)
                : new Int128(first, bigEndian(variant, 1 + Long.BYTES, Long.BYTES));
    }

    /** The number of elements of an array, or of fields of an object. */
    public static int size(Bytes container) {
        int entries = entryCount(container, indexWidth(container));
        return isObject(container) ? entries / 2 : entries;
    }

    /** The element at an index within the array's size. It may be {@link #UNDEFINED}. */
    public static Bytes element(Bytes array, int index) {
        return entry(array, index);
    }

    public static Bytes keyAt(Bytes object, int index) {
        return bytesValue(entry(object, 2 * index));
    }

    public static Bytes valueAt(Bytes object, int index) {
        return entry(object, 2 * index + 1);
    }

    /** The value under a key, or null when the object has no such key. */
    public static @Nullable Bytes field(Bytes object, Bytes key) {
        Bytes wanted = hasZero(key)
                ? escape(key.array(), key.offset(), key.end(), new BytesBuilder())
                        .view()
                : key;
        int compared = Math.min(wanted.length(), Long.BYTES - 1);
        long head = Long.reverseBytes(ByteSearch.partOfWord(wanted.array(), wanted.offset(), compared));
        int width = indexWidth(object);
        int entries = entryCount(object, width);
        for (int low = 0, high = entries / 2 - 1; low <= high; ) {
            int middle = (low + high) >>> 1;
            int start = entryStart(object, width, entries, 2 * middle) + 1;
            int valueStart = entryStart(object, width, entries, 2 * middle + 1);
            // A shorter key has its end mark there, which is less than the wanted one's next byte.
            long stored = ByteSearch.partOfWord(object.array(), object.offset() + start, compared);
            int order = Long.compareUnsigned(Long.reverseBytes(stored), head);
            if (order == 0) {
                order = compared == wanted.length()
                        ? valueStart - 1 - start - compared
                        : Bytes.compare(object.slice(start, valueStart - 1), wanted);
            }
            if (order == 0) {
                return object.slice(valueStart, entryStart(object, width, entries, 2 * middle + 2));
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return null;
    }

    static int entryCount(Bytes container, int width) {
        return (int) bigEndian(container, container.length() - 2 - width, width);
    }

    /** Where an entry starts, which is where the one before ends. */
    static int entryStart(Bytes container, int width, int entries, int entry) {
        return entry == 0
                ? 1
                : (int) bigEndian(container, container.length() - 2 - (entries - entry + 2) * width, width);
    }

    static int indexWidth(Bytes container) {
        return container.at(container.length() - 2) & ~NEEDS_KEY;
    }

    static boolean needsKey(Bytes variant) {
        return switch (KINDS_BY_TAG[variant.at(0)]) {
            case INTEGER, DECIMAL, DOUBLE -> VariantNumber.isFloat(variant);
            case TIMESTAMP_TZ -> true;
            case ARRAY, OBJECT -> (variant.at(variant.length() - 2) & NEEDS_KEY) != 0;
            default -> false;
        };
    }

    static int depth(Bytes variant) {
        return isArray(variant) || isObject(variant) ? variant.at(variant.length() - 1) & 0xFF : 0;
    }

    static BytesBuilder escape(byte[] array, int from, int to, BytesBuilder out) {
        int start = from;
        for (int zero = ByteSearch.indexOf(array, from, to, (byte) 0);
                zero >= 0;
                zero = ByteSearch.indexOf(array, start, to, (byte) 0)) {
            out.put(array, start, zero + 1).put(0xFF);
            start = zero + 1;
        }
        return out.put(array, start, to);
    }

    static long bigEndian(Bytes bytes, int position, int width) {
        long value = bytes.at(position) & 0xFF;
        if (width == 1) {
            return value;
        }
        for (int index = 1; index < width; index++) {
            value = (value << 8) | (bytes.at(position + index) & 0xFF);
        }
        return value;
    }

    private static boolean hasZero(Bytes bytes) {
        return ByteSearch.indexOf(bytes.array(), bytes.offset(), bytes.end(), (byte) 0) >= 0;
    }

    private static Bytes entry(Bytes container, int index) {
        int width = indexWidth(container);
        int entries = entryCount(container, width);
        return container.slice(
                entryStart(container, width, entries, index), entryStart(container, width, entries, index + 1));
    }
}
