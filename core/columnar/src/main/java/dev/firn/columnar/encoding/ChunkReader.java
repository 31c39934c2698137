package dev.firn.columnar.encoding;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.columnar.vector.WideVector;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns rows of chunks into vectors, each valid until the next call. */
public final class ChunkReader {
    private final Widener widener = new Widener();
    private long[] longs = {};
    private long[] highs = {};
    private double[] reals = {};
    private int[] ints = {};
    private byte[] text = {};
    private boolean[] nulls = {};
    private int[] zeros = {};
    private @Nullable CommonDictionary common;
    private @Nullable BytesVector recoded;
    private CommonDictionary.@Nullable Recoding recoding;
    private @Nullable Vector single;
    private @Nullable VectorBuffer repeated;

    /** From now on, codes are given in that dictionary where they can be. */
    public void recodeInto(CommonDictionary dictionary) {
        common = dictionary;
    }

    public Vector read(Chunk chunk, Rows rows) {
        int count = rows.count();
        boolean[] flags = readNulls(chunk.nulls(), rows);
        return switch (chunk.kind) {
            case LONGS -> {
                Part values = chunk.sequence(0).values();
                if (!chunk.sequence(0).hasRuns() && rows.spanCount() > 0 && values.width() % Long.BYTES > 0) {
                    longs = longs.length < count ? new long[room(count)] : longs;
                    yield new LongVector(
                            count, widener.readNarrow(values, rows), longs, flags, values.base(), values.max());
                }
                yield new LongVector(count, readLongs(chunk, rows), flags, values.base(), values.max());
            }
            case WIDES -> {
                highs = highs.length < count ? new long[room(count)] : highs;
                chunk.sequence(1).read(rows, widener, highs);
                yield new WideVector(count, highs, readLongs(chunk, rows), flags);
            }
            case REALS, DECIMAL_REALS -> new RealVector(count, readReals(chunk, rows), flags);
            case CODES -> readCodes(chunk, rows, flags);
            case TEXT -> {
                ints = ints.length <= count ? new int[room(count) + 1] : ints;
                readText(chunk, rows);
                yield new BytesVector(count, text, ints, flags);
            }
        };
    }

    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    private Vector readCodes(Chunk chunk, Rows rows, boolean @Nullable [] flags) {
        BytesVector own = Objects.requireNonNull(chunk.dictionary());
        if (own != recoded || recoding == null) {
            recoded = own;
            recoding = common == null ? new CommonDictionary.Recoding(own, null) : common.recode(own);
        }
        int count = rows.count();
        ints = ints.length <= count ? new int[room(count) + 1] : ints;
        int[] out = ints;
        int[] codes = recoding.codes();
        Sequence sequence = chunk.sequence(0);
        if (codes != null && !sequence.hasRuns() && sequence.values().width() == 1 && rows.spanCount() > 0) {
            widener.readThrough(codes, sequence.values(), rows, out);
        } else {
            sequence.read(rows, widener, out);
            for (int index = 0; codes != null && index < count; index++) {
                out[index] = codes[out[index]];
            }
        }
        return new DictionaryVector(count, out, flags, recoding.dictionary());
    }

    /** One value in every row. A reader that is used for this is always given the same value. */
    public Vector repeat(Lane lane, @Nullable Value value, int count) {
        if (single == null) {
            VectorBuffer buffer = VectorBuffer.of(lane);
            buffer.append(value);
            single = value instanceof Bytes
                    ? new DictionaryVector(1, new int[1], null, (BytesVector) buffer.view())
                    : buffer.view();
        }
        repeated = repeated == null ? VectorBuffer.of(lane) : repeated;
        zeros = zeros.length < count ? new int[room(count)] : zeros;
        repeated.clear();
        repeated.gather(single, zeros, 0, count);
        return repeated.view();
    }

    /** Batches of a filtered scan vary in size, and should not each need a new array. */
    static int room(int count) {
        return Math.max(count, Math.min(2 * count, Batch.MAX_ROWS));
    }

    private boolean @Nullable [] readNulls(Part bitmap, Rows rows) {
        if (bitmap.count() == 0) {
            return null;
        }
        int count = rows.count();
        nulls = nulls.length < count ? new boolean[room(count)] : nulls;
        MemorySegment bits = bitmap.offsets();
        if (rows.spanCount() > 0) {
            boolean any = false;
            Arrays.fill(nulls, 0, count, false);
            for (int span = 0, at = 0; span < rows.spanCount(); at += rows.spanLength(span++)) {
                any |= readNullsOfSpan(bits, rows.spanStart(span), rows.spanLength(span), at);
            }
            return any ? nulls : null;
        }
        int[] list = rows.list();
        int any = 0;
        for (int index = 0; index < count; index++) {
            int row = list[index];
            int bit = (bits.get(ValueLayout.JAVA_BYTE, row >>> 3) >> (row & 7)) & 1;
            nulls[index] = bit != 0;
            any |= bit;
        }
        return any == 0 ? null : nulls;
    }

    /** Each word's rows start as what most of them are, and the others are then visited one by one. */
    private boolean readNullsOfSpan(MemorySegment bits, int first, int count, int target) {
        long any = 0;
        for (int at = target, row = first; at < target + count; ) {
            int length = Math.min(target + count - at, Long.SIZE - (row & 63));
            long mask = -1L >>> -length;
            long word = (bits.get(Part.WORD, 8L * (row >>> 6)) >>> row) & mask;
            boolean mostlyNull = word != 0 && 2 * Long.bitCount(word) > length;
            if (mostlyNull) {
                Arrays.fill(nulls, at, at + length, true);
            }
            for (long others = mostlyNull ? ~word & mask : word; others != 0; others &= others - 1) {
                nulls[at + Long.numberOfTrailingZeros(others)] = !mostlyNull;
            }
            any |= word;
            at += length;
            row += length;
        }
        return any != 0;
    }

    private long[] readLongs(Chunk chunk, Rows rows) {
        longs = longs.length < rows.count() ? new long[room(rows.count())] : longs;
        chunk.sequence(0).read(rows, widener, longs);
        return longs;
    }

    private double[] readReals(Chunk chunk, Rows rows) {
        int count = rows.count();
        long[] stored = readLongs(chunk, rows);
        reals = reals.length < count ? new double[room(count)] : reals;
        double[] out = reals;
        for (int index = 0; index < count; index++) {
            out[index] = chunk.realOf(stored[index]);
        }
        return out;
    }

    private void readText(Chunk chunk, Rows rows) {
        Part starts = chunk.textStarts();
        int count = rows.count();
        int[] offsets = ints;
        if (rows.spanCount() == 1) {
            widener.read(starts, Rows.range(rows.first(), count + 1), offsets);
            int start = offsets[0];
            for (int index = 0; index <= count; index++) {
                offsets[index] -= start;
            }
            copyText(chunk, start, 0, offsets[count]);
            return;
        }
        int[] list = rows.list();
        offsets[0] = 0;
        for (int index = 0; index < count; ) {
            // Neighbours are copied together.
            int at = offsets[index];
            int start = (int) starts.get(list[index]);
            do {
                offsets[index + 1] = (int) starts.get(list[index] + 1) - start + at;
                index++;
            } while (index < count && list[index] == list[index - 1] + 1);
            copyText(chunk, start, at, offsets[index] - at);
        }
    }

    private void copyText(Chunk chunk, int start, int at, int length) {
        if (at + length > text.length) {
            text = Arrays.copyOf(text, Math.max(at + length, 2 * text.length));
        }
        MemorySegment.copy(chunk.text(), ValueLayout.JAVA_BYTE, start, text, at, length);
    }
}
