package dev.firn.warehouse.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.encoding.Chunk;
import dev.firn.columnar.encoding.ChunkEncoder;
import dev.firn.columnar.encoding.ChunkReader;
import dev.firn.columnar.encoding.LightForm;
import dev.firn.columnar.encoding.Rows;
import dev.firn.columnar.encoding.TextDictionary;
import dev.firn.columnar.stats.ValueSummary;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.LongVector;
import dev.firn.engine.cache.ChunkCache;
import dev.firn.engine.cache.ChunkCache.Key;
import dev.firn.engine.cache.ChunkCache.Pinned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarehouseCacheTest {
    private static final int CAPACITY = 1 << 20;
    private static final Duration NEVER = Duration.ofDays(1);

    @TempDir
    Path folder;

    /** A chunk of about 4 kB whose first value is the block's number. */
    private static LightForm chunk(int block) {
        long[] values = new Random(block).longs(480).toArray();
        values[0] = block;
        return new ChunkEncoder()
                .encode(
                        List.of(LongVector.measure(values.length, values, null)),
                        new TextDictionary(),
                        new ValueSummary(true));
    }

    private static void assertHolds(Pinned pinned, int block) {
        Chunk chunk = new Chunk(pinned.chunk(), new TextDictionary()::entries);
        assertThat(new ChunkReader().read(chunk, Rows.range(0, 1)).get(0)).isEqualTo(Int128.of(block));
    }

    /** Reads as a scan does, and gives the number of hits. */
    private static int scan(ChunkCache cache, String file, int blocks) {
        int hits = 0;
        for (int block = 0; block < blocks; block++) {
            Key key = new Key(1, file, 0, block);
            Pinned found = cache.get(key);
            hits += found == null ? 0 : 1;
            try (Pinned pinned = found == null ? cache.put(key, chunk(block)) : found) {
                assertHolds(pinned, block);
            }
        }
        return hits;
    }

    @Test
    void keepsItsEntriesWhenTheIndexMovesOffTheHeapAndStaysRightUnderManyThreads() throws InterruptedException {
        try (WarehouseCache cache = new WarehouseCache(folder, CAPACITY, Duration.ofMillis(100))) {
            assertThat(scan(cache, "early", 50)).isZero();
            assertThat(cache.index().awaitOffHeap()).isTrue();
            assertThat(scan(cache, "early", 50)).isEqualTo(50);
            IntStream.range(0, 12).parallel().forEach(task -> scan(cache, "file" + task % 3, 400));
            assertThat(cache.bytes()).isBetween(CAPACITY / 2L, (long) CAPACITY);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void oneLargeScanLeavesWhatIsReadOften() {
        try (WarehouseCache cache = new WarehouseCache(folder, CAPACITY, NEVER)) {
            scan(cache, "hot", 100);
            scan(cache, "hot", 100);
            scan(cache, "huge", 3000);
            assertThat(scan(cache, "hot", 100)).isEqualTo(100);
        }
    }

    @Test
    void whatIsReadOftenNowDisplacesWhatWasOnce() {
        try (WarehouseCache cache = new WarehouseCache(folder, CAPACITY, NEVER)) {
            IntStream.range(0, 3).forEach(_ -> scan(cache, "old", 230));
            IntStream.range(0, 8).forEach(_ -> scan(cache, "new", 150));
            assertThat(scan(cache, "new", 150)).isEqualTo(150);
        }
    }

    @Test
    void clearingSparesOtherWarehousesAndChunksInUse() {
        try (WarehouseCache cache = new WarehouseCache(folder, CAPACITY, NEVER);
                Pinned pinned = cache.put(new Key(1, "a", 0, 7), chunk(7))) {
            cache.put(new Key(2, "a", 0, 7), chunk(7)).close();
            cache.clear(1);
            assertThat(cache.contains(new Key(2, "a", 0, 7))).isTrue();
            assertThat(cache.contains(new Key(1, "a", 0, 7))).isFalse();
            assertHolds(pinned, 7);
        }
    }

    @Test
    void scansGoOnWhenNothingCanBeCached() throws IOException {
        try (WarehouseCache unwritable =
                        new WarehouseCache(Files.createFile(folder.resolve("a file")), CAPACITY, NEVER);
                WarehouseCache none = new WarehouseCache(folder, 0, NEVER)) {
            assertThat(scan(unwritable, "a", 3) + scan(unwritable, "a", 3) + scan(none, "a", 3) + scan(none, "a", 3))
                    .isZero();
        }
    }
}
