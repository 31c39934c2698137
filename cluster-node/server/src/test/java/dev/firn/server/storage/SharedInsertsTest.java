package dev.firn.server.storage;

import static dev.firn.server.support.TestNode.execute;
import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.server.support.TestNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedInsertsTest {
    private static final int CLIENTS = 8;
    private static final int STEPS = 20;

    @Test
    void insertsThatRunTogetherKeepTheirOwnRowsErrorsAndHistory() throws Exception {
        try (Connection session = TestNode.connect();
                ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
            execute(session, "create table events (client int, step int not null)");
            String database = rows(session, "select current_database()").getFirst();
            List<Callable<Integer>> clients = IntStream.range(0, CLIENTS)
                    .<Callable<Integer>>mapToObj(client -> () -> insertRows(database, client))
                    .toList();
            List<Future<Integer>> running =
                    clients.stream().map(threads::submit).toList();
            for (int added = 0; added < 3; added++) {
                execute(session, "alter table events add column extra" + added + " int default 7");
            }
            for (Future<Integer> client : running) {
                client.get();
            }
            String total = Integer.toString(CLIENTS * STEPS);
            assertThat(rows(session, "select count(*) from events")).containsExactly(total);
            assertThat(rows(session, "select count(distinct client, step) from events where extra0 + extra2 = 14"))
                    .containsExactly(total);
            assertThat(
                            rows(
                                    session,
                                    "select count(distinct query_id) from table(information_schema.table_versions('events')) where rows_inserted = 1"))
                    .containsExactly(total);
        }
    }

    private static int insertRows(String database, int client) throws SQLException {
        try (Connection session = TestNode.connect()) {
            execute(session, "use database " + database);
            String insert = "insert into events (client, step) values (" + client + ", ";
            for (int step = 0; step < STEPS; step++) {
                assertThatThrownBy(() -> execute(session, insert + "-1), (0, null)"))
                        .hasMessageContaining("non-nullable column STEP");
                execute(session, insert + step + ")");
                if (step % 5 == 0) {
                    assertThat(rows(
                                    session,
                                    "select count(*) from events at (statement => last_query_id()) where client = "
                                            + client))
                            .containsExactly(Integer.toString(step + 1));
                }
            }
        }
        return client;
    }
}
