package dev.firn.server.storage;

import static dev.firn.server.support.TestNode.execute;
import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.store.FolderStore;
import dev.firn.server.cli.Main;
import dev.firn.server.node.DataFolder;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageLifeTest {
    private record Exit(int status, String output) {}

    @Test
    void aRunningNodeIsVerifiedAndBackedUpAndItsCopyAgesToNothing(@TempDir Path folder) throws Exception {
        Path data = folder.resolve("data");
        Path backup = folder.resolve("backup");
        Path restored = folder.resolve("restored");
        String mistake;
        try (Node node = start(data, Duration.ZERO);
                Connection session = connect(node)) {
            execute(
                    session,
                    "create database shop",
                    "create table orders max_partition_rows = 100 as select seq4() as id, 'open' as state from table(generator(rowcount => 300))",
                    "create table ci clone orders expires after '1 hour'",
                    "create temporary table scratch as select 1 as one");
            assertThat(firn("backup", "--data", data, "--to", backup).output()).contains("4 files, of which 4 ");
            execute(session, "delete from orders where id % 100 = 0");
            mistake = rows(session, "select last_query_id()").getFirst();
            execute(session, "begin", "insert into orders values (1000, 'lost')");
            assertThat(firn("backup", "--data", data, "--to", backup).output()).contains("7 files, of which 3 ");
            assertThat(firn("verify", "--data", data)).extracting(Exit::status).isEqualTo(0);

            assertThat(firn("backup", "--data", data, "--to", data).output()).contains("is not empty");
            assertThat(firn("verify", "--data", folder.resolve("typo")).output())
                    .contains("no metadata store");
        }
        assertThat(firn("restore", "--from", backup, "--data", data).output()).contains("is in use");
        assertThat(firn("restore", "--from", backup, "--data", restored).status())
                .isZero();
        assertThat(firn("backup", "--data", restored, "--to", backup).output()).contains("another Firn");
        findsDamage(data, folder.resolve("second-backup"));

        try (Node node = start(restored, Duration.ofHours(2));
                Connection session = connect(node)) {
            execute(session, "use shop");
            assertThat(rows(session, "select count(*) from orders")).containsExactly("297");
            assertThat(rows(session, "select count(*) from orders before (statement => '" + mistake + "')"))
                    .containsExactly("300");
            assertThat(rows(session, "select count(*) from ci"))
                    .as("expired, but maintenance is paused")
                    .containsExactly("300");
            execute(session, "drop table orders", "alter account set pause_maintenance = false");
            await(() -> rows(session, "show tables").isEmpty());
            // The temporary table's file goes in a purge that follows the expiry.
            await(() -> files(restored).size() <= 6);
        }
        assertThat(files(restored)).hasSize(6);
        try (var _ = start(restored, Duration.ofDays(9))) {
            await(() -> files(restored).isEmpty());
        }
    }

    @Test
    void aLostPasswordIsResetBesideARunningNode(@TempDir Path data) throws IOException, SQLException {
        DataFolder folder = new DataFolder(data);
        try (Node node = Node.start(NodeConfig.local(folder, "lost password"), Clock.systemUTC())) {
            assertThat(firn("reset-password", "--data", data).output()).contains("ADMIN has a new password");
            try (Connection session = TestNode.connect(
                    node.url(), Map.of("password", folder.adminPassword().orElseThrow()))) {
                assertThat(rows(session, "select current_role()")).containsExactly("ACCOUNTADMIN");
            }
            assertThatThrownBy(() -> TestNode.connect(node.url(), Map.of("password", "lost password")))
                    .hasMessageContaining("Incorrect");
        }
    }

    private static void findsDamage(Path data, Path backup) throws IOException {
        List<Path> files = files(data);
        Files.delete(files.get(0));
        byte[] content = Files.readAllBytes(files.get(1));
        content[0] ^= 1;
        Files.write(files.get(1), content);
        Files.createDirectories(data.resolve("objects/data/999"));
        Files.writeString(data.resolve("objects/data/999/1"), "stray");

        Exit exit = firn("verify", "--data", data);
        assertThat(exit.status()).isEqualTo(1);
        assertThat(exit.output())
                .contains(
                        "is missing",
                        "is damaged",
                        "SHOP.PUBLIC.ORDERS",
                        "'data/999/1' (5 bytes) is an orphan",
                        "Problems found: 3.");
        assertThat(firn("backup", "--data", data, "--to", backup).status()).isEqualTo(1);
        assertThat(firn("restore", "--from", backup, "--data", backup.resolveSibling("never"))
                        .output())
                .contains("no finished backup");
    }

    private static Node start(Path data, Duration ahead) throws IOException {
        return Node.start(
                NodeConfig.local(new DataFolder(data), TestNode.PASSWORD), Clock.offset(Clock.systemUTC(), ahead));
    }

    private static Connection connect(Node node) throws SQLException {
        return TestNode.connect(node.url(), Map.of());
    }

    private static Exit firn(Object... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        int status = Main.commandLine()
                .setOut(writer)
                .setErr(writer)
                .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Exit(status, output.toString());
    }

    private static List<Path> files(Path data) {
        Path objects = new DataFolder(data).objects();
        return new FolderStore(objects)
                .list("data/").stream()
                        .map(file -> objects.resolve(file.key()))
                        .sorted()
                        .toList();
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        for (int tenths = 0; !condition.call(); tenths++) {
            assertThat(tenths).as("due work starts within a minute").isLessThan(600);
            Thread.sleep(100);
        }
    }
}
