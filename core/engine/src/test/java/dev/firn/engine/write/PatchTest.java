package dev.firn.engine.write;

import static dev.firn.engine.write.ChangeWriter.UPDATE;
import static dev.firn.engine.write.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.PartitionVersion.Replacement;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One partition of three blocks, with a column to update and another that makes its rows costly to move. */
class PatchTest {
    private static final int BLOCK = Directory.BLOCK_ROWS;
    private static final int ROWS = 2 * BLOCK + 30_000;

    @SuppressWarnings("ImmutableEnumChecker")
    enum Kind {
        INTEGER(DataType.INTEGER, random -> Int128.of(random.nextInt(1 << 30))),
        WIDE(DataType.INTEGER, random -> new Int128(random.nextInt(2), random.nextLong())),
        FLOAT(DataType.FLOAT, random -> new Real(random.nextDouble())),
        TEXT(DataType.VARCHAR, random -> Bytes.of(Long.toHexString(random.nextLong() >>> random.nextInt(32))));

        private final DataType type;
        private final Function<Random, Value> draw;

        Kind(DataType type, Function<Random, Value> draw) {
            this.type = type;
            this.draw = draw;
        }
    }

    private final Random random = new Random(5);
    private final List<@Nullable Value> model = new ArrayList<>();
    private TestTable table;

    private void load(DataType type, Supplier<@Nullable Value> values) {
        table = new TestTable(ROWS, type, DataType.INTEGER, DataType.INTEGER);
        IntStream.range(0, ROWS).forEach(_ -> model.add(values.get()));
        table.insert(model.stream()
                .map(value -> row(value, random.nextLong(), random.nextLong()))
                .toList());
    }

    @AfterEach
    void close() {
        table.close();
    }

    /** Gives the bytes written. */
    private long update(IntPredicate wanted, Supplier<@Nullable Value> values) {
        List<List<@Nullable Value>> changes = new ArrayList<>();
        IntStream.range(0, ROWS).filter(wanted).forEach(row -> {
            model.set(row, values.get());
            changes.add(row(row, UPDATE, model.get(row), null, null, null));
        });
        Collections.shuffle(changes, random);
        return table.change(List.of(0), changes, true, false).delta().bytesWritten();
    }

    private List<@Nullable Value> scan(Expr filter) {
        return table.scan(List.of(table.column(0)), filter, List.of(), true).stream()
                .map(List::getFirst)
                .toList();
    }

    private void assertMatchesModel(Boolean... replacementsArePatches) {
        assertThat(table.partitions).hasSize(1);
        assertThat(table.partitions.getFirst().replacements())
                .extracting(Replacement::isPatch)
                .containsExactly(replacementsArePatches);
        // Compared as a whole, so that a failure does not print every row.
        assertThat(scan(Expr.TRUE).equals(model)).isTrue();
    }

    private ColumnStats stats() {
        PartitionVersion version = table.partitions.getFirst();
        return version.stats(0, null, key -> Objects.requireNonNull(table.stats.get(key)));
    }

    @ParameterizedTest
    @EnumSource
    void patchesGrowUntilTheColumnIsReplaced(Kind kind) {
        Supplier<@Nullable Value> values = () -> random.nextInt(30) == 0 ? null : kind.draw.apply(random);
        load(kind.type, values);

        long patched = update(row -> row >= 2 * BLOCK && row % 3 == 0, values);
        assertMatchesModel(true);
        update(row -> row < BLOCK && row % 17 == 0, values);
        table.dropCaches();
        assertMatchesModel(true);
        update(row -> row % 19 == 0 || row == BLOCK - 1 || row == BLOCK, values);
        assertMatchesModel(true);

        long replaced = update(row -> row % 4 == 1, values);
        assertMatchesModel(false);
        assertThat(patched).isLessThan(replaced / 15);

        update(row -> row % 23 == 0, values);
        table.remoteDelay = () -> {};
        table.dropCaches();
        assertMatchesModel(false, true);
    }

    @Test
    void boundsCoverWhatAPatchBrings() {
        load(DataType.INTEGER, () -> Int128.of(random.nextInt(1 << 30)));
        Int128 low = Int128.of(-5);

        update(row -> row / BLOCK == 1 && row % 100 == 0, () -> low);
        update(row -> row / BLOCK == 2 && row % 10 == 0, () -> null);

        assertMatchesModel(true);
        assertThat(scan(new Expr.In(table.column(0), List.of(low))))
                .hasSize(Collections.frequency(model, low))
                .isNotEmpty();
        assertThat(scan(new Expr.IsNull(table.column(0)))).hasSize(3000);
        assertThat(stats().exact()).isFalse();
        assertThat(stats().bounds())
                .extracting(Bounds::min, Bounds::mayHaveNull)
                .containsExactly(low, true);
    }

    @Test
    void textWithADictionaryIsReplacedWhole() {
        Supplier<@Nullable Value> values = () -> Bytes.of("clerk " + random.nextInt(200));
        load(DataType.VARCHAR, values);

        update(row -> row % 10 == 0, values);

        assertMatchesModel(false);
    }
}
