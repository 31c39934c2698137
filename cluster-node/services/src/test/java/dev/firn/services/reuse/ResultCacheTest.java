package dev.firn.services.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.metadata.shared.CachedResults;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.services.result.StoredRows;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultCacheTest {
    private static final List<Lane> LANES = List.of(Lane.INTEGER, Lane.BYTES);
    private static final int ROWS = 3000;

    private final MetadataStore store;
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private final ResultCache here;
    private final ResultCache there;

    ResultCacheTest(@TempDir Path folder) {
        store = JdbcStore.sqlite(folder.resolve("metadata.db"));
        here = new ResultCache(new CachedResults(store), () -> true, () -> now);
        there = new ResultCache(new CachedResults(store), () -> true, () -> now);
        here.put("q", StoredRows.of(LANES, ROWS, ResultCacheTest::cell), Duration.ZERO);
        here.share();
    }

    private static @Nullable Value cell(int row, int column) {
        return row % 7 == 0 ? null : column == 0 ? Int128.of(row) : Bytes.of("row " + row);
    }

    @AfterEach
    void closeStore() {
        store.close();
    }

    @Test
    void anotherNodeGetsTheSameRows() {
        StoredRows rows = there.find("q", LANES).orElseThrow();

        assertThat(rows.rowCount()).isEqualTo(ROWS);
        for (int row = 0; row < ROWS; row++) {
            Batch page = rows.page(row / Batch.MAX_ROWS);
            assertThat(page.column(0).get(row % Batch.MAX_ROWS)).isEqualTo(cell(row, 0));
            assertThat(page.column(1).get(row % Batch.MAX_ROWS)).isEqualTo(cell(row, 1));
        }
        assertThat(there.find("another", LANES)).isEmpty();
    }

    @Test
    void aResultIsGoneADayAfterItsLastUse() {
        Instant made = now;
        now = now.plus(Duration.ofHours(24));
        assertThat(here.find("q", LANES)).isEmpty();
        assertThat(there.find("q", LANES)).isEmpty();

        here.trim();
        assertThat(new CachedResults(store).find("q", made)).isEmpty();
    }

    @Test
    void useOnAnyNodeKeepsItForThirtyOneDaysAtMost() {
        Instant end = now.plus(Duration.ofDays(31));
        for (ResultCache node = there; now.isBefore(end); node = node == here ? there : here) {
            assertThat(node.find("q", LANES)).as("at " + now).isPresent();
            node.share();
            now = now.plus(Duration.ofHours(23));
        }
        assertThat(here.find("q", LANES)).isEmpty();
        assertThat(there.find("q", LANES)).isEmpty();
    }
}
