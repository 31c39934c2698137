package dev.firn.server.query;

import static dev.firn.server.support.TestNode.execute;
import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.server.support.TestCluster;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What one node's sessions see of another's. */
class ClusterServicesTest {
    private static final String LAST = " from table(information_schema.query_history_by_session(result_limit => 1))";

    private Connection here;
    private Connection there;
    private String database;

    @BeforeEach
    void connect() throws SQLException {
        here = TestCluster.shared().connect(0);
        there = TestCluster.shared().connect(1);
        database = rows(here, "select current_database()").getFirst();
        execute(
                here,
                "create table t max_partition_rows = 10 as select seq4() as n, random() as noise from table(generator(rowcount => 100))");
        execute(there, "use database " + database);
    }

    @AfterEach
    void disconnect() throws SQLException {
        execute(here, "drop warehouse if exists " + database);
        here.close();
        there.close();
    }

    @Test
    void aStatementIsSeenAndCancelledFromAnotherNode() throws Exception {
        execute(here, "begin", "delete from t where n = 1");
        String history =
                " from table(information_schema.query_history()) where database_name = current_database() and ";
        assertThat(rows(there, "select rows_deleted" + history + "query_type = 'DELETE'"))
                .containsExactly("1");

        FutureTask<List<String>> blocked = new FutureTask<>(() -> rows(there, "update t set n = 0"));
        Thread.startVirtualThread(blocked);
        await(() -> rows(here, "show locks").stream()
                .anyMatch(lock -> lock.startsWith(database) && lock.contains("WAITING")));
        String id = rows(here, "select query_id" + history + "execution_status = 'BLOCKED'")
                .getFirst();

        assertThat(rows(here, "select system$cancel_query('" + id + "')").getFirst())
                .contains("terminated");
        assertThatThrownBy(blocked::get).hasMessageContaining("canceled");
    }

    @Test
    void aResultIsReusedOnAnotherNodeUntilTheRowsChange() throws Exception {
        execute(here, "alter session set use_cached_result = true");
        execute(there, "alter session set use_cached_result = true");
        AtomicInteger attempt = new AtomicInteger();
        await(() -> {
            // A miss would fill the second node's own cache, so each attempt has a new query.
            String query = "select sum(n) from t where n < " + (1000 + attempt.incrementAndGet());
            execute(here, query);
            Thread.sleep(500L * attempt.get());
            assertThat(rows(there, query)).containsExactly("4950");
            return rows(there, "select bytes_scanned" + LAST).equals(List.of("0"));
        });

        execute(here, "insert into t values (50, 0)");
        assertThat(rows(there, "select sum(n) from t where n < " + (1000 + attempt.get())))
                .containsExactly("5000");
    }

    @Test
    void aReservedNodeServesItsWarehouseAlone() throws SQLException {
        execute(here, "create warehouse " + database + " warehouse_size = large reserved_nodes = ('node-2')");
        execute(there, "show nodes");
        assertThat(rows(there, "select \"name\", \"warehouses\" from table(result_scan(-1)) order by 1"))
                .containsExactly("node-0 | COMPUTE_WH", "node-1 | COMPUTE_WH", "node-2 | " + database);
        assertThatThrownBy(() -> execute(there, "alter warehouse compute_wh set reserved_nodes = ('node-2')"))
                .hasMessageContaining("already reserved");

        List<Integer> shares = new ArrayList<>();
        for (String before : List.of("select 1", "select 1", "alter warehouse " + database + " suspend")) {
            execute(there, before);
            assertThat(rows(here, "select sum(n) from t")).containsExactly("4950");
            shares.add(Integer.valueOf(rows(here, "select (100 * percentage_scanned_from_cache)::int" + LAST)
                    .getFirst()));
        }
        assertThat(shares).containsExactly(0, 100, 0);
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plusSeconds(60);
        while (!condition.call()) {
            assertThat(Instant.now()).isBefore(deadline);
            Thread.sleep(50);
        }
    }
}
