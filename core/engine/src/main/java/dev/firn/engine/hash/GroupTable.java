package dev.firn.engine.hash;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0, in order of arrival; NULL is a value like any other. One thread adds. Once it has
 * finished, any number of threads may read, each through a {@link Cursor}.
 */
public final class GroupTable {
    /** Ranges that keep moving would otherwise rebuild the index without end. */
    private static final int MAX_DIRECT_BUILDS = 48;

    private final List<Lane> lanes;
    private final BytesInterner[] interners;
    private final KeyStore store;
    private Cursor adder;

    private @Nullable KeyIndex index;
    private int directBuilds;
    private int expectedKeys;
    private boolean scattered;
    private boolean mayAscend;

    public GroupTable(List<Lane> lanes) {
        this.lanes = lanes;
        interners = Stream.generate(BytesInterner::new).limit(lanes.size()).toArray(BytesInterner[]::new);
        store = new KeyStore(lanes.size());
        adder = new Cursor();
    }

    /** Says that the keys are one hash partition of many, and so fill their range thinly. */
    public void expectScatteredKeys() {
        scattered = true;
    }

    /** Says that keys will be looked for in the order in which they are added, if at all. */
    public void expectSearchesInOrder() {
        mayAscend = true;
    }

    /** Saves growing in steps. */
    public void expect(int keys) {
        expectedKeys = keys;
        store.reserve(keys);
    }

    /** Forgets all keys. Text that was read from it stays valid. */
    public void clear() {
        Arrays.setAll(interners, _ -> new BytesInterner());
        adder = new Cursor();
        store.clear();
        directBuilds = 0;
        index = index != null && index.tryClear() ? index : null;
    }

    public int size() {
        return store.size;
    }

    public void add(Batch keys, int[] ids) {

        Words[] words = adder.encode(keys, true);
        boolean covered = true;
        for (int column = 0; column < words.length; column++) {
            // Bounds can be far looser than the rows, as after a join, and would waste an index's bits.
            if (index == null || !index.covers(column, words[column])) {
                words[column] = words[column].tightened(keys.size());
                covered &= index != null && index.covers(column, words[column]);
            }
        }
        store.prepare(words, keys.size());
        if (index == null || !index.takes(words, keys.size(), covered)) {
            KeyIndex ascending =
                    index == null && mayAscend ? AscendingIndex.startingWith(store, words, keys.size()) : null;
            index = ascending != null ? ascending : rebuild(keys.size());
        }
        index.add(words, keys.size(), adder.scratch, ids);
    }

    private KeyIndex rebuild(int newRows) {
        boolean sparse = scattered
                || index instanceof ProbingIndex
                || (index instanceof DirectIndex direct ? direct.isWasteful() : !DirectIndex.isCheap(store));
        KeyIndex built = null;
        if (lanes.isEmpty() || ((!sparse || DirectIndex.isDense(store)) && directBuilds++ < MAX_DIRECT_BUILDS)) {
            built = DirectIndex.around(store);
        }
        int keys = Math.max(expectedKeys, store.size + newRows);
        built = built != null ? built : PackedIndex.around(store, keys);
        built = built != null ? built : new HashIndex(store, keys);
        long[] scratch = new long[Math.min(store.size, Batch.MAX_ROWS)];
        for (int from = 0; from < store.size; from += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, store.size - from);
            built.restore(store.read(from, count), count, scratch, from);
        }
        return built;
    }

    /** Whether most keys are found by hashing. If not, neighbouring keys lie near each other in memory. */
    public boolean isHashed() {
        return index instanceof ProbingIndex
                || Arrays.stream(interners).anyMatch(interner -> interner.size() > size() / 2);
    }

    /** Whether keys are found by position, but come in no order that would keep them in the cache. */
    public boolean jumpsAbout() {
        return index instanceof DirectIndex direct && direct.jumpsAbout();
    }

    public Cursor cursor() {
        return new Cursor();
    }

    public long retainedBytes() {
        long bytes = 8L * store.words.length + (index == null ? 0 : index.retainedBytes());
        for (BytesInterner interner : interners) {
            bytes += interner.retainedBytes();
        }
        return bytes;
    }

    /** One thread's way to read the table. */
    public final class Cursor {
        private final KeyCodec[] codecs = new KeyCodec[lanes.size()];
        private long[] scratch = {};
        private final long[][] decoded = new long[lanes.size()][0];

        private Cursor() {
            Arrays.setAll(codecs, column -> new KeyCodec(lanes.get(column), interners[column]));
        }

        /** Gives each row's id, or -1. */
        public void find(Batch keys, int[] ids) {
            if (index == null || lanes.isEmpty()) {
                Arrays.fill(ids, 0, keys.size(), size() - 1);
            } else {
                Words[] words = encode(keys, false);
                index.find(words, keys.size(), scratch, ids);
            }
        }

        /** The keys of the first {@code count} ids, valid until the next call. */
        public Batch keys(int[] ids, int count) {
            List<Vector> columns = new ArrayList<>(codecs.length);
            for (int column = 0; column < codecs.length; column++) {
                long[] words = decoded[column].length < count ? new long[count] : decoded[column];
                decoded[column] = words;
                for (int row = 0; row < count; row++) {
                    words[row] = store.words[ids[row] * codecs.length + column];
                }
                columns.add(codecs[column].decode(words, count));
            }
            return new Batch(count, columns);
        }

        private Words[] encode(Batch keys, boolean add) {
            scratch = scratch.length < keys.size() ? new long[keys.size()] : scratch;
            Words[] words = new Words[codecs.length];
            for (int column = 0; column < words.length; column++) {
                words[column] = codecs[column].encode(keys.column(column), add);
            }
            return words;
        }
    }
}
