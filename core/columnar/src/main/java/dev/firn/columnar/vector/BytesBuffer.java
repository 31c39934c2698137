package dev.firn.columnar.vector;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link BytesVector}, or a {@link DictionaryVector} as long as every value comes from one dictionary. */
public final class BytesBuffer extends VectorBuffer {
    private static final int PREFETCHED_ROWS = 512;
    private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

    private byte[] data = {};
    /** Offsets into {@code data}; or, while there is a dictionary, each row's code. */
    private int[] entries = {0};

    private @Nullable BytesVector dictionary;

    public void appendBytes(Bytes value) {
        appendBytes(value.array(), value.offset(), value.length());
    }

    public void appendBytes(byte[] array, int offset, int length) {
        reserve(1);
        flatten();
        put(size++, array, offset, length);
    }

    private void put(int row, byte[] array, int offset, int length) {
        int end = entries[row];
        reserveData((long) end + length);
        ByteSearch.copyOver(array, offset, data, end, length);
        entries[row + 1] = end + length;
    }

    private void put(int row, BytesVector source, int sourceRow) {
        int start = source.offsets()[sourceRow];
        put(row, source.data(), start, source.offsets()[sourceRow + 1] - start);
    }

    private void putDecoded(int row, DictionaryVector source, int sourceRow) {
        if (source.isNull(sourceRow)) {
            entries[row + 1] = entries[row];
        } else {
            put(row, source.dictionary(), source.codes()[sourceRow]);
        }
    }

    void reserveData(long bytes) {
        if (bytes > data.length) {
            data = withRoomFor(bytes, data);
        }
    }

    /** The array, or a longer copy. */
    public static byte[] withRoomFor(long bytes, byte[] array) {
        if (bytes > MAX_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("A run of values in one column exceeds the limit of 2 GB.");
        }
        return bytes <= array.length
                ? array
                : Arrays.copyOf(array, Math.clamp(2L * array.length, (int) bytes, MAX_BYTES));
    }

    /** Gives up the dictionary, and spells out the rows so far. */
    public void flatten() {
        if (dictionary != null) {
            DictionaryVector coded = new DictionaryVector(size, entries, nulls(), dictionary);
            coded.prefetch();
            entries = new int[capacity + 1];
            dictionary = null;
            for (int row = 0; row < coded.size(); row++) {
                putDecoded(row, coded, row);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    private boolean keepsCodes(Vector source) {
        if (source instanceof DictionaryVector coded && (size == 0 || coded.dictionary() == dictionary)) {
            dictionary = coded.dictionary();
            return true;
        }
        flatten();
        return false;
    }

    @Override
    void appendValue(Value value) {
        appendBytes((Bytes) value);
    }

    @Override
    void skipRow() {
        if (dictionary == null) {
            entries[size + 1] = entries[size];
        }
    }

    @Override
    void copyValues(Vector vector, int from, int count) {
        boolean keepsCodes = keepsCodes(vector);
        if (vector instanceof BytesVector flat) {
            int[] offsets = flat.offsets();
            int start = offsets[from];
            int length = offsets[from + count] - start;
            int end = entries[size];
            reserveData((long) end + length);
            System.arraycopy(flat.data(), start, data, end, length);
            for (int index = 1; index <= count; index++) {
                entries[size + index] = offsets[from + index] - start + end;
            }
        } else if (keepsCodes) {
            System.arraycopy(((DictionaryVector) vector).codes(), from, entries, size, count);
        } else {
            for (int index = 0; index < count; index++) {
                putDecoded(size + index, (DictionaryVector) vector, from + index);
            }
        }
    }

    @Override
    void gatherValues(Vector vector, int[] rows, int from, int count) {
        boolean keepsCodes = keepsCodes(vector);
        if (vector instanceof BytesVector flat) {
            if (data.length == 0) {
                reserveData(flat.lengthOf(rows, from, count));
            }
            for (int index = 0; index < count; index++) {
                if (index % PREFETCHED_ROWS == 0) {
                    flat.prefetch(rows, from + index, from + Math.min(count, index + PREFETCHED_ROWS));
                }
                put(size + index, flat, rows[from + index]);
            }
        } else if (keepsCodes) {
            int[] source = ((DictionaryVector) vector).codes();
            int[] target = entries;
            int at = size;
            for (int index = 0; index < count; index++) {
                target[at + index] = source[rows[from + index]];
            }
        } else {
            for (int index = 0; index < count; index++) {
                putDecoded(size + index, (DictionaryVector) vector, rows[from + index]);
            }
        }
    }

    @Override
    void resize() {
        entries = Arrays.copyOf(entries, capacity + 1);
    }

    @Override
    public Vector view() {
        return dictionary == null
                ? new BytesVector(size, data, entries, nulls())
                : new DictionaryVector(size, entries, nulls(), dictionary);
    }

    @Override
    public void clear() {
        super.clear();
        dictionary = null;
        entries[0] = 0;
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes() + 4L * entries.length + data.length;
    }
}
