package dev.firn.functions.collecting;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pairs of a key and a value, end to end after a word of their lengths. Accumulators extend it, because each object
 * between a group and its bytes costs a cache miss for every row.
 */
abstract class KeyedValues {
    private static final byte[] NO_BYTES = {};
    private static final int FIRST_BYTES = 96;
    /** A smaller array is copied to grow. A larger one stays as it is, and the next begins. */
    private static final int MIN_PIECE_BYTES = 4 << 10;

    private static final int MAX_PIECE_BYTES = 256 << 10;
    /** Room for {@link ByteSearch#copyOver}. */
    private static final int SPARE_BYTES = 2 * Long.BYTES;

    private record Pair(Bytes key, Bytes value) {}

    private @Nullable List<Bytes> pieces;
    private long inPieces;
    private byte[] last = NO_BYTES;
    private int end;
    private int size;
    private boolean hasKeys;

    final int size() {
        return size;
    }

    final long bytes() {
        return inPieces + last.length;
    }

    final void append(Bytes key, Bytes value) {
        int at = extend(Long.BYTES + key.length() + value.length()) + Long.BYTES;
        ByteSearch.putWord(last, at - Long.BYTES, ((long) key.length() << Integer.SIZE) | value.length());
        if (key.length() > 0) {
            ByteSearch.copyOver(key.array(), key.offset(), last, at, key.length());
            hasKeys = true;
        }
        ByteSearch.copyOver(value.array(), value.offset(), last, at + key.length(), value.length());
        size++;
    }

    final void appendAll(KeyedValues other) {
        if (other.pieces != null) {
            endPiece().addAll(other.pieces);
            inPieces += other.inPieces;
        }
        int at = extend(other.end);
        System.arraycopy(other.last, 0, last, at, other.end);
        size = Math.addExact(size, other.size);
        hasKeys |= other.hasKeys;
    }

    /** Where that many new bytes begin in the last array. */
    private int extend(int bytes) {
        if (bytes > last.length - SPARE_BYTES - end) {
            int usual = Math.clamp(2L * last.length, FIRST_BYTES, MAX_PIECE_BYTES);
            if (end >= MIN_PIECE_BYTES) {
                endPiece();
            }
            last = Arrays.copyOf(last, Math.max(usual, end + bytes + SPARE_BYTES));
        }
        end += bytes;
        return end - bytes;
    }

    private List<Bytes> endPiece() {
        List<Bytes> all = pieces == null ? new ArrayList<>() : pieces;
        all.add(new Bytes(last, 0, end));
        inPieces += last.length;
        pieces = all;
        last = NO_BYTES;
        end = 0;
        return all;
    }

    /** Keeps the first pairs in the order of the keys, equal keys in their order so far. */
    final void sort(boolean descending, int limit) {
        if (!hasKeys && size <= limit) {
            return;
        }
        Pair[] pairs = new Pair[size];
        Cursor cursor = new Cursor();
        Arrays.setAll(pairs, _ -> new Pair(cursor.next().key(), cursor.value()));
        Comparator<Pair> byKey = (left, right) -> Bytes.compare(left.key(), right.key());
        Arrays.sort(pairs, descending ? byKey.reversed() : byKey);
        last = NO_BYTES;
        pieces = null;
        inPieces = 0;
        end = 0;
        size = 0;
        for (int index = 0; index < Math.min(limit, pairs.length); index++) {
            append(pairs[index].key(), pairs[index].value());
        }
    }

    /** Reads the pairs in turn. It starts before the first. */
    final class Cursor {
        private int nextPiece;
        private byte[] array = NO_BYTES;
        private int arrayEnd;
        private int keyStart;
        private int valueStart;
        private int valueEnd;

        Cursor next() {
            while (valueEnd == arrayEnd) {
                Bytes piece = pieces != null && nextPiece < pieces.size() ? pieces.get(nextPiece++) : null;
                array = piece == null ? last : piece.array();
                arrayEnd = piece == null ? end : piece.length();
                valueEnd = 0;
            }
            long lengths = ByteSearch.word(array, valueEnd);
            keyStart = valueEnd + Long.BYTES;
            valueStart = keyStart + (int) (lengths >>> Integer.SIZE);
            valueEnd = valueStart + (int) lengths;
            return this;
        }

        Bytes key() {
            return new Bytes(array, keyStart, valueStart - keyStart);
        }

        Bytes value() {
            return new Bytes(array, valueStart, valueEnd - valueStart);
        }
    }
}
