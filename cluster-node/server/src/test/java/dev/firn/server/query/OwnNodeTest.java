package dev.firn.server.query;

import static dev.firn.server.support.TestNode.execute;
import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.server.node.DataFolder;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What would disturb other tests on the shared node: a small memory budget, and settings of the account. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OwnNodeTest {
    private static final long QUERY_MEMORY = 64 << 20;

    private Node node;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        NodeConfig local = NodeConfig.local(new DataFolder(folder), TestNode.PASSWORD);
        NodeConfig.Resources small = new NodeConfig.Resources(local.resources().cacheBytes(), QUERY_MEMORY, 2);
        node = Node.start(
                new NodeConfig(
                        local.name(),
                        local.data(),
                        local.stores(),
                        local.listener(),
                        null,
                        small,
                        List.of(),
                        TestNode.PASSWORD),
                Clock.systemUTC());
    }

    @AfterAll
    void stop() {
        node.close();
    }

    @Test
    void aQueryThatCannotFitFailsAloneAndGivesItsMemoryBack() throws Exception {
        String numbers = "(select seq8() as n from table(generator(rowcount => 3000000)))";
        String spilling = "select count(*) from (select hash(n) from " + numbers + " group by 1)";
        try (Connection greedy = connect();
                Connection other = connect();
                ExecutorService beside = Executors.newSingleThreadExecutor()) {
            Future<List<String>> meanwhile = beside.submit(() -> rows(other, spilling));
            assertThatThrownBy(() -> rows(greedy, "select length(listagg(md5(n::text))) from " + numbers))
                    .hasMessageContaining("does not fit in memory");
            assertThat(meanwhile.get()).containsExactly("3000000");
            assertThat(rows(greedy, spilling)).containsExactly("3000000");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "partition by n % 2"})
    void aWindowsPartitionMayBeLargerThanMemory(String partitionBy) throws SQLException {
        String query = """
                select count(*), count_if(total = place * (place + 1) / 2), count_if(n > previous) from (
                    select n, place, sum(place) over (%1$s order by n) as total, lag(n, 3) over (%1$s order by n) as previous
                    from (select n, rank() over (%1$s order by n) as place
                        from (select seq8() as n from table(generator(rowcount => 2000000)))))""";

        try (Connection session = connect()) {
            assertThat(rows(session, query.formatted(partitionBy)))
                    .containsExactly("2000000 | 2000000 | " + (partitionBy.isEmpty() ? 1_999_997 : 1_999_994));
        }
    }

    @Test
    void theAccountMinimumKeepsHistoryThatATableWouldGiveUp() throws SQLException {
        try (Connection session = connect()) {
            execute(
                    session,
                    "create database floor data_retention_time_in_days = 0",
                    "alter account set min_data_retention_time_in_days = 5",
                    "create table kept as select 1 as id",
                    "create transient table passing as select 1 as id",
                    "delete from kept");
            String past = "select id from kept before(statement => '"
                    + rows(session, "select last_query_id()").getFirst() + "')";
            assertThat(rows(session, past)).containsExactly("1");

            execute(session, "drop table kept", "undrop table kept", "drop table passing");
            assertThatThrownBy(() -> execute(session, "undrop table passing")).hasMessageContaining("PASSING");

            execute(session, "alter account unset min_data_retention_time_in_days");
            assertThatThrownBy(() -> rows(session, past)).hasMessageContaining("Time travel data is not available");
        }
    }

    private Connection connect() throws SQLException {
        return TestNode.connect(node.url(), Map.of());
    }
}
