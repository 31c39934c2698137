package dev.firn.engine.sort;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads a key as a series of longs that compare, one after another, as its values do. */
public final class KeyWords {
    /** A word of text is that many bytes, and then how many were left: one more than this stands for "more". */
    private static final int TEXT_BYTES = 7;

    private static final VarHandle BIG_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private KeyWords() {}

    /** Whether the value at that row has a word of that number, counting from 0. */
    static boolean has(Vector vector, int row, int word) {
        return !vector.isNull(row)
                && switch (vector) {
                    case LongVector _, RealVector _ -> word == 0;
                    case WideVector _ -> word < 2;
                    case BytesVector _, DictionaryVector _ ->
                        word == 0 || ((Bytes) vector.valueAt(row)).length() > word * TEXT_BYTES;
                };
    }

    /**
     * The first word from that one in which those rows may differ, or one that they lack if they are equal. Texts that
     * have tied so far are often equal, or share a long start, which one comparison finds.
     */
    static int firstUnlike(Vector vector, int word, int[] rows, int from, int to) {
        if (vector.lane() != Lane.BYTES) {
            return word;
        }
        BytesVector text = BytesVector.entriesOf(vector);
        int[] codes = DictionaryVector.codesOf(vector);
        int[] offsets = text.offsets();
        int known = word * TEXT_BYTES;
        int first = codes == null ? rows[from] : codes[rows[from]];
        int length = offsets[first + 1] - offsets[first] - known;
        int common = length + TEXT_BYTES;
        for (int index = from + 1; index < to && common > TEXT_BYTES; index++) {
            int other = codes == null ? rows[index] : codes[rows[index]];
            int otherLength = offsets[other + 1] - offsets[other] - known;
            int alike = ByteSearch.mismatch(
                    text.data(),
                    offsets[first] + known,
                    text.data(),
                    offsets[other] + known,
                    Math.min(length, otherLength));
            common = alike == length && length == otherLength ? common : Math.min(common, alike);
        }
        // A word also tells whether a byte follows it.
        return word + Math.max(0, common - 1) / TEXT_BYTES;
    }

    /** Sets {@code out[i]} to that word of row {@code rows[i]}, for {@code i} in the range. None of them is NULL. */
    static void read(Vector vector, int word, int[] rows, int from, int to, long[] out) {
        switch (vector) {
            case LongVector longs -> pick(longs.values(), 0, rows, from, to, out);
            case WideVector wide ->
                pick(word == 0 ? wide.high() : wide.low(), word == 0 ? 0 : Long.MIN_VALUE, rows, from, to, out);
            case RealVector reals -> {
                double[] values = reals.values();
                for (int index = from; index < to; index++) {
                    out[index] = Real.toOrderedBits(values[rows[index]]);
                }
            }
            case BytesVector text -> {
                for (int index = from; index < to; index++) {
                    out[index] = textWord(text, rows[index], word);
                }
            }
            case DictionaryVector coded -> {
                for (int index = from; index < to; index++) {
                    out[index] = textWord(coded.dictionary(), coded.codes()[rows[index]], word);
                }
            }
        }
    }

    /**
     * Gives each row one long, in the order of the values or its reverse. Values that differ may get the same. They
     * stay short of both ends, so that one of those can be {@code ofNull}.
     */
    public static void readRoughly(Vector vector, boolean reversed, long ofNull, long[] out) {
        int size = vector.size();
        boolean[] nulls = vector.nulls();
        switch (vector) {
            case LongVector longs -> System.arraycopy(longs.values(), 0, out, 0, size);
            case WideVector wide -> {
                for (int row = 0; row < size; row++) {
                    long high = wide.high()[row];
                    out[row] = high == wide.low()[row] >> 63 ? wide.low()[row] : (high >> 63) ^ Long.MAX_VALUE;
                }
            }
            case RealVector reals -> {
                double[] values = reals.values();
                for (int row = 0; row < size; row++) {
                    out[row] = Real.toOrderedBits(values[row]);
                }
            }
            case BytesVector _, DictionaryVector _ -> {
                BytesVector entries = BytesVector.entriesOf(vector);
                int[] codes = DictionaryVector.codesOf(vector);
                for (int row = 0; row < size; row++) {
                    out[row] = nulls != null && nulls[row] ? 0 : textWord(entries, codes == null ? row : codes[row], 0);
                }
            }
        }
        long flip = reversed ? -1 : 0;
        for (int row = 0; row < size; row++) {
            long word = Math.max(Long.MIN_VALUE + 1, Math.min(Long.MAX_VALUE - 1, out[row] ^ flip));
            out[row] = nulls != null && nulls[row] ? ofNull : word;
        }
    }

    private static void pick(long[] values, long flip, int[] rows, int from, int to, long[] out) {
        for (int index = from; index < to; index++) {
            out[index] = values[rows[index]] ^ flip;
        }
    }

    private static long textWord(BytesVector text, int row, int word) {
        byte[] data = text.data();
        int start = text.offsets()[row] + word * TEXT_BYTES;
        int left = Math.min(text.offsets()[row + 1] - start, TEXT_BYTES + 1);
        int taken = Math.min(left, TEXT_BYTES);
        long bytes = 0;
        if (start + Long.BYTES <= data.length) {
            bytes = (long) BIG_ENDIAN.get(data, start) & ~(-1L >>> (Byte.SIZE * taken));
        } else {
            for (int index = 0; index < taken; index++) {
                bytes |= (data[start + index] & 0xFFL) << (Byte.SIZE * (TEXT_BYTES - index));
            }
        }
        return (bytes | left) ^ Long.MIN_VALUE;
    }
}
