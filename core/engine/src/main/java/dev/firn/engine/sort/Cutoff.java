package dev.firn.engine.sort;

import dev.firn.columnar.encoding.IntegerSet;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.pipeline.RuntimeFilter;
import org.jspecify.annotations.Nullable;

/** The first key of the worst row that a top-n still keeps. No row beyond it can get in. */
final class Cutoff implements RuntimeFilter {
    private final RowOrder.Key key;
    /** With further keys, a row that ties on the first may still be better. */
    private final boolean wantsTies;

    /** One row, or null until some worker has found enough. */
    private volatile @Nullable Vector limit;

    Cutoff(RowOrder order) {
        key = order.keys().getFirst();
        wantsTies = order.keys().size() > 1;
    }

    synchronized void tighten(Vector values, int row) {
        Vector known = limit;
        if (known == null || key.compare(values, row, known, 0) < 0) {
            VectorBuffer copy = VectorBuffer.of(values.lane());
            copy.append(values.get(row));
            limit = copy.view();
        }
    }

    @Override
    public boolean mightMatch(Bounds bounds) {
        Vector known = limit;
        if (known == null) {
            return true;
        }
        Value worst = known.get(0);
        if (bounds.mayHaveNull() && (worst == null ? wantsTies : key.nullsFirst())) {
            return true;
        } else if (!bounds.mayHaveValue() || worst == null) {
            return bounds.mayHaveValue() && !key.nullsFirst();
        }
        Value best = key.descending() ? bounds.max() : bounds.min();
        return best == null || wants(key.descending() ? worst.compareTo(best) : best.compareTo(worst));
    }

    @Override
    public boolean filtersRows() {
        return limit != null;
    }

    @Override
    public boolean wantsLargestFirst() {
        return key.descending();
    }

    @Override
    public @Nullable IntegerSet asSet() {
        Vector known = limit;
        if (known == null || known.isNull(0) || !(known instanceof LongVector || known instanceof RealVector)) {
            return null;
        }
        long worst = known instanceof RealVector real
                ? Real.toOrderedBits(real.values()[0])
                : ((LongVector) known).values()[0];
        long best = key.descending() ? Long.MAX_VALUE : Long.MIN_VALUE;
        long last = lastWanted(worst);
        return IntegerSet.between(Math.min(last, best), Math.max(last, best));
    }

    /** The best of all values stands for itself even where ties are not wanted, which costs only time. */
    private long lastWanted(long worst) {
        long better = key.descending() ? worst + 1 : worst - 1;
        return wantsTies || worst == (key.descending() ? Long.MAX_VALUE : Long.MIN_VALUE) ? worst : better;
    }

    @Override
    public boolean wantsNulls() {
        return key.nullsFirst();
    }

    @Override
    public int select(Vector values, int[] rowsOut) {
        Vector known = limit;
        if (values instanceof LongVector longs
                && longs.nulls() == null
                && known instanceof LongVector worst
                && !worst.isNull(0)) {
            return selectLongs(longs, lastWanted(worst.values()[0]), rowsOut);
        }
        if (values instanceof DictionaryVector coded
                && coded.nulls() == null
                && coded.dictionary().size() < coded.size()) {
            return selectCodes(coded, rowsOut);
        }
        long[] words = new long[Math.max(1, values.size())];
        long worst = known == null ? Long.MAX_VALUE : roughly(known, words)[0];
        roughly(values, words);
        int count = 0;
        for (int row = 0; row < values.size(); row++) {
            if (words[row] <= worst && (known == null || wants(key.compare(values, row, known, 0)))) {
                rowsOut[count++] = row;
            }
        }
        return count;
    }

    private long[] roughly(Vector values, long[] words) {
        KeyWords.readRoughly(values, key.descending(), key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE, words);
        return words;
    }

    private int selectCodes(DictionaryVector coded, int[] rowsOut) {
        int[] passes = new int[coded.dictionary().size()];
        for (int entry = select(coded.dictionary(), rowsOut) - 1; entry >= 0; entry--) {
            passes[rowsOut[entry]] = 1;
        }
        int count = 0;
        for (int row = 0; row < coded.size(); row++) {
            rowsOut[count] = row;
            count += passes[coded.codes()[row]];
        }
        return count;
    }

    private int selectLongs(LongVector longs, long last, int[] rowsOut) {
        long flip = key.descending() ? -1 : 0;
        long[] values = longs.values();
        int count = 0;
        for (int row = 0; row < longs.size(); row++) {
            if ((values[row] ^ flip) <= (last ^ flip)) {
                rowsOut[count++] = row;
            }
        }
        return count;
    }

    private boolean wants(int order) {
        return order < 0 || (order == 0 && wantsTies);
    }
}
