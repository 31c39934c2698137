package dev.firn.columnar.encoding;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Hashes;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives each different byte string a code, in order of arrival. */
public final class TextDictionary {
    /** Codes fit two bytes. */
    static final int MAX_ENTRIES = 1 << 16;

    private static final int MAX_BYTES = 8 << 20;
    private static final int TRIAL_ENTRIES = 1024;
    private static final long OBJECT_BYTES = 128;

    private int size;
    private byte[] data = new byte[64];
    private int[] offsets = new int[9];

    /** For each entry, the bytes themselves if they are short, and otherwise their hash. */
    private long[] keys = new long[8];

    /** Code plus one, or 0 where free. */
    private int[] slots = new int[32];

    public int size() {
        return size;
    }

    boolean isFull() {
        return size >= MAX_ENTRIES || offsets[size] >= MAX_BYTES;
    }

    public synchronized BytesVector entries() {
        return new BytesVector(size, data, offsets, null);
    }

    public Bytes entry(int code) {
        return new Bytes(data, offsets[code], offsets[code + 1] - offsets[code]);
    }

    public long retainedBytes() {
        return OBJECT_BYTES + data.length + 12L * keys.length + 4L * slots.length;
    }

    /** The rows with each text in the dictionary once, if they repeat much. They must never change. */
    public static DictionaryVector coded(BytesVector rows) {
        TextDictionary distinct = new TextDictionary();
        int[] codes = new int[rows.size()];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = distinct.codeOf(rows, row);
            if (distinct.isFull() || distinct.size > TRIAL_ENTRIES + row / 2) {
                return DictionaryVector.of(rows);
            }
        }
        return new DictionaryVector(rows.size(), codes, rows.nulls(), distinct.entries());
    }

    int codeOf(BytesVector source, int row) {
        int start = source.offsets()[row];
        return codeOf(source.data(), start, source.offsets()[row + 1] - start);
    }

    public int codeOf(byte[] bytes, int start, int length) {
        long key = Hashes.keyOf(bytes, start, length);
        int mask = slots.length - 1;
        for (int slot = slotOf(key, mask); slots[slot] != 0; slot = (slot + 1) & mask) {
            int code = slots[slot] - 1;
            if (keys[code] == key
                    && (length < Long.BYTES
                            || ByteSearch.same(data, offsets[code], offsets[code + 1], bytes, start, start + length))) {
                return code;
            }
        }
        return add(key, bytes, start, length);
    }

    /** Takes in a block's own dictionary, and gives its entries' codes here; null if they might not fit. */
    synchronized int @Nullable [] merge(TextDictionary block) {
        BytesVector entries = block.entries();
        int[] codes = new int[entries.size()];
        int sizeBefore = size;
        for (int entry = 0; entry < codes.length; entry++) {
            codes[entry] = codeOf(entries, entry);
            if (size > sizeBefore && isFull()) {
                size = sizeBefore;
                rehash();
                return null;
            }
        }
        return codes;
    }

    private static int slotOf(long key, int mask) {
        return (int) (Hashes.of(key) >>> 32) & mask;
    }

    private int add(long key, byte[] bytes, int start, int length) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            offsets = Arrays.copyOf(offsets, 2 * size + 1);
            rehash();
        }
        int end = offsets[size];
        data = BytesBuffer.withRoomFor((long) end + length, data);
        System.arraycopy(bytes, start, data, end, length);
        offsets[size + 1] = end + length;
        keys[size] = key;
        place(size);
        return size++;
    }

    private void rehash() {
        slots = new int[4 * keys.length];
        for (int code = 0; code < size; code++) {
            place(code);
        }
    }

    private void place(int code) {
        int mask = slots.length - 1;
        int slot = slotOf(keys[code], mask);
        while (slots[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        slots[slot] = code + 1;
    }
}
