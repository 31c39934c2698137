package dev.firn.engine.aggregate;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * For keys that are all codes of small dictionaries. A row's combination of codes is its group here, so no key is
 * looked up. These groups move to the worker's table when a dictionary changes.
 */
final class CodeGroups {
    private static final int MAX_COMBINATIONS = 1024;

    private final Grouping grouping;
    private final Groups table;
    private final @Nullable BytesVector[] dictionaries;
    private @Nullable AggregateStates states;
    private int groups;
    private int[] combinations = {};

    CodeGroups(Grouping grouping, Groups table) {
        this.grouping = grouping;
        this.table = table;
        dictionaries = new BytesVector[grouping.keys().size()];
    }

    /** Takes the rows if their keys suit. The dictionaries must have been those of the last batch too. */
    boolean tryAdd(Batch keys, Batch rows) {
        long count = 1;
        for (int column = 0; column < dictionaries.length; column++) {
            if (!(keys.column(column) instanceof DictionaryVector coded)) {
                return false;
            }
            count = Math.min(MAX_COMBINATIONS + 1, count * (coded.dictionary().size() + 1));
        }
        if (dictionaries.length == 0 || count > MAX_COMBINATIONS || !keepsDictionaries(keys)) {
            return false;
        }
        states = states == null ? new AggregateStates(grouping.input(), grouping.calls()) : states;
        groups = (int) count;
        states.grow(groups);
        states.update(rows, combinationOfRow(keys));
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // Dictionaries are known by identity.
    private boolean keepsDictionaries(Batch keys) {
        boolean same = true;
        for (int column = 0; column < dictionaries.length; column++) {
            BytesVector dictionary = ((DictionaryVector) keys.column(column)).dictionary();
            if (dictionary != dictionaries[column]) {
                flush();
                dictionaries[column] = dictionary;
                same = false;
            }
        }
        return same;
    }

    void flush() {
        AggregateStates own = states;
        if (own != null && groups > 0) {
            int[] used = IntStream.range(0, groups).filter(own::hasRows).toArray();
            int[] targets = table.groupsOf(keysOf(used));
            for (int index = 0; index < used.length; index++) {
                table.states().merge(targets[index], own, used[index]);
            }
            own.clear();
            groups = 0;
        }
    }

    long retainedBytes() {
        return states == null ? 0 : states.retainedBytes();
    }

    private Batch keysOf(int[] used) {
        List<Vector> columns = new ArrayList<>();
        int stride = groups;
        for (BytesVector dictionary : dictionaries) {
            int nullCode = Objects.requireNonNull(dictionary).size();
            stride /= nullCode + 1;
            int[] codes = new int[used.length];
            boolean[] nulls = new boolean[used.length];
            for (int row = 0; row < used.length; row++) {
                codes[row] = used[row] / stride % (nullCode + 1);
                nulls[row] = codes[row] == nullCode;
            }
            columns.add(new DictionaryVector(used.length, codes, nulls, dictionary));
        }
        return new Batch(used.length, columns);
    }

    private int[] combinationOfRow(Batch keys) {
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

    /** NULL takes the code after the last. */
    private static void combine(DictionaryVector column, int[] out) {
        int[] codes = column.codes();
        boolean[] nulls = column.nulls();
        int nullCode = column.dictionary().size();
        for (int row = 0; row < column.size(); row++) {
            out[row] = out[row] * (nullCode + 1) + (nulls != null && nulls[row] ? nullCode : codes[row]);
        }
    }
}
