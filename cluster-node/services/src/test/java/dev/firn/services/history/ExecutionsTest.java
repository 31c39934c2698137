package dev.firn.services.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.Operator;
import dev.firn.services.access.Identity;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.parameter.SessionParameters;
import dev.firn.services.result.ResultCollector;
import dev.firn.services.result.StoredRows;
import dev.firn.services.session.Session;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExecutionsTest {
    private static final List<Lane> LANES = List.of(Lane.INTEGER);
    private static final SessionParameters PARAMETERS = new SessionParameters(Map.of());
    private static final int PAGES = 40;

    private Instant now = Instant.EPOCH;
    private final Executions executions = new Executions(() -> now);

    @TempDir
    Path folder;

    @Test
    void aLargeResultOutlastsManySmallStatements() {
        String large = finish(largeResult());
        String first = finish(StoredRows.of(LANES, 1, (_, _) -> Int128.ONE));
        for (int count = 0; count < 40_000; count++) {
            finish(StoredRows.of(LANES, 1, (_, _) -> Int128.ONE));
        }

        assertThat(executions.find(first, 1)).isEmpty();
        assertThat(executions.find(large, 1)).isPresent();
        assertThat(executions.find(large, 2)).isEmpty();
    }

    @Test
    void aResultsFileGoesWithItsLastHolder() {
        StoredRows rows = largeResult();
        assertThat(rows.retain()).isTrue();
        String id = finish(rows);
        now = now.plus(Duration.ofHours(25));
        executions.expire();

        assertThat(executions.find(id, 1)).isEmpty();
        assertThat(rows.page(PAGES - 1).column(0).get(0)).isEqualTo(Int128.of(PAGES - 1));
        rows.release();
        assertThat(rows.retain()).isFalse();
        assertThatThrownBy(() -> rows.page(PAGES - 1)).hasMessageContaining("expired");
    }

    @Test
    void aReaderThatIsInterruptedLeavesTheResultWhole() {
        StoredRows rows = largeResult();

        Thread.currentThread().interrupt();
        rows.page(PAGES - 1);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(rows.page(PAGES - 2).size()).isEqualTo(Batch.MAX_ROWS);
    }

    private StoredRows largeResult() {
        ResultCollector collector = new ResultCollector(LANES, 0, folder);
        Operator sink = collector.open();
        for (int page = 0; page < PAGES; page++) {
            Value value = Int128.of(page);
            sink.accept(StoredRows.of(LANES, Batch.MAX_ROWS, (_, _) -> value).page(0));
        }
        sink.finish();
        return collector.finish();
    }

    private String finish(StoredRows rows) {
        TrackedExecution execution = new TrackedExecution(
                new Session(1, "ANN", "JDBC", new Identity(1, 1, "PUBLIC", false, null, 0), PARAMETERS),
                PARAMETERS,
                "select",
                now);
        executions.started(execution);
        executions.ended(execution, new Outcome.Rows(StatementKind.SELECT, List.of(), rows));
        return execution.queryId();
    }
}
