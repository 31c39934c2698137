package dev.firn.server.query;

import static dev.firn.server.support.TestNode.execute;
import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.server.node.DataFolder;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.support.TestNode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What lasts, and for how long, across restarts of a node whose clock is set forward each time. */
class PassingTimeTest {
    @TempDir
    Path folder;

    private interface Visit {
        void run(Connection connection) throws SQLException;
    }

    private void after(Duration time, Visit visit) throws Exception {
        try (Node node = Node.start(
                        NodeConfig.local(new DataFolder(folder), TestNode.PASSWORD),
                        Clock.offset(Clock.systemUTC(), time));
                Connection connection = TestNode.connect(node.url(), Map.of("db", "D"))) {
            visit.run(connection);
        }
    }

    @Test
    void historySurvivesARestartUntilItsRetentionEnds() throws Exception {
        String before = "select sum(n) from t before(statement => '%s')";
        List<String> deleteId = new ArrayList<>();
        after(Duration.ZERO, connection -> {
            execute(
                    connection,
                    "create database d",
                    "create table t (n int autoincrement, note text)",
                    "create temporary table scratch as select 1 as a",
                    "insert into t (note) values ('a'), ('b'), ('c')",
                    "delete from t where n = 2");
            deleteId.addAll(rows(connection, "select last_query_id()"));
            execute(connection, "begin", "delete from t");
        });
        after(Duration.ofHours(23), connection -> {
            assertThat(rows(connection, before.formatted(deleteId.getFirst()))).containsExactly("6");
            assertThat(
                            rows(
                                    connection,
                                    "select rows_deleted from snowflake.account_usage.query_history where query_text = 'delete from t where n = 2'"))
                    .containsExactly("1");
            assertThat(rows(connection, "show tables like 'scratch'")).isEmpty();

            execute(connection, "insert into t (note) values ('d')");
            assertThat(rows(connection, "select count(*), count_if(n > 3) from t"))
                    .containsExactly("3 | 1");
            // The hours in which the node was down are not metered.
            assertThat(rows(
                            connection,
                            "select sum(credits_used) < 0.2 from snowflake.account_usage.warehouse_metering_history"))
                    .containsExactly("true");
        });
        after(
                Duration.ofHours(25),
                connection -> assertThatThrownBy(() -> rows(connection, before.formatted(deleteId.getFirst())))
                        .hasMessageContaining("Time travel data is not available"));
    }
}
