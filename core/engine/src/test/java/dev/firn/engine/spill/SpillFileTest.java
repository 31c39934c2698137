package dev.firn.engine.spill;

import static dev.firn.engine.write.TestTable.row;
import static dev.firn.engine.write.TestTable.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpillFileTest {
    @Test
    void givesBackEveryShapeOfVectorAndLeavesNothingBehind(@TempDir Path folder) {
        BatchBuffer buffer = new BatchBuffer(List.of(Lane.INTEGER, Lane.INTEGER, Lane.INTEGER, Lane.REAL, Lane.BYTES));
        buffer.appendRow(row(-1, Long.MIN_VALUE, new Int128(3, 4), new Real(-0.0), "één"));
        buffer.appendRow(row(null, null, null, null, null));
        buffer.appendRow(row(7, 8, 9, new Real(Double.NaN), ""));
        BytesVector words = new BytesVector(2, new byte[] {'x', 'a', 'b', 'c'}, new int[] {1, 2, 4}, null);
        List<Batch> batches = List.of(
                buffer.view(),
                new Batch(5, List.of()),
                new Batch(
                        2,
                        List.of(
                                words,
                                new DictionaryVector(2, new int[] {1, -5}, new boolean[] {false, true}, words))));
        try (SpillFile file = new SpillFile(folder)) {
            List<Long> positions = batches.stream().map(file::append).toList();
            Iterator<Batch> cursor = file.cursor();
            for (int index = 0; index < batches.size(); index++) {
                assertThat(rowsOf(file.read(positions.get(index))))
                        .isEqualTo(rowsOf(batches.get(index)))
                        .isEqualTo(rowsOf(cursor.next()));
            }
            assertThat(cursor.hasNext()).isFalse();
        }
        assertThat(folder).isEmptyDirectory();
    }
}
