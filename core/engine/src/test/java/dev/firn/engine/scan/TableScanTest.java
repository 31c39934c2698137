package dev.firn.engine.scan;

import static dev.firn.engine.write.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.compile.Selector;
import dev.firn.engine.pipeline.Counters.Counter;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.write.ChangeWriter;
import dev.firn.engine.write.TestTable;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.session.SessionSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TableScanTest {
    private static final DataType[] TYPES = {
        DataType.INTEGER, DataType.INTEGER, DataType.INTEGER, DataType.VARCHAR, DataType.VARCHAR, DataType.FLOAT
    };

    @Property(tries = 10, seed = "7", shrinking = ShrinkingMode.OFF)
    void aFilteredScanGivesTheRowsThatTheInterpreterPasses(@ForAll long seed) {
        Random random = new Random(seed);
        int count = 1 + random.nextInt(random.nextBoolean() ? 300 : 6000);
        List<List<@Nullable Value>> rows = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            rows.add(row(
                    index / 50,
                    random.nextInt(9) == 0 ? null : (Object) (100 * random.nextInt(300)),
                    index % 1500 == 7 ? new Int128(random.nextInt(), 1) : Int128.of(random.nextLong() >> 30),
                    random.nextInt(9) == 0 ? null : "v" + random.nextInt(20),
                    "é".repeat(index % 40) + random.nextInt(),
                    new Real(random.nextInt(50) == 0 ? Double.NaN : random.nextInt(100) / 4.0)));
        }
        try (TestTable table = new TestTable(1 + random.nextInt(count) + count / 20, TYPES)) {
            table.insert(rows);
            table.dropCaches();
            for (int query = 0; query < 12; query++) {
                Expr filter = Exprs.and(IntStream.rangeClosed(0, random.nextInt(3))
                        .mapToObj(_ -> condition(table, rows, random))
                        .toList());
                List<List<@Nullable Value>> expected = rows.stream()
                        .filter(values -> Int128.ONE.equals(Interpreter.evaluate(filter, values::get)))
                        .toList();
                assertThat(table.scan(table.allColumns(), filter, List.of(), query % 3 != 0))
                        .as("%s", filter)
                        .isEqualTo(expected);
            }
        }
    }

    private static Expr condition(TestTable table, List<List<@Nullable Value>> rows, Random random) {
        int place = random.nextInt(TYPES.length);
        Column column = table.column(place);
        List<Value> samples = random.ints(1 + random.nextInt(8), 0, rows.size())
                .mapToObj(index -> rows.get(index).get(place))
                .filter(Objects::nonNull)
                .map(Value.class::cast)
                .toList();
        Comparison operator = Comparison.values()[random.nextInt(6)];
        return switch (samples.isEmpty() ? 0 : random.nextInt(8)) {
            case 0 -> new Expr.IsNull(column);
            case 1 -> new Expr.Not(condition(table, rows, random));
            case 2 -> new Expr.In(column, samples);
            case 3 -> new Expr.Or(List.of(new Expr.IsNull(column), condition(table, rows, random)));
            case 4 -> new Compare(operator, new Literal(samples.getFirst(), column.type()), column);
            default -> new Compare(operator, column, new Literal(samples.getFirst(), column.type()));
        };
    }

    private static Expr compare(Expr left, Comparison operator, long value) {
        return new Compare(operator, left, new Literal(Int128.of(value), DataType.INTEGER));
    }

    @Test
    void opensOnlyTheBlocksThatCanMatch() {
        try (TestTable table = new TestTable(150_000, DataType.INTEGER)) {
            table.insert(IntStream.range(0, 300_000).mapToObj(TestTable::row).toList());
            table.dropCaches();
            List<Column> output = List.of(table.column(0), TestTable.ROW_ID);
            Expr filter = compare(table.column(0), Comparison.EQUAL, 290_000);
            assertThat(table.scan(output, filter, List.of(), true)).containsExactly(row(290_000, (1L << 32) + 140_000));
            assertThat(table.lastScan.get(Counter.PARTITIONS_SCANNED)).isEqualTo(1);
            assertThat(table.lastScan.get(Counter.BYTES_SCANNED_FROM_CACHE)).isZero();
            long oneBlock = table.lastScan.get(Counter.BYTES_SCANNED);

            table.scan(output, filter, List.of(), false);
            assertThat(table.lastScan.get(Counter.PARTITIONS_SCANNED)).isEqualTo(2);
            assertThat(table.lastScan.get(Counter.BYTES_SCANNED_FROM_CACHE))
                    .isEqualTo(oneBlock)
                    .isPositive();
        }
    }

    @Test
    void aColdScanOfARemoteStoreOverlapsItsReadsAndAWarmOneMakesNone() {
        try (TestTable table = new TestTable(10, DataType.INTEGER, DataType.VARCHAR)) {
            List<List<@Nullable Value>> rows = IntStream.range(0, 400)
                    .mapToObj(index -> row(index, "v" + index))
                    .toList();
            table.insert(rows);
            table.dropCaches();
            AtomicInteger waiting = new AtomicInteger();
            Queue<Integer> overlaps = new ConcurrentLinkedQueue<>();
            table.remoteDelay = () -> {
                overlaps.add(waiting.incrementAndGet());
                LockSupport.parkNanos(20_000_000);
                waiting.decrementAndGet();
            };
            assertThat(table.rows()).isEqualTo(rows);
            assertThat(overlaps)
                    .as("a directory and two chunks for each partition")
                    .hasSize(40 * 3)
                    .anyMatch(count -> count > 4);
            assertThat(table.rows()).isEqualTo(rows);
            assertThat(overlaps).hasSize(40 * 3);
        }
    }

    @Test
    void runtimeFiltersSkipPartitionsAndRows() {
        RuntimeFilter onlySeven = new RuntimeFilter() {
            @Override
            public boolean mightMatch(Bounds bounds) {
                return bounds.intersect(Bounds.between(7, 7)).mayHaveValue();
            }

            @Override
            public boolean filtersRows() {
                return true;
            }

            @Override
            public int select(Vector values, int[] rowsOut) {
                return new Selector(
                                List.of(new Column(0, DataType.INTEGER)),
                                compare(new Column(0, DataType.INTEGER), Comparison.EQUAL, 7))
                        .select(new Batch(values.size(), List.of(values)), rowsOut);
            }
        };
        try (TestTable table = new TestTable(5, DataType.INTEGER)) {
            table.insert(IntStream.range(0, 20).mapToObj(TestTable::row).toList());
            List<RuntimeFilter.OnColumn> filters = List.of(new RuntimeFilter.OnColumn(table.column(0), onlySeven));
            assertThat(table.scan(table.allColumns(), Expr.TRUE, filters, true)).containsExactly(row(7));
            assertThat(table.lastScan.get(Counter.PARTITIONS_SCANNED)).isEqualTo(1);
        }
    }

    @Test
    void aFailingConditionSeesOnlyRowsThatAreStillLive() {
        try (TestTable table = new TestTable(1000, DataType.INTEGER, DataType.VARCHAR)) {
            table.insert(IntStream.range(0, 100)
                    .mapToObj(index -> row(index, index == 50 ? "oops" : "" + index % 2))
                    .toList());
            Expr isOne = compare(
                    new Casts(SessionSettings.DEFAULTS).explicit(table.column(1), DataType.INTEGER),
                    Comparison.EQUAL,
                    1);
            Expr guarded = Exprs.and(List.of(compare(table.column(0), Comparison.NOT_EQUAL, 50), isOne));
            assertThat(table.scan(table.allColumns(), guarded, List.of(), true)).hasSize(50);
            assertThatThrownBy(() -> table.scan(table.allColumns(), isOne, List.of(), true))
                    .hasMessageContaining("oops");

            table.change(List.of(), List.of(row(50, ChangeWriter.DELETE, null, null)), true, false);
            assertThat(table.scan(table.allColumns(), isOne, List.of(), true)).hasSize(50);
        }
    }

    @Test
    void aColumnAddedLaterHasItsDefaultInOldRows() {
        try (TestTable table = new TestTable(1000, DataType.INTEGER)) {
            table.insert(List.of(row(1), row(2)));
            table.columns.add(new StoredColumn(5, "ADDED", DataType.VARCHAR, true, Bytes.of("old")));
            table.insert(List.of(row(3, "new")));
            Expr isOld = new Compare(Comparison.EQUAL, table.column(1), new Literal(Bytes.of("old"), DataType.VARCHAR));
            for (boolean prune : List.of(true, false)) {
                assertThat(table.scan(table.allColumns(), isOld, List.of(), prune))
                        .containsExactly(row(1, "old"), row(2, "old"));
            }
        }
    }

    @Test
    void damageToAnyByteIsAnErrorThatNamesTheFile() {
        try (TestTable table = new TestTable(1000, DataType.INTEGER, DataType.VARCHAR)) {
            table.insert(IntStream.range(0, 100)
                    .mapToObj(index -> row(index * index, "v" + index % 3))
                    .toList());
            table.change(List.of(), List.of(row(5, ChangeWriter.DELETE, null, null)), true, false);
            assertThat(table.objects).hasSize(2);
            table.objects.forEach((key, bytes) -> {
                for (int index = 0; index < bytes.length; index++) {
                    byte flip = (byte) (1 << (index % 8));
                    bytes[index] ^= flip;
                    table.dropCaches();
                    assertThatThrownBy(table::rows)
                            .isInstanceOf(FirnException.class)
                            .hasMessageContaining("'" + key + "' is damaged");
                    bytes[index] ^= flip;
                }
            });
        }
    }

    @Test
    void aSoundFileUnderAnotherNameIsRefused() {
        try (TestTable table = new TestTable(1, DataType.INTEGER)) {
            table.insert(List.of(row(1), row(2)));
            table.objects.put("file-1", Objects.requireNonNull(table.objects.get("file-2")));
            table.dropCaches();
            assertThatThrownBy(table::rows).hasMessageContaining("'file-1' is damaged");
        }
    }
}
