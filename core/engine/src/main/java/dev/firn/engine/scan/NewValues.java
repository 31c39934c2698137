package dev.firn.engine.scan;

import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values for some rows of a block's column. The rows rise, and count from the block's first. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record NewValues(int[] rows, Vector values) {
    /** These, and the older ones of other rows. */
    public NewValues over(NewValues older) {
        int[] merged = new int[rows.length + older.rows.length];
        int[] picks = new int[merged.length];
        int count = 0;
        for (int own = 0, other = 0; own < rows.length || other < older.rows.length; count++) {
            int ownRow = own < rows.length ? rows[own] : Integer.MAX_VALUE;
            int otherRow = other < older.rows.length ? older.rows[other] : Integer.MAX_VALUE;
            merged[count] = Math.min(ownRow, otherRow);
            picks[count] = ownRow <= otherRow ? older.rows.length + own++ : other;
            other += otherRow <= ownRow ? 1 : 0;
        }
        return new NewValues(Arrays.copyOf(merged, count), pick(older.values, picks, count));
    }

    /** The block's values with these in their rows. It may change the arrays of {@code old}. */
    public Vector applyTo(Vector old) {
        if (rows.length == 0) {
            return old;
        }
        return switch (old) {
            case LongVector longs when values instanceof LongVector changed -> patchLongs(longs, changed);
            case DictionaryVector coded -> patchCodes(coded);
            default -> patchValues(old);
        };
    }

    private Vector patchLongs(LongVector old, LongVector changed) {
        for (int index = 0; index < rows.length; index++) {
            old.values()[rows[index]] = changed.values()[index];
        }
        return new LongVector(
                old.size(),
                old.values(),
                patchNulls(old),
                Math.min(old.min(), changed.min()),
                Math.max(old.max(), changed.max()));
    }

    private boolean @Nullable [] patchNulls(Vector old) {
        if (old.nulls() == null && values.nulls() == null) {
            return null;
        }
        boolean[] nulls = old.nulls() == null ? new boolean[old.size()] : Arrays.copyOf(old.nulls(), old.size());
        for (int index = 0; index < rows.length; index++) {
            nulls[rows[index]] = values.isNull(index);
        }
        return nulls;
    }

    private Vector patchValues(Vector old) {
        int[] picks = new int[old.size()];
        Arrays.setAll(picks, row -> row);
        for (int index = 0; index < rows.length; index++) {
            picks[rows[index]] = old.size() + index;
        }
        return pick(old, picks, picks.length);
    }

    /** Picks among the old values followed by the new. */
    private Vector pick(Vector old, int[] picks, int count) {
        VectorBuffer both = VectorBuffer.of(old.lane());
        both.reserve(old.size() + rows.length);
        both.append(old, 0, old.size());
        both.append(values, 0, rows.length);
        VectorBuffer picked = VectorBuffer.of(old.lane());
        picked.gather(both.view(), picks, 0, count);
        return picked.view();
    }

    /** Adds the new values to the dictionary, so that the other rows need not be spelled out. */
    private Vector patchCodes(DictionaryVector old) {
        BytesBuffer entries = new BytesBuffer();
        entries.append(old.dictionary(), 0, old.dictionary().size());
        Value previous = null;
        for (int index = 0; index < rows.length; index++) {
            Value value = values.get(index);
            if (value != null && !value.equals(previous)) {
                entries.append(value);
                previous = value;
            }
            old.codes()[rows[index]] = entries.size() - 1;
        }
        return new DictionaryVector(old.size(), old.codes(), patchNulls(old), (BytesVector) entries.view());
    }
}
