package dev.firn.columnar.variant;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;

/** Reads all of a container's entries at once: an array's elements, or an object's keys and values in turn. */
public final class Entries {
    private int[] offsets = new int[16];

    /** They stay where they lie, and the view is valid until the next call. An undefined element is not NULL in it. */
    public BytesVector of(Bytes container) {
        int width = Variant.indexWidth(container);
        int count = Variant.entryCount(container, width);
        offsets = offsets.length > count ? offsets : new int[2 * count];
        int[] starts = offsets;
        for (int entry = 0; entry <= count; entry++) {
            starts[entry] = container.offset() + Variant.entryStart(container, width, count, entry);
        }
        return new BytesVector(count, container.array(), starts, null);
    }

    /** The first undefined one from that place, or else {@code to}. */
    public static int nextUndefined(BytesVector entries, int from, int to) {
        int place = from;
        while (place < to && entries.data()[entries.offsets()[place]] != VariantKind.UNDEFINED.tag) {
            place++;
        }
        return place;
    }

    /** Appends the contents of entries that are all text. */
    public static void appendTexts(BytesVector entries, int from, int to, BytesBuffer out) {
        int[] starts = entries.offsets();
        // UTF-8 never has the byte that follows an escaped zero.
        boolean isPlain = ByteSearch.indexOf(entries.data(), starts[from], starts[to], (byte) 0xFF) < 0;
        for (int entry = from; entry < to; entry++) {
            if (isPlain) {
                out.appendBytes(entries.data(), starts[entry] + 1, starts[entry + 1] - starts[entry] - 2);
            } else {
                out.appendBytes(Variant.bytesValue(entries.valueAt(entry)));
            }
        }
    }
}
