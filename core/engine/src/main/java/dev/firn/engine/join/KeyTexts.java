package dev.firn.engine.join;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Prefetch;
import dev.firn.columnar.vector.Vector;
import java.util.stream.IntStream;

/**
 * The texts of a large table's only key, to confirm what equal hashes suggest. Where all are equally long, as UUIDs are,
 * a row's number says where its text lies, which saves a cache miss.
 */
final class KeyTexts {

    private static final int UNEQUAL = -1;

    private final byte[] data;
    private final int[] offsets;
    private final int length;
    private final long ownBytes;

    KeyTexts(DictionaryVector keys) {
        boolean inOrder = keys.dictionary().size() == keys.size() && JoinTable.countsUp(keys.codes(), keys.size());
        BytesVector texts = inOrder ? keys.dictionary() : keys.spellOut();
        data = texts.data();
        offsets = texts.offsets();
        ownBytes = inOrder ? 0 : texts.flatBytes();
        int first = offsets[1];
        length = IntStream.range(0, keys.size()).allMatch(row -> offsets[row + 1] - offsets[row] == first)
                ? first
                : UNEQUAL;
    }

    long retainedBytes() {
        return ownBytes;
    }

    private int start(int row) {
        return length == UNEQUAL ? offsets[row] : row * length;
    }

    boolean areEqual(int row, int other) {
        return ByteSearch.same(data, start(row), start(row + 1), data, start(other), start(other + 1));
    }

    /** Sets to -1 each of the rows that does not hold its value. */
    void confirm(Vector values, int[] rows) {
        BytesVector texts = BytesVector.entriesOf(values);
        int[] codes = DictionaryVector.codesOf(values);
        for (int from = 0; from < values.size(); from += Prefetch.ROWS) {
            int to = Math.min(values.size(), from + Prefetch.ROWS);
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
