package dev.firn.engine.hash;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class HashIndexTest {
    private static final int ROWS = 4;

    /** In a table of 16 places, keys that share a tag often meet. */
    @Property(tries = 2000, seed = "1")
    void keysWithEqualTagsStayApart(@ForAll Random random) {
        long upper = random.nextInt();
        long key = (upper << 32) | Integer.toUnsignedLong(random.nextInt());
        long[] pool = {
            Words.NULL,
            (upper << 32) | Integer.toUnsignedLong((int) upper ^ Integer.MIN_VALUE),
            key,
            key + 1,
            key ^ 0x1_0000_0001L
        };
        KeyStore store = new KeyStore(1);
        HashIndex index = new HashIndex(store, ROWS);
        List<Long> added = new ArrayList<>();
        int[] ids = new int[ROWS];
        for (int round = 0; round < 2; round++) {
            long[] values = random.ints(ROWS, 0, pool.length)
                    .mapToLong(place -> pool[place])
                    .toArray();
            boolean hasNull = LongStream.of(values).anyMatch(value -> value == Words.NULL);
            Words[] keys = {new Words(values, 0, 0, hasNull).tightened(ROWS)};

            index.find(keys, ROWS, new long[ROWS], ids);
            assertThat(ids)
                    .isEqualTo(LongStream.of(values).mapToInt(added::indexOf).toArray());

            store.prepare(keys, ROWS);
            index.add(keys, ROWS, new long[ROWS], ids);
            LongStream.of(values).filter(value -> !added.contains(value)).forEach(added::add);
            assertThat(ids)
                    .isEqualTo(LongStream.of(values).mapToInt(added::indexOf).toArray());
        }
    }
}
