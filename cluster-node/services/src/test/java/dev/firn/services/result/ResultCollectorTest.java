package dev.firn.services.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Operator;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultCollectorTest {
    @ParameterizedTest
    @CsvSource({"100000, 2", "3, 2000"})
    void aResultHoldsLittleTextAndCountsIt(int entries, int rows, @TempDir Path folder) {
        BytesBuffer dictionary = new BytesBuffer();
        for (int entry = 0; entry < entries; entry++) {
            dictionary.appendBytes(Bytes.of("customer number " + entry));
        }
        ResultCollector collector = new ResultCollector(List.of(Lane.BYTES), Long.MAX_VALUE, folder);
        Operator in = collector.open();
        in.accept(new Batch(
                rows, List.of(new DictionaryVector(rows, new int[rows], null, (BytesVector) dictionary.view()))));
        in.finish();

        StoredRows result = collector.finish();
        Vector kept = result.page(0).column(0);
        assertThat(kept.get(rows - 1)).hasToString("customer number 0");
        assertThat((long) BytesVector.entriesOf(kept).data().length)
                .isLessThan(1000)
                .isLessThan(result.memoryBytes());
    }
}
