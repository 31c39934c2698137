package dev.firn.engine.join;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A build side's integers and codes with each row's bits side by side, so that fetching a row misses the cache once, and
 * not for each column and again for its NULLs. A field holds 0 for NULL, and otherwise one more than its offset.
 */
final class PackedRows {
    private static final int MAX_FIELD_BITS = 62;
    private static final int STRIPE_ROWS = 4096;

    private record Field(int word, int shift, long mask, long base) {}

    private final Batch rows;
    private final @Nullable Field[] fields;
    private final int stride;
    private final long[] words;
    private final int stripes;
    private final AtomicInteger claimed = new AtomicInteger();
    private final CountDownLatch unpacked;

    /** Lays out those of the wanted columns that suit. After the last row comes one of NULLs. */
    PackedRows(Batch rows, BitSet wanted) {
        this.rows = rows;
        fields = new Field[rows.columns().size()];
        int word = 0;
        int used = 0;
        for (int column = wanted.nextSetBit(0); column >= 0; column = wanted.nextSetBit(column + 1)) {
            Vector vector = rows.column(column);
            int bits = bits(vector);
            if (bits <= MAX_FIELD_BITS) {
                word += used + bits > Long.SIZE ? 1 : 0;
                used = used + bits > Long.SIZE ? 0 : used;
                fields[column] = new Field(
                        word, used, (1L << bits) - 1, (vector instanceof LongVector longs ? longs.min() : 0) - 1);
                used += bits;
            }
        }
        stride = word + 1;
        words = new long[stride * (rows.size() + 1)];
        stripes = Math.ceilDiv(rows.size(), STRIPE_ROWS);
        unpacked = new CountDownLatch(stripes);
    }

    /** Every worker that needs the rows helps to pack them, and none returns before all are packed. */
    void fill() {
        for (int stripe = claimed.getAndIncrement(); stripe < stripes; stripe = claimed.getAndIncrement()) {
            try {
                int from = stripe * STRIPE_ROWS;
                for (int column = 0; column < fields.length; column++) {
                    Field field = fields[column];
                    if (field != null) {
                        pack(rows.column(column), field, from, Math.min(rows.size(), from + STRIPE_ROWS));
                    }
                }
            } finally {
                unpacked.countDown();
            }
        }
        try {
            unpacked.await();
        } catch (InterruptedException e) {
            throw ErrorCode.CANCELLED.error("SQL execution canceled", e);
        }
    }

    /** How many arrays packing would spare a look at. */
    static int arrays(Vector vector) {
        return bits(vector) > MAX_FIELD_BITS ? 0 : vector.nulls() == null ? 1 : 2;
    }

    private static int bits(Vector vector) {
        long span = switch (vector) {
            case LongVector longs -> longs.max() - longs.min();
            case DictionaryVector coded -> coded.dictionary().size();
            default -> -1;
        };
        return span < 0 ? Long.SIZE : Long.SIZE - Long.numberOfLeadingZeros(span + 1);
    }

    private void pack(Vector vector, Field field, int from, int to) {
        boolean[] nulls = vector.nulls();
        long[] values = vector instanceof LongVector longs ? longs.values() : null;
        int[] codes = vector instanceof DictionaryVector coded ? coded.codes() : new int[0];
        for (int row = from; row < to; row++) {
            if (nulls == null || !nulls[row]) {
                words[row * stride + field.word()] |=
                        ((values == null ? codes[row] : values[row]) - field.base()) << field.shift();
            }
        }
    }

    /** One worker's means of fetching rows. */
    final class Reader {
        private final long[][] fetched = new long[stride][Batch.MAX_ROWS];
        private final long[][] values = new long[fields.length][0];
        private final int[][] codes = new int[fields.length][0];
        private final boolean[][] nulls = new boolean[fields.length][0];
        private int count;
        private boolean hasGaps;

        boolean holds(int column) {
            return fields[column] != null;
        }

        /** A negative entry gives a row of NULLs. */
        void fetch(int[] list, int length) {
            count = length;
            int signs = 0;
            int ofNulls = rows.size();
            for (int word = 0; word < stride; word++) {
                long[] out = fetched[word];
                for (int index = 0; index < length; index++) {
                    int row = list[index];
                    signs |= row;
                    out[index] = words[(row + ((row >> 31) & (ofNulls - row))) * stride + word];
                }
            }
            hasGaps = signs < 0;
        }

        /** A column of the rows last fetched. */
        Vector column(int column) {
            Field field = Objects.requireNonNull(fields[column]);
            long[] source = fetched[field.word()];
            int shift = field.shift();
            long mask = field.mask();
            long base = field.base();
            boolean[] flags =
                    hasGaps || rows.column(column).nulls() != null ? nullsOf(column, source, mask << shift) : null;
            if (rows.column(column) instanceof DictionaryVector coded) {
                int[] out = codes[column].length == 0 ? new int[Batch.MAX_ROWS + 1] : codes[column];
                codes[column] = out;
                for (int index = 0; index < count; index++) {
                    out[index] = (int) ((source[index] >>> shift) & mask) - 1;
                }
                return new DictionaryVector(count, out, flags, coded.dictionary());
            }
            long[] out = values[column].length == 0 ? new long[Batch.MAX_ROWS] : values[column];
            values[column] = out;
            for (int index = 0; index < count; index++) {
                out[index] = ((source[index] >>> shift) & mask) + base;
            }
            LongVector whole = (LongVector) rows.column(column);
            return new LongVector(count, out, flags, whole.min(), whole.max());
        }

        private boolean[] nullsOf(int column, long[] source, long bits) {
            boolean[] flags = nulls[column].length == 0 ? new boolean[Batch.MAX_ROWS] : nulls[column];
            nulls[column] = flags;
            for (int index = 0; index < count; index++) {
                flags[index] = (source[index] & bits) == 0;
            }
            return flags;
        }
    }
}
