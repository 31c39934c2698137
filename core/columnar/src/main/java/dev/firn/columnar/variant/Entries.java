package dev.firn.columnar.variant;

import dev.firn.columnar.value.Bytes;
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
}
