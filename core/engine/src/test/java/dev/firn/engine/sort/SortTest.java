package dev.firn.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.engine.execute.RandomRows;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.TopN;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Sort, top-n and limit against their definitions, in memory and spilled, on few workers and on many. */
class SortTest {
    private static final List<DataType> TYPES = List.of(DataType.INTEGER, DataType.FLOAT, DataType.VARCHAR);

    /** Some keys, and then each row's position. */
    private record Input(Scan scan, List<SortKey> keys, List<List<Value>> rows) {
        static Input of(int size, Random random) {
            List<DataType> types = new ArrayList<>();
            List<Supplier<Value>> columns = new ArrayList<>();
            for (int count = 1 + random.nextInt(3); count > 0; count--) {
                DataType type = TYPES.get(random.nextInt(TYPES.size()));
                types.add(type);
                columns.add(
                        type.lane() == Lane.BYTES && random.nextBoolean()
                                ? alike(random)
                                : RandomRows.column(type.lane(), random));
            }
            List<SortKey> keys = OrderedRun.scan(types).output().stream()
                    .map(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
                    .toList();
            AtomicInteger position = new AtomicInteger();
            types.add(DataType.INTEGER);
            columns.add(() -> Int128.of(position.getAndIncrement()));
            return new Input(OrderedRun.scan(types), keys, RandomRows.rows(columns, size));
        }

        /** Long strings that share beginnings, and differ in zero bytes, high bytes and length. */
        private static Supplier<Value> alike(Random random) {
            List<String> endings = List.of("", "\0", "\0\0", "a", "é", "\u007f");
            return () -> Bytes.of("x".repeat(random.nextInt(24)) + endings.get(random.nextInt(endings.size())));
        }

        /** Ties may come in any order, but each row is one of the input's, and comes once. */
        void assertStartsSort(List<List<Value>> actual, int count) {
            Comparator<List<Value>> order = OrderedRun.comparator(keys);
            List<List<Value>> expected =
                    rows.stream().sorted(order).limit(count).toList();
            assertThat(actual.size()).isEqualTo(expected.size());
            BitSet seen = new BitSet();
            for (int index = 0; index < actual.size(); index++) {
                List<Value> row = actual.get(index);
                int position = (int) ((Int128) row.getLast()).low();
                if (order.compare(row, expected.get(index)) != 0
                        || !row.equals(rows.get(position))
                        || seen.get(position)) {
                    throw new AssertionError("Row " + index + " is " + row + ", not like " + expected.get(index));
                }
                seen.set(position);
            }
        }
    }

    @Property(tries = 60, seed = "1")
    void sorts(@ForAll Random random) {
        sort(random.nextInt(random.nextBoolean() ? 30 : 6000), random);
    }

    @Property(tries = 4, seed = "2")
    void sortsManyRunsIntoManyRanges(@ForAll Random random) {
        sort(220_000, random);
    }

    private static void sort(int size, Random random) {
        Input input = Input.of(size, random);
        input.assertStartsSort(OrderedRun.run(new Sort(input.scan(), input.keys()), input.rows(), random), size);
    }

    @Property(tries = 80, seed = "3")
    void keepsTheBestRows(@ForAll Random random) {
        Input input = Input.of(random.nextInt(8000), random);
        int count = 1 + random.nextInt(random.nextBoolean() ? 5 : 3000);
        input.assertStartsSort(
                OrderedRun.run(new TopN(input.scan(), input.keys(), count), input.rows(), random), count);
    }

    @Property(tries = 40, seed = "4")
    void limitGivesTheInputsOwnRowsInOrder(@ForAll Random random) {
        Input input = Input.of(random.nextInt(12_000), random);
        long offset = random.nextInt(random.nextBoolean() ? 3 : 8000);
        long count = random.nextInt(5) == 0 ? Long.MAX_VALUE : random.nextInt(5000);
        assertThat(OrderedRun.run(new Limit(input.scan(), offset, count), input.rows(), random))
                .isEqualTo(input.rows().stream().skip(offset).limit(count).toList());
    }
}
