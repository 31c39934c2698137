package dev.firn.warehouse.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.store.StoredFile;
import dev.firn.sql.plan.Zones;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.pekko.actor.Address;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZoningTest {
    private static final int ROWS = 1000;

    @ParameterizedTest
    @CsvSource({"2, 2", "2, 5", "60, 2", "61, 3", "1000, 7"})
    void eachWorkerGetsAnEqualPartAndMostlyWhatItCaches(int partitions, int workers) {
        Zones zones = zones(partitions, workers, index -> Bounds.between(ROWS * index, ROWS * index + ROWS - 1))
                .orElseThrow();

        int[] counts = new int[workers];
        IntStream.range(0, ROWS * partitions).forEach(key -> counts[zones.workerAt(key)]++);
        assertThat(Arrays.stream(counts)).allMatch(count -> Math.abs(count - ROWS * partitions / workers) < ROWS / 20);
        Rendezvous owners = owners(workers);
        assertThat(IntStream.range(0, partitions)
                        .filter(index -> zones.workerAt((long) ROWS * index) != owners.nodeOf("data/" + index)))
                .hasSizeLessThanOrEqualTo(2 + partitions / 6);
    }

    @Test
    void partitionsThatOverlapOrShareOneKeyGiveNone() {
        assertThat(zones(20, 3, index -> Bounds.between(index, 1000 + index))).isEmpty();
        assertThat(zones(20, 3, index -> Bounds.between(index / 10, index / 10)))
                .isEmpty();
        assertThat(zones(20, 3, _ -> Bounds.UNKNOWN)).isEmpty();
        assertThat(zones(20, 3, _ -> Bounds.ALL_NULL)).isEmpty();
    }

    @Test
    void lateRowsAndOneScatteredPartitionDoNoHarm() {
        assertThat(zones(20, 3, index -> Bounds.between(100 * index - 10, 100 * index + 110)))
                .isPresent();
        assertThat(zones(
                        20,
                        3,
                        index -> index == 19 ? Bounds.between(0, 1900) : Bounds.between(100 * index, 100 * index + 99)))
                .isPresent();
    }

    private static Optional<Zones> zones(int partitions, int workers, IntFunction<Bounds> keys) {
        List<PartitionVersion> versions = IntStream.range(0, partitions)
                .mapToObj(index -> PartitionVersion.of(new StoredFile("data/" + index, 1), ROWS))
                .toList();
        return Zoning.of(versions, IntStream.range(0, partitions).mapToObj(keys).toList(), owners(workers), workers);
    }

    private static Rendezvous owners(int workers) {
        return new Rendezvous(IntStream.range(0, workers)
                .mapToObj(node -> new Address("pekko", "firn", "127.0.0.1", 9000 + node))
                .toList());
    }
}
