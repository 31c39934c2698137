package dev.firn.engine.hash;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the id of each combination of codes, for keys that are all codes of small dictionaries. A batch of known
 * combinations then needs no other look-up.
 */
final class CodeCache {
    private static final int MAX_COMBINATIONS = 1 << 14;

    private final @Nullable BytesVector[] dictionaries;
    private int[] idOfCombination = {};
    private int[] combinations = {};
    private boolean combined;

    CodeCache(int columns) {
        dictionaries = new BytesVector[columns];
    }

    /** Whether it knew every row's id. If not, {@link #learn} must follow. */
    boolean find(Batch keys, int[] ids) {
        combined = keepsDictionaries(keys) && idOfCombination.length > 0;
        if (!combined) {
            return false;
        }
        int rows = keys.size();
        combinations = combinations.length < rows ? new int[rows] : combinations;
        Arrays.fill(combinations, 0, rows, 0);
        for (Vector column : keys.columns()) {
            combine((DictionaryVector) column, combinations);
        }
        int[] known = idOfCombination;
        int[] places = combinations;
        int signs = 0;
        for (int row = 0; row < rows; row++) {
            int id = known[places[row] & (known.length - 1)];
            ids[row] = id;
            signs |= id;
        }
        return signs >= 0;
    }

    void learn(int rows, int[] ids) {
        for (int row = 0; combined && row < rows; row++) {
            idOfCombination[combinations[row]] = ids[row];
        }
    }

    /** NULL takes the code after the last. */
    private static void combine(DictionaryVector column, int[] out) {
        int[] codes = column.codes();
        boolean[] nulls = column.nulls();
        int nullCode = column.dictionary().size();
        for (int row = 0; row < column.size(); row++) {
            out[row] = out[row] * (nullCode + 1) + (nulls != null && nulls[row] ? nullCode : codes[row]);
        }
    }

    /** Starts afresh when a dictionary has changed, and makes its table only once they stay for a second batch. */
    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    private boolean keepsDictionaries(Batch keys) {
        boolean same = true;
        long count = 1;
        for (int column = 0; column < dictionaries.length; column++) {
            BytesVector dictionary = keys.column(column) instanceof DictionaryVector coded ? coded.dictionary() : null;
            same &= dictionary != null && dictionary == dictionaries[column];
            dictionaries[column] = dictionary;
            count = Math.min(MAX_COMBINATIONS + 1, count * (dictionary == null ? 1 : dictionary.size() + 1));
        }
        if (!same && idOfCombination.length > 0) {
            idOfCombination = new int[0];
        } else if (same && idOfCombination.length == 0 && count <= MAX_COMBINATIONS) {
            idOfCombination = new int[Integer.highestOneBit((int) count) * 2];
            Arrays.fill(idOfCombination, -1);
        }
        return same;
    }
}
