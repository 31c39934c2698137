package dev.firn.engine.aggregate;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * For keys that are all codes of small dictionaries: a group for every combination of codes, made beforehand. A row's
 * combination then says its group without any look-up of its key. Combinations that no row has stay empty.
 */
final class CodeGroups {
    private static final int MAX_COMBINATIONS = 1024;

    private final @Nullable BytesVector[] dictionaries;
    private int @Nullable [] groups;
    private int[] combinations = {};

    CodeGroups(int columns) {
        dictionaries = new BytesVector[columns];
    }

    /** Each combination's group, or null if the keys do not suit. Dictionaries must stay for a second batch to count. */
    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    int @Nullable [] groupOfCombination(Batch keys, Function<Batch, int[]> groupsOf) {
        boolean same = dictionaries.length > 0;
        long count = 1;
        for (int column = 0; column < dictionaries.length; column++) {
            BytesVector dictionary = keys.column(column) instanceof DictionaryVector coded ? coded.dictionary() : null;
            same &= dictionary != null && dictionary == dictionaries[column];
            dictionaries[column] = dictionary;
            count = Math.min(MAX_COMBINATIONS + 1, count * (dictionary == null ? 1 : dictionary.size() + 1));
        }
        if (!same) {
            groups = null;
        } else if (groups == null && count <= MAX_COMBINATIONS) {
            groups = Arrays.copyOf(groupsOf.apply(allCombinations((int) count)), (int) count);
        }
        return groups;
    }

    /** NULL takes the code after the last. */
    private Batch allCombinations(int count) {
        List<Vector> columns = new ArrayList<>();
        int repeats = count;
        for (BytesVector dictionary : dictionaries) {
            int nullCode = Objects.requireNonNull(dictionary).size();
            repeats /= nullCode + 1;
            int[] codes = new int[count];
            boolean[] nulls = new boolean[count];
            for (int row = 0; row < count; row++) {
                codes[row] = row / repeats % (nullCode + 1);
                nulls[row] = codes[row] == nullCode;
            }
            columns.add(new DictionaryVector(count, codes, nulls, dictionary));
        }
        return new Batch(count, columns);
    }

    int[] combinationOfRow(Batch keys) {
        if (dictionaries.length == 1 && keys.column(0) instanceof DictionaryVector only && only.nulls() == null) {
            return only.codes();
        }
        combinations = combinations.length < keys.size() ? new int[keys.size()] : combinations;
        Arrays.fill(combinations, 0, keys.size(), 0);
        for (Vector column : keys.columns()) {
            combine((DictionaryVector) column, combinations);
        }
        return combinations;
    }

    private static void combine(DictionaryVector column, int[] out) {
        int[] codes = column.codes();
        boolean[] nulls = column.nulls();
        int nullCode = column.dictionary().size();
        for (int row = 0; row < column.size(); row++) {
            out[row] = out[row] * (nullCode + 1) + (nulls != null && nulls[row] ? nullCode : codes[row]);
        }
    }
}
