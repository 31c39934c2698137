package dev.firn.engine.hash;

import java.util.Arrays;
import java.util.List;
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
    private static final int SAMPLED_ROWS = 32;
    private static final int FREE_ENTRIES = 1 << 22;

    private final KeyStore store;
    private final KeyPacking packing;
    /** Each entry is an id plus one. */
    private final int[][] pages;

    private long entries;
    private boolean jumpsAbout;

    private DirectIndex(KeyStore store, KeyPacking packing) {
        this.store = store;
        this.packing = packing;
        pages = new int[1 << Math.max(0, packing.bits() - PAGE_BITS)][];
        Arrays.fill(pages, EMPTY_PAGE);
    }

    /** Whether the keys so far would fill a fair share of the whole array. */
    static boolean isDense(KeyStore store) {
        return KeyPacking.bits(store) <= MAX_BITS
                && 1L << KeyPacking.bits(store) <= (long) store.size * MAX_ENTRIES_PER_KEY;
    }

    /** Whether the whole array would be small, however few keys it held. */
    static boolean isCheap(KeyStore store) {
        return KeyPacking.bits(store) <= Integer.numberOfTrailingZeros(FREE_ENTRIES);
    }

    /** An index with room around the store's ranges, or null if they are too wide. */
    static @Nullable DirectIndex around(KeyStore store) {
        int spare = MAX_BITS - KeyPacking.bits(store);
        if (spare < 0) {
            return null;
        }
        List<Integer> columns = KeyPacking.narrowestFirst(store);
        int[] room = new int[store.width];
        for (int column : columns) {
            // Room in the top field costs only empty pages; room in a lower one spreads the keys out.
            boolean mayGrow = KeyPacking.bits(store, column) < 8 && store.size > KEYS_CHEAP_TO_REBUILD;
            room[column] = Math.min(spare, column == columns.getLast() ? 2 : mayGrow ? 1 : 0);
            spare -= room[column];
        }
        return new DirectIndex(store, new KeyPacking(store, column -> room[column]));
    }

    @Override
    public boolean covers(int column, Words words) {
        return packing.covers(column, words);
    }

    @Override
    public boolean tryClear() {
        return false;
    }

    boolean isWasteful() {
        return entries > (long) store.size * MAX_ENTRIES_PER_KEY + FREE_ENTRIES;
    }

    @Override
    public boolean takes(Words[] keys, int rows, boolean covered) {
        return covered && !isWasteful();
    }

    @Override
    public void add(Words[] keys, int rows, long[] positions, int[] ids) {
        packing.pack(keys, rows, positions);
        noteJumps(rows, positions);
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

    private void noteJumps(int rows, long[] positions) {
        int jumps = 0;
        for (int row = 1; row < Math.min(rows, SAMPLED_ROWS); row++) {
            jumps += Math.abs(positions[row] - positions[row - 1]) > PAGE_MASK ? 1 : 0;
        }
        jumpsAbout = jumps > SAMPLED_ROWS / 2;
    }

    /** Whether the last rows' keys mostly lay far from each other. */
    boolean jumpsAbout() {
        return jumpsAbout;
    }

    @Override
    public void find(Words[] keys, int rows, long[] positions, int[] ids) {
        packing.pack(keys, rows, positions);
        for (int row = 0; row < rows; row++) {
            int position = (int) positions[row];
            ids[row] = position < 0 ? -1 : pages[position >>> PAGE_BITS][position & PAGE_MASK] - 1;
        }
    }

    @Override
    public void restore(Words[] keys, int rows, long[] positions, int firstId) {
        packing.pack(keys, rows, positions);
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

    @Override
    public long retainedBytes() {
        return 4 * (entries + pages.length);
    }
}
