package dev.firn.ops.failure;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.firn.ops.TestProcesses;
import dev.firn.ops.node.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Three hosts and PostgreSQL through each kind of failure. It takes minutes and needs root, so it runs only inside
 * {@code with-hosts.sh}. {@code -Dfaults=split,pause} picks some.
 */
class HostFailureTest {
    private static final String FOLDER = System.getenv("FIRN_TEST_HOSTS");
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final List<Host> hosts = new ArrayList<>();

    private interface Condition {
        boolean holds() throws SQLException;
    }

    @Test
    void nothingAcknowledgedIsLostAndTheClusterHeals() throws Exception {
        assumeTrue(FOLDER != null, "Runs on demand: see docs/contributing.md");
        Path folder = Path.of(FOLDER);
        TestProcesses.firn(
                "cluster", "credentials", folder.resolve("cluster.p12").toString());
        for (int number = 1; number <= 3; number++) {
            hosts.add(new Host(number, folder));
        }
        awaitWholeCluster();
        try (Bank bank = new Bank(hosts.getFirst().connect())) {
            hosts.forEach(host -> bank.addSessions(host::connect));
            bank.awaitProgress("the start");
            for (String fault : System.getProperty("faults", "kill,pause,split,one-way,postgres,disk")
                    .split(",", -1)) {
                inflict(fault, bank, folder);
                awaitWholeCluster();
                bank.awaitProgress("healing from " + fault);
                bank.verify(hosts.getLast().connect());
            }
        }
    }

    private void inflict(String fault, Bank bank, Path folder) throws Exception {
        Host first = hosts.get(0);
        Host second = hosts.get(1);
        Host third = hosts.get(2);
        switch (fault) {
            case "kill" -> {
                first.signal("KILL");
                bank.awaitProgress("killing the oldest node");
            }
            case "pause" -> {
                second.signal("STOP");
                bank.awaitProgress("pausing a node");
                await("the paused node to be replaced", () -> members(third) == 2);
                second.signal("CONT");
            }
            case "split" ->
                split(
                        bank,
                        List.of(
                                List.of(third, first),
                                List.of(third, second),
                                List.of(first, third),
                                List.of(second, third)));
            case "one-way" -> split(bank, List.of(List.of(first, second), List.of(first, third)));
            case "postgres" -> {
                Host.run(folder.resolve("pg_ctl").toString(), "restart", "--mode=immediate");
                bank.awaitProgress("a crash of PostgreSQL");
            }
            case "disk" -> fillTheDisk(folder.resolve("storage/filler"));
            default -> throw new IllegalArgumentException("Unknown fault " + fault);
        }
    }

    /** Each pair is a host, and another to which it can no longer send. */
    private void split(Bank bank, List<List<Host>> cuts) throws Exception {
        List<Long> before = hosts.stream().map(Host::pid).toList();
        for (List<Host> cut : cuts) {
            cut.getFirst().blackHole("add", cut.getLast());
        }
        await(
                "the losing side to stop",
                () -> !hosts.stream().map(Host::pid).toList().equals(before));
        bank.awaitProgress("a split");
        for (List<Host> cut : cuts) {
            cut.getFirst().blackHole("delete", cut.getLast());
        }
    }

    private void fillTheDisk(Path filler) throws Exception {
        assertThatThrownBy(() -> Files.copy(Files.newInputStream(Path.of("/dev/zero")), filler))
                .hasMessageContaining("No space");
        try (Connection connection = hosts.getFirst().connect()) {
            String write = "create table bank.public.large max_partition_rows = 1000000 as"
                    + " select random() as r from table(generator(rowcount => 1000000))";
            assertThatThrownBy(() -> Sql.execute(connection, write)).hasMessageContaining("No space");
        }
        Files.delete(filler);
    }

    private void awaitWholeCluster() throws InterruptedException {
        for (Host host : hosts) {
            await("every node to see all three", () -> members(host) == 3);
        }
    }

    private static int members(Host host) throws SQLException {
        try (Connection connection = host.connect()) {
            return Sql.rows(connection, "show nodes").size();
        }
    }

    private static void await(String event, Condition condition) throws InterruptedException {
        String last = "";
        for (Instant deadline = Instant.now().plus(PATIENCE); Instant.now().isBefore(deadline); Thread.sleep(500)) {
            try {
                if (condition.holds()) {
                    return;
                }
            } catch (SQLException failure) {
                last = failure.getMessage();
            }
        }
        throw new AssertionError("Waited in vain for " + event + ". " + last);
    }

    @AfterEach
    void stopHosts() {
        hosts.forEach(Host::close);
    }
}
