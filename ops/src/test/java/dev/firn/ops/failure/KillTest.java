package dev.firn.ops.failure;

import dev.firn.ops.TestProcesses;
import dev.firn.ops.node.NodeProcess;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sessions write side by side while their node is killed again and again. {@code -Dkills=50} runs longer. */
class KillTest {
    @Test
    void nothingAcknowledgedIsLostDoubledOrSeenInPart(@TempDir Path data) throws Exception {
        Random random = new Random(1);
        AtomicReference<NodeProcess> node = new AtomicReference<>(TestProcesses.node(data));
        try (Bank bank = new Bank(node.get().connect())) {
            // A login waits out a restart, as the driver would keep trying the dead node's port.
            Callable<Connection> login = () -> {
                synchronized (node) {
                    return node.get().connect();
                }
            };
            bank.addSessions(login);
            bank.addSessions(login);
            for (int kill = 1; kill <= Integer.getInteger("kills", 3); kill++) {
                bank.awaitProgress("start " + kill);
                Thread.sleep(random.nextInt(300));
                synchronized (node) {
                    node.get().kill();
                    node.getAndSet(TestProcesses.node(data)).close();
                }
            }
            bank.verify(node.get().connect());
        } finally {
            node.get().close();
        }
    }
}
