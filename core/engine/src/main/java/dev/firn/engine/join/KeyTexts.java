package dev.firn.engine.join;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Prefetch;
import dev.firn.columnar.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The texts of a large table's only key, to confirm what equal hashes suggest. Where all are equally long, as UUIDs are,
 * a row's number says where its text lies, which saves a cache miss.
 */
final class KeyTexts {
    /** Few enough that their pages' addresses are still cached when they are compared. */
    private static final int FETCHED_TOGETHER = 128;

    private static final int UNEQUAL = -1;

    private final byte[] data;
    private final int[] offsets;
    private final int length;

    private KeyTexts(BytesVector texts, int length) {
        data = texts.data();
        offsets = texts.offsets();
        this.length = length;
    }

    /** Null unless each row has an entry of its own. */
    static @Nullable KeyTexts of(Vector keys) {
        if (!(keys instanceof DictionaryVector coded) || coded.dictionary().size() != keys.size()) {
            return null;
        }
        int[] offsets = coded.dictionary().offsets();
        int length = offsets[1];
        for (int row = 0; row < keys.size(); row++) {
            if (coded.codes()[row] != row) {
                return null;
            }
            length = offsets[row + 1] - offsets[row] == length ? length : UNEQUAL;
        }
        return new KeyTexts(coded.dictionary(), length);
    }

    private int start(int row) {
        return length == UNEQUAL ? offsets[row] : row * length;
    }

    boolean areEqual(int row, int other) {
        return ByteSearch.same(data, start(row), start(row + 1), data, start(other), start(other + 1));
    }

    /** Sets to -1 each of the rows that does not hold its value. */
    void confirm(Vector values, int[] rows) {
        BytesVector texts = values instanceof DictionaryVector coded ? coded.dictionary() : (BytesVector) values;
        int[] codes = values instanceof DictionaryVector coded ? coded.codes() : null;
        for (int from = 0; from < values.size(); from += FETCHED_TOGETHER) {
            int to = Math.min(values.size(), from + FETCHED_TOGETHER);
            prefetch(rows, from, to);
            for (int index = from; index < to; index++) {
                int row = rows[index];
                if (row >= 0 && (values.isNull(index) || !holds(row, texts, codes == null ? index : codes[index]))) {
                    rows[index] = -1;
                }
            }
        }
    }

    private boolean holds(int row, BytesVector texts, int entry) {
        return ByteSearch.same(
                data, start(row), start(row + 1), texts.data(), texts.offsets()[entry], texts.offsets()[entry + 1]);
    }

    private void prefetch(int[] rows, int from, int to) {
        long sum = 0;
        for (int index = from; index < to && data.length > 0; index++) {
            int row = Math.max(0, rows[index]);
            sum += data[Math.min(start(row), data.length - 1)] + data[Math.max(0, start(row + 1) - 1)];
        }
        Prefetch.keep(sum);
    }
}
