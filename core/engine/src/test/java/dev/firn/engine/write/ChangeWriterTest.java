package dev.firn.engine.write;

import static dev.firn.engine.write.ChangeWriter.DELETE;
import static dev.firn.engine.write.ChangeWriter.INSERT;
import static dev.firn.engine.write.ChangeWriter.UPDATE;
import static dev.firn.engine.write.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The tables have a key, a status of few values, and a comment that does not compress. */
class ChangeWriterTest {
    private static TestTable orders(int rows, int maxPartitionRows, Random random) {
        TestTable table = new TestTable(maxPartitionRows, DataType.INTEGER, DataType.VARCHAR, DataType.VARCHAR);
        table.insert(
                IntStream.range(0, rows).mapToObj(key -> order(key, random)).toList());
        return table;
    }

    private static List<@Nullable Value> order(int key, Random random) {
        return row(
                key,
                random.nextInt(20) == 0 ? null : random.nextBoolean() ? "open" : "paid",
                new UUID(random.nextLong(), random.nextLong()).toString());
    }

    private static List<@Nullable Value> setStatus(long rowId, int action, @Nullable String status) {
        return row(rowId, action, status, null, null, null);
    }

    @Property(tries = 12, seed = "11", shrinking = ShrinkingMode.OFF)
    void aHistoryOfChangesMatchesAModel(@ForAll long seed) {
        Random random = new Random(seed);
        int count = 1 + random.nextInt(4000);
        try (TestTable table = orders(count, count / 8 + 1 + random.nextInt(count), random)) {
            Map<Value, List<@Nullable Value>> model = byKey(table.rows());
            for (int step = 0; step < 6; step++) {
                List<Integer> places =
                        List.of(List.of(1), List.of(2), List.of(2, 1)).get(random.nextInt(3));
                double share = List.of(0.002, 0.05, 0.5, 1.0).get(random.nextInt(4));
                double deleteShare = random.nextBoolean() ? 0 : random.nextDouble();
                List<List<@Nullable Value>> changes = new ArrayList<>();
                for (List<@Nullable Value> found :
                        table.scan(List.of(TestTable.ROW_ID, table.column(0)), Expr.TRUE, List.of(), true)) {
                    if (random.nextDouble() < share) {
                        List<@Nullable Value> fresh = order(count++, random);
                        int action =
                                random.nextDouble() < deleteShare ? DELETE : random.nextInt(50) == 0 ? INSERT : UPDATE;
                        List<@Nullable Value> change = row(action == INSERT ? null : found.getFirst(), action);
                        places.forEach(place -> change.add(fresh.get(place)));
                        change.addAll(fresh);
                        changes.add(change);
                        switch (action) {
                            case INSERT -> model.put(Objects.requireNonNull(fresh.getFirst()), fresh);
                            case DELETE -> model.remove(found.get(1));
                            default ->
                                places.forEach(place -> Objects.requireNonNull(model.get(found.get(1)))
                                        .set(place, fresh.get(place)));
                        }
                    }
                }
                Collections.shuffle(changes, random);
                ChangeWriter.Outcome outcome = table.change(places, changes, true, random.nextBoolean());
                assertThat(outcome.inserted() + outcome.updated() + outcome.deleted())
                        .isEqualTo(changes.size());
                if (random.nextBoolean()) {
                    table.dropCaches();
                }
                assertThat(byKey(table.rows())).isEqualTo(model);
                assertThat(table.partitions.stream()
                                .mapToInt(PartitionVersion::liveRows)
                                .sum())
                        .isEqualTo(model.size());
            }
        }
    }

    private static Map<Value, List<@Nullable Value>> byKey(List<List<@Nullable Value>> rows) {
        Map<Value, List<@Nullable Value>> byKey = new HashMap<>();
        rows.forEach(values -> assertThat(byKey.put(Objects.requireNonNull(values.getFirst()), values))
                .isNull());
        return byKey;
    }

    @Test
    void writesTheCheaperOfColumnsAndRows() {
        int rows = 140_000;
        try (TestTable table = orders(rows, rows, new Random(1))) {
            long tableBytes = table.partitions.getFirst().bytes();
            TableDelta scattered = table.change(
                            List.of(1),
                            IntStream.range(0, rows / 20)
                                    .mapToObj(index -> setStatus(20L * index, UPDATE, "late"))
                                    .toList(),
                            true,
                            false)
                    .delta();
            assertThat(scattered.added()).isEmpty();
            assertThat(scattered.bytesWritten()).isLessThan(tableBytes / 50);

            TableDelta single = table.change(List.of(1), List.of(setStatus(135_000, UPDATE, "lost")), true, false)
                    .delta();
            assertThat(single.addedRows()).isEqualTo(1);
            assertThat(single.bytesWritten()).isLessThan(1000);

            table.dropCaches();
            Expr changed = new Expr.In(table.column(1), List.of(Bytes.of("late"), Bytes.of("lost")));
            List<List<@Nullable Value>> found =
                    table.scan(List.of(table.column(0), table.column(1)), changed, List.of(), true);
            assertThat(found).hasSize(rows / 20).contains(row(134_980, "late")).endsWith(row(135_000, "lost"));
            assertThat(table.partitions
                            .getFirst()
                            .stats(0, null, key -> Objects.requireNonNull(table.stats.get(key)))
                            .exact())
                    .isFalse();
        }
    }

    @Test
    void aRowMatchedTwiceIsAnErrorUnlessBothDeleteIt() {
        try (TestTable table = orders(3, 3, new Random(1))) {
            for (int second : List.of(UPDATE, DELETE)) {
                assertThatThrownBy(() -> table.change(
                                List.of(1), List.of(setStatus(0, UPDATE, "a"), setStatus(0, second, "b")), true, false))
                        .hasMessageContaining("Duplicate row");
            }
            assertThat(table.change(
                                    List.of(1),
                                    List.of(setStatus(0, DELETE, null), setStatus(0, DELETE, null)),
                                    true,
                                    false)
                            .deleted())
                    .isEqualTo(1);
        }
    }

    @Test
    void whereDuplicatesAreAllowedADeleteWinsAndOneUpdateApplies() {
        try (TestTable table = orders(2, 2, new Random(1))) {
            ChangeWriter.Outcome outcome = table.change(
                    List.of(1),
                    List.of(
                            setStatus(0, UPDATE, "a"),
                            setStatus(0, DELETE, null),
                            setStatus(1, UPDATE, "b"),
                            setStatus(1, UPDATE, "b")),
                    false,
                    false);
            assertThat(List.of(outcome.updated(), outcome.deleted(), outcome.multiJoined()))
                    .containsExactly(1L, 1L, 1L);
            assertThat(table.scan(List.of(table.column(0), table.column(1)), Expr.TRUE, List.of(), true))
                    .containsExactly(row(1, "b"));
        }
    }
}
