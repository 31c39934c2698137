package dev.firn.engine.write;

import static dev.firn.engine.write.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.engine.pipeline.Sources;
import dev.firn.functions.expression.Expr;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TableWriterTest {
    @Test
    void fillsPartitionsInTheOrderOfTheRows() {
        List<List<@Nullable Value>> rows = IntStream.range(0, 20_005)
                .mapToObj(index -> row(index, "v" + index % 7))
                .toList();
        try (TestTable table = new TestTable(100, DataType.INTEGER, DataType.VARCHAR)) {
            table.insert(rows);
            assertThat(table.partitions).hasSize(201);
            assertThat(table.partitions.subList(0, 200)).allMatch(partition -> partition.rows() == 100);
            assertThat(table.rows()).isEqualTo(rows);
            assertThat(table.partitions
                            .get(3)
                            .stats(0, null, key -> Objects.requireNonNull(table.stats.get(key)))
                            .bounds())
                    .isEqualTo(Bounds.between(300, 399));
            assertThat(table.memory.used()).isZero();
        }
    }

    @Test
    void wideRowsCloseBlocksAndPartitionsByTheirBytes() {
        int rowBytes = 1 << 20;
        Batch megabyte = new Batch(1, List.of(new BytesVector(1, new byte[rowBytes], new int[] {0, rowBytes}, null)));
        try (TestTable table = new TestTable(1000, DataType.BINARY)) {
            table.insert(Sources.of(Collections.nCopies(140, megabyte)));
            assertThat(table.partitions).extracting(PartitionVersion::rows).containsExactly(128, 12);
            assertThat(table.scan(List.of(TestTable.ROW_ID), Expr.TRUE, List.of(), true))
                    .hasSize(140)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void noRowsMakeNoFile() {
        try (TestTable table = new TestTable(10, DataType.INTEGER)) {
            assertThat(table.insert(List.of()).added()).isEmpty();
            assertThat(table.objects).isEmpty();
        }
    }

    @Test
    void aFailedWriteLeavesNoFile() {
        try (TestTable table = new TestTable(10, DataType.INTEGER)) {
            table.putsBeforeFailure = 20;
            assertThatThrownBy(() -> table.insert(
                            IntStream.range(0, 10_000).mapToObj(TestTable::row).toList()))
                    .hasMessage("The reply was lost.");
            assertThat(table.objects).isEmpty();
            assertThat(table.memory.used()).isZero();
        }
    }

    @Test
    void refusesNullInAColumnThatIsNotNull() {
        try (TestTable table = new TestTable(10)) {
            table.columns.add(new StoredColumn(0, "ID", DataType.INTEGER, false, null));
            assertThatThrownBy(() -> table.insert(List.of(row(1), row((Object) null))))
                    .hasMessage("NULL result in a non-nullable column ID");
        }
    }
}
