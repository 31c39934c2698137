package dev.firn.server.query;

import static dev.firn.server.support.TestNode.execute;
import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.support.TestNode;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ReclusteringTest {
    @Test
    void aShuffledTableSortsItselfWhileRowsChangeAndASuspendedOneDoesNot() throws SQLException, InterruptedException {
        try (Connection firn = TestNode.connect()) {
            execute(
                    firn,
                    "create table source max_partition_rows = 50 as select seq4() * 37 % 600 as k, 0::int as v from table(generator(rowcount => 600))",
                    "create table resumed clone source",
                    "alter table resumed cluster by (k)",
                    "create table untouched clone resumed");
            int updates = 0;
            for (; !depth(firn, "resumed").equals("1"); updates++) {
                assertThat(updates).as("tenths of a second waited").isLessThan(600);
                execute(firn, "update resumed set v = v + 1");
                Thread.sleep(100);
            }
            assertThat(rows(firn, "select count(distinct k), count(*), min(v), max(v) from resumed"))
                    .containsExactly("600 | 600 | " + updates + " | " + updates);
            assertThat(depth(firn, "untouched")).isEqualTo("12");
        }
    }

    private static String depth(Connection firn, String table) throws SQLException {
        return rows(firn, "select round(system$clustering_depth('" + table + "'))::int")
                .getFirst();
    }
}
