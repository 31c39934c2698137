package dev.firn.engine.hash;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Puts the columns of a key side by side in one long, each in as many bits as its range needs. */
final class KeyPacking {
    /** A value's code is its distance from {@code base}, from 1 to {@code maxCode}. NULL's is 0. */
    private record Field(long base, long maxCode, int shift) {
        boolean holds(long word) {
            return word > base && Long.compareUnsigned(word - base, maxCode) <= 0;
        }

        boolean covers(Words words) {
            return holds(words.min()) && holds(words.max());
        }
    }

    private final Field[] fields;
    private int bits;

    /**
     * Around the store's ranges, with the widest column on top. {@code room} gives each column's bits beyond its need.
     */
    KeyPacking(KeyStore store, IntUnaryOperator room) {
        fields = new Field[store.width];
        for (int column : narrowestFirst(store)) {
            int width = bits(store, column) + room.applyAsInt(column);
            long maxCode = (1L << width) - 1;
            long unused = maxCode - (store.max[column] - store.min[column] + 1);
            fields[column] = new Field(store.min[column] - 1 - unused / 4, maxCode, bits);
            bits += width;
        }
    }

    static List<Integer> narrowestFirst(KeyStore store) {
        return IntStream.range(0, store.width)
                .boxed()
                .sorted(Comparator.comparingInt(column -> bits(store, column)))
                .toList();
    }

    /** The bits that the store's ranges need, or too many. */
    static int bits(KeyStore store, int column) {
        boolean tame = store.min[column] > -(1L << 62) && store.max[column] < 1L << 62;
        return tame ? 64 - Long.numberOfLeadingZeros(store.max[column] - store.min[column] + 1) : 64;
    }

    static int bits(KeyStore store) {
        return IntStream.range(0, store.width)
                .map(column -> bits(store, column))
                .sum();
    }

    int bits() {
        return bits;
    }

    boolean covers(int column, Words words) {
        return fields[column].covers(words);
    }

    /** A key outside the ranges gets -1. */
    void pack(Words[] keys, int rows, long[] packed) {
        Arrays.fill(packed, 0, rows, 0);
        for (int column = 0; column < fields.length; column++) {
            Field field = fields[column];
            long[] words = keys[column].values();
            long base = field.base();
            int shift = field.shift();
            if (field.covers(keys[column]) && !keys[column].hasNull()) {
                for (int row = 0; row < rows; row++) {
                    packed[row] |= (words[row] - base) << shift;
                }
            } else {
                for (int row = 0; row < rows; row++) {
                    long word = words[row];
                    packed[row] |= field.holds(word) ? (word - base) << shift : word == Words.NULL ? 0 : -1;
                }
            }
        }
    }
}
