package dev.firn.engine.hash;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * For keys from small ranges: the columns' bits side by side are a position in an array. The array is paged, so a
 * worker that sees one stretch of a sorted key pays for that stretch alone.
 */
final class DirectIndex implements KeyIndex {
    private static final int MAX_BITS = 31;
    private static final int PAGE_BITS = 10;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
    private static final int[] EMPTY_PAGE = new int[1 << PAGE_BITS];
    private static final int MAX_ENTRIES_PER_KEY = 16;
    private static final int KEYS_CHEAP_TO_REBUILD = 20_000;
    private static final int FREE_ENTRIES = 1 << 22;

    /** A value's code is its distance from {@code base}, from 1 to {@code maxCode}. NULL's is 0. */
    private record Field(long base, long maxCode, int shift) {
        boolean holds(long word) {
            return word > base && Long.compareUnsigned(word - base, maxCode) <= 0;
        }

        boolean covers(Words words) {
            return holds(words.min()) && holds(words.max());
        }
    }

    private final KeyStore store;
    private final Field[] fields;
    /** Each entry is an id plus one. */
    private final int[][] pages;

    private long entries;

    private DirectIndex(KeyStore store, Field[] fields, int bits) {
        this.store = store;
        this.fields = fields;
        pages = new int[1 << Math.max(0, bits - PAGE_BITS)][];
        Arrays.fill(pages, EMPTY_PAGE);
    }

    /** The bits that the store's ranges need, or too many. */
    private static int bits(KeyStore store, int column) {
        boolean tame = store.min[column] > -(1L << 62) && store.max[column] < 1L << 62;
        return tame ? 64 - Long.numberOfLeadingZeros(store.max[column] - store.min[column] + 1) : 64;
    }

    private static int bits(KeyStore store) {
        return IntStream.range(0, store.width)
                .map(column -> bits(store, column))
                .sum();
    }

    /** Whether the keys so far would fill a fair share of the whole array. */
    static boolean isDense(KeyStore store) {
        return bits(store) <= MAX_BITS && 1L << bits(store) <= (long) store.size * MAX_ENTRIES_PER_KEY;
    }

    /** Whether the whole array would be small, however few keys it held. */
    static boolean isCheap(KeyStore store) {
        return bits(store) <= Integer.numberOfTrailingZeros(FREE_ENTRIES);
    }

    /** An index with room around the store's ranges, or null if they are too wide. */
    static @Nullable DirectIndex around(KeyStore store) {
        int spare = MAX_BITS - bits(store);
        if (spare < 0) {
            return null;
        }
        List<Integer> narrowestFirst = IntStream.range(0, store.width)
                .boxed()
                .sorted(Comparator.comparingInt(column -> bits(store, column)))
                .toList();
        Field[] fields = new Field[store.width];
        int shift = 0;
        for (int column : narrowestFirst) {
            // Room in the top field costs only empty pages; room in a lower one spreads the keys out.
            int room = Math.min(
                    spare,
                    column == narrowestFirst.getLast()
                            ? 2
                            : bits(store, column) < 8 && store.size > KEYS_CHEAP_TO_REBUILD ? 1 : 0);
            int bits = bits(store, column) + room;
            long maxCode = (1L << bits) - 1;
            long unused = maxCode - (store.max[column] - store.min[column] + 1);
            fields[column] = new Field(store.min[column] - 1 - unused / 4, maxCode, shift);
            spare -= room;
            shift += bits;
        }
        return new DirectIndex(store, fields, shift);
    }

    boolean covers(int column, Words words) {
        return fields[column].covers(words);
    }

    boolean isWasteful() {
        return entries > (long) store.size * MAX_ENTRIES_PER_KEY + FREE_ENTRIES;
    }

    @Override
    public boolean hasRoomFor(Words[] keys, int rows) {
        for (int column = 0; column < fields.length; column++) {
            if (!covers(column, keys[column])) {
                return false;
            }
        }
        return !isWasteful();
    }

    @Override
    public void add(Words[] keys, int rows, long[] positions, int[] ids) {
        locate(keys, rows, positions);
        int[][] table = pages;
        int missing = 0;
        // The first loop has no branch, so the cache misses of many rows overlap.
        for (int row = 0; row < rows; row++) {
            int position = (int) positions[row];
            ids[row] = table[position >>> PAGE_BITS][position & PAGE_MASK] - 1;
            missing |= ids[row];
        }
        for (int row = 0; missing < 0 && row < rows; row++) {
            if (ids[row] < 0) {
                int position = (int) positions[row];
                int id = table[position >>> PAGE_BITS][position & PAGE_MASK] - 1;
                ids[row] = id >= 0 ? id : enter(position, store.append(keys, row));
            }
        }
    }

    @Override
    public void find(Words[] keys, int rows, long[] positions, int[] ids) {
        locate(keys, rows, positions);
        for (int row = 0; row < rows; row++) {
            int position = (int) positions[row];
            ids[row] = position < 0 ? -1 : pages[position >>> PAGE_BITS][position & PAGE_MASK] - 1;
        }
    }

    @Override
    public void restore(Words[] keys, int rows, long[] positions, int firstId) {
        locate(keys, rows, positions);
        for (int row = 0; row < rows; row++) {
            enter((int) positions[row], firstId + row);
        }
    }

    @SuppressWarnings("ReferenceEquality") // All untouched pages are this one array.
    private int enter(int position, int id) {
        if (pages[position >>> PAGE_BITS] == EMPTY_PAGE) {
            pages[position >>> PAGE_BITS] = new int[EMPTY_PAGE.length];
            entries += EMPTY_PAGE.length;
        }
        pages[position >>> PAGE_BITS][position & PAGE_MASK] = id + 1;
        return id;
    }

    /** A key outside the ranges gets -1. */
    private void locate(Words[] keys, int rows, long[] positions) {
        Arrays.fill(positions, 0, rows, 0);
        for (int column = 0; column < fields.length; column++) {
            Field field = fields[column];
            long[] words = keys[column].values();
            long base = field.base();
            int shift = field.shift();
            if (field.covers(keys[column]) && !keys[column].hasNull()) {
                for (int row = 0; row < rows; row++) {
                    positions[row] |= (words[row] - base) << shift;
                }
            } else {
                for (int row = 0; row < rows; row++) {
                    long word = words[row];
                    positions[row] |= field.holds(word) ? (word - base) << shift : word == Words.NULL ? 0 : -1;
                }
            }
        }
    }

    @Override
    public long retainedBytes() {
        return 4 * (entries + pages.length);
    }
}
