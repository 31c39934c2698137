package dev.firn.engine.hash;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns one key column into {@link Words} and back, for one thread. */
final class KeyCodec {
    private static final int UNKNOWN = Integer.MIN_VALUE;
    private static final int PENDING = UNKNOWN + 1;

    private final Lane lane;
    private final BytesInterner interner;
    private final ByteBuffer escape = ByteBuffer.allocate(16);
    private long[] words = {};
    private int[] rows = {};
    private int[] indexes = {};
    private BytesInterner.@Nullable Lookup lookup;
    private @Nullable BytesVector dictionary;
    private int[] numberOfCode = {};

    KeyCodec(Lane lane, BytesInterner interner) {
        this.lane = lane;
        this.interner = interner;
    }

    /** Without {@code add}, a value that the interner lacks gets a word that no stored key has. */
    Words encode(Vector vector, boolean add) {
        boolean[] nulls = vector.nulls();
        if (words.length < vector.size()) {
            words = new long[vector.size()];
            int textRows = lane == Lane.BYTES ? vector.size() : 0;
            rows = new int[textRows];
            indexes = new int[textRows];
        }
        if (vector instanceof LongVector longs && longs.min() >= Words.FIRST_PLAIN) {
            long[] values = nulls == null ? longs.values() : withNulls(longs.values(), nulls, vector.size());
            return new Words(values, longs.min(), longs.max(), nulls != null);
        }
        switch (vector) {
            case DictionaryVector coded -> encodeCodes(coded, add);
            case BytesVector flat -> encodeBytes(flat, add);
            case RealVector reals -> {
                for (int row = 0; row < reals.size(); row++) {
                    words[row] = Words.ofReal(reals.values()[row]);
                }
            }
            case LongVector _, WideVector _ -> encodeIntegers(vector, add);
        }
        if (nulls != null) {
            withNulls(words, nulls, vector.size());
        }
        if (lane == Lane.BYTES) {
            return new Words(words, BytesInterner.ABSENT, interner.size(), nulls != null);
        }
        LongVector measured = LongVector.measure(vector.size(), words, nulls);
        return new Words(words, measured.min(), measured.max(), nulls != null);
    }

    private BytesInterner.Lookup lookup() {
        lookup = lookup == null ? interner.new Lookup() : lookup;
        return lookup;
    }

    private long[] withNulls(long[] values, boolean[] nulls, int count) {
        long[] out = words;
        for (int row = 0; row < count; row++) {
            out[row] = nulls[row] ? Words.NULL : values[row];
        }
        return out;
    }

    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    private void encodeCodes(DictionaryVector coded, boolean add) {
        BytesVector entries = coded.dictionary();
        if (entries != dictionary) {
            dictionary = entries;
            numberOfCode = numberOfCode.length < entries.size() ? new int[entries.size()] : numberOfCode;
            Arrays.fill(numberOfCode, 0, entries.size(), UNKNOWN);
            if (entries.size() == 1 && coded.nulls() == null && coded.size() > 0) {
                // A constant, such as grouping sets and UNPIVOT change with every batch.
                numberOfCode[0] = 0;
                lookup().numberAll(entries, numberOfCode, 1, add);
            }
        }
        int[] codes = coded.codes();
        boolean[] nulls = coded.nulls();
        int[] numbers = numberOfCode;
        long[] out = words;
        int unknown = 0;
        for (int row = 0; row < coded.size(); row++) {
            if (nulls == null || !nulls[row]) {
                int number = numbers[codes[row]];
                out[row] = number;
                if (number == UNKNOWN) {
                    rows[unknown++] = row;
                }
            }
        }
        if (unknown > 0) {
            learn(entries, codes, unknown, add);
        }
    }

    /** Numbers the entries of the rows listed, each entry once. */
    private void learn(BytesVector entries, int[] codes, int count, boolean add) {
        int distinct = 0;
        for (int at = 0; at < count; at++) {
            int code = codes[rows[at]];
            if (numberOfCode[code] == UNKNOWN) {
                numberOfCode[code] = PENDING;
                indexes[distinct++] = code;
            }
        }
        lookup().numberAll(entries, indexes, distinct, add);
        for (int at = 0, next = 0; at < count; at++) {
            int code = codes[rows[at]];
            if (numberOfCode[code] == PENDING) {
                numberOfCode[code] = indexes[next++];
            }
            words[rows[at]] = numberOfCode[code];
        }
    }

    private void encodeBytes(BytesVector flat, boolean add) {
        boolean[] nulls = flat.nulls();
        int count = 0;
        for (int row = 0; row < flat.size(); row++) {
            rows[count] = row;
            count += nulls != null && nulls[row] ? 0 : 1;
        }
        System.arraycopy(rows, 0, indexes, 0, count);
        lookup().numberAll(flat, indexes, count, add);
        for (int at = 0; at < count; at++) {
            words[rows[at]] = indexes[at];
        }
    }

    private void encodeIntegers(Vector vector, boolean add) {
        long[] lows = vector instanceof WideVector wide ? wide.low() : ((LongVector) vector).values();
        long[] highs = vector instanceof WideVector wide ? wide.high() : null;
        for (int row = 0; row < vector.size(); row++) {
            long low = lows[row];
            long high = highs == null ? low >> 63 : highs[row];
            if ((high == low >> 63 && low >= Words.FIRST_PLAIN) || vector.isNull(row)) {
                words[row] = low;
            } else {
                escape.putLong(0, high).putLong(8, low);
                words[row] = Words.FIRST_ESCAPE + interner.number(escape.array(), add);
            }
        }
    }

    /** The values of {@code count} words, which it may keep. The interner must not change while they are in use. */
    Vector decode(long[] source, int count) {
        boolean[] nulls = null;
        boolean escaped = false;
        for (int row = 0; row < count; row++) {
            if (source[row] == Words.NULL) {
                nulls = nulls == null ? new boolean[count] : nulls;
                nulls[row] = true;
            } else if (source[row] < Words.FIRST_PLAIN) {
                escaped = true;
            }
        }
        return switch (lane) {
            case INTEGER -> escaped ? unescape(source, count, nulls) : LongVector.measure(count, source, nulls);
            case REAL -> {
                double[] reals = new double[count];
                Arrays.setAll(reals, row -> Words.toReal(source[row]));
                yield new RealVector(count, reals, nulls);
            }
            case BYTES -> {
                int[] codes = new int[count];
                Arrays.setAll(codes, row -> (int) source[row]);
                yield new DictionaryVector(count, codes, nulls, interner.strings());
            }
        };
    }

    private Vector unescape(long[] source, int count, boolean @Nullable [] nulls) {
        ByteBuffer escapes = ByteBuffer.wrap(interner.strings().data());
        long[] high = new long[count];
        for (int row = 0; row < count; row++) {
            long word = source[row];
            high[row] = word >> 63;
            if (word != Words.NULL && word < Words.FIRST_PLAIN) {
                int offset = (int) (word - Words.FIRST_ESCAPE) * 16;
                high[row] = escapes.getLong(offset);
                source[row] = escapes.getLong(offset + 8);
            }
        }
        return new WideVector(count, high, source, nulls);
    }
}
