package dev.firn.ops.loadtest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadTestTest {
    @Test
    void passesOnASoundServerAndNoticesEachKindOfDamage(@TempDir Path data) throws Exception {
        try (NodeProcess node = new NodeProcess(data, List.of("-Xmx1g", "-XX:TieredStopAtLevel=1"), List.of())) {
            Target target = new Target(
                    node.urls(),
                    Files.readString(data.resolve("admin-password")).strip(),
                    List.of());
            try (Workload workload = new Workload(target, 2000);
                    Connection connection = workload.connect(0)) {
                for (Operation operation : Operation.values()) {
                    workload.run(operation, connection);
                }
                Schedule schedule = new Schedule(20, 2, 0, 2);
                Outcomes outcomes = new Outcomes();
                Gauges gauges = new Gauges(target);
                new Driver(target, workload, Mix.ALL, schedule, outcomes, gauges).run(4);
                workload.checkAtEnd(outcomes);
                gauges.sample(1);

                assertThat(outcomes.messages()).isEmpty();
                assertThat(outcomes.samples()).hasSizeBetween(49, 51);
                assertThat(gauges.of(Gauges.Gauge.THREADS, 0).getLast().value()).isGreaterThan(10);
                assertThat(new ReportPage(new Findings("Test", schedule, outcomes, gauges)).html())
                        .contains("Every answer was right", "<polyline");

                Sql.execute(
                        connection,
                        "update orders set amount = amount + 1",
                        "insert into nights values (0)",
                        "delete from ingest.events where id = 0");
                for (Operation operation : List.of(
                        Operation.RANGE,
                        Operation.LOOK_UP,
                        Operation.TOP_TEN,
                        Operation.COUNT_EVENTS,
                        Operation.AUDIT,
                        Operation.BUILD)) {
                    assertThatThrownBy(() -> workload.run(operation, connection))
                            .as(operation.label())
                            .isInstanceOf(Workload.WrongAnswer.class);
                }
            }
        }
    }
}
