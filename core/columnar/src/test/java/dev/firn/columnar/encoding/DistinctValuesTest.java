package dev.firn.columnar.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.stats.DistinctValues;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.stats.ValueSummary;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.vector.LongVector;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistinctValuesTest {
    private static final int FILES = 12;
    private static final int ROWS = 50_000;

    @ParameterizedTest
    @CsvSource({"30000, 0, 30000", "100000, 0, 100000", "5000, 1, 60000"})
    void filesThatShareValuesCountThemOnce(int valuesEach, int movesOn, int expected) {
        Random random = new Random(1);
        DistinctValues all = DistinctValues.NONE;
        for (int file = 0; file < FILES; file++) {
            long first = (long) file * movesOn * valuesEach;
            long[] values = random.longs(ROWS, first, first + valuesEach)
                    .map(value -> value * 1_000_003)
                    .toArray();
            ValueSummary summary = new ValueSummary(true);
            new ChunkEncoder().encode(List.of(LongVector.measure(ROWS, values, null)), new TextDictionary(), summary);
            byte[] stored = new FileStats(List.of(summary.stats(0, DataType.INTEGER))).toBytes();
            all = all.plus(DistinctValues.of(FileStats.fromBytes(stored).column(0)));
        }

        assertThat((double) all.estimate(FILES * ROWS)).isBetween(0.7 * expected, 1.3 * expected);
    }

    @ParameterizedTest
    @CsvSource({
        "1 2 5; 6 9, true",
        "1 2 5; 5 9, false",
        "1 2 2; 6 9, false",
        "1 2 5; 9 6 9, false",
        "1 3; 4 5; 2 3, false"
    })
    void aFileIsUniqueOnlyIfItsValuesRiseThroughAllBlocks(String blocks, boolean expected) {
        ValueSummary file = new ValueSummary(true);
        for (String block : blocks.split("; ", -1)) {
            long[] values =
                    Stream.of(block.split(" ")).mapToLong(Long::parseLong).toArray();
            ValueSummary part = file.newPart();
            new ChunkEncoder()
                    .encode(List.of(LongVector.measure(values.length, values, null)), new TextDictionary(), part);
            file.merge(part);
        }
        byte[] stored = new FileStats(List.of(file.stats(0, DataType.INTEGER))).toBytes();
        assertThat(FileStats.fromBytes(stored).column(0).unique()).isEqualTo(expected);
    }
}
