package dev.firn.ops.failure;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.ops.TestProcesses;
import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code firn cluster up}, as it loses one node after another. */
class LocalClusterTest {
    @Test
    void theOthersCarryOnWhenTheOldestDiesOrANodeIsStopped(@TempDir Path data) throws Exception {
        try (NodeProcess cluster = NodeProcess.cluster(data, 3, TestProcesses.JVM_OPTIONS);
                Bank bank = new Bank(cluster.connect());
                ExecutorService client = Executors.newSingleThreadExecutor()) {
            IntStream.rangeClosed(1, 3).forEach(node -> bank.addSessions(() -> cluster.connect(node)));
            bank.awaitProgress("the start");

            cluster.member(1).destroyForcibly();
            bank.awaitProgress("killing the oldest node");

            Connection leaving = cluster.connect(2);
            Connection staying = cluster.connect(3);
            Sql.execute(leaving, "alter session set statement_timeout_in_seconds = 5");
            String slow = "select max(random()) from table(generator(rowcount => 1000000000000))";
            Future<List<List<Object>>> answer = client.submit(() -> Sql.rows(leaving, slow));
            String running = "select count(*) from table(bank.information_schema.query_history())"
                    + " where query_text = " + Sql.literal(slow);
            while (!answer.isDone() && Sql.numbers(staying, running)[0] == 0) {
                Thread.sleep(50);
            }
            ProcessHandle second = cluster.member(2);
            second.destroy();
            // It runs to its own end, rather than be cancelled or cut off.
            assertThatThrownBy(answer::get).hasMessageContaining("timeout");
            second.onExit().get(2, TimeUnit.MINUTES);
            bank.awaitProgress("stopping a node");

            bank.verify(staying);
        }
    }
}
