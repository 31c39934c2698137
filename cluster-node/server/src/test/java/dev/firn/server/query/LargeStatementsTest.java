package dev.firn.server.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.support.TestNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Statements of the size that tools generate. */
class LargeStatementsTest {
    private static final String NUMBERS =
            "create table t as select seq4() as n, 'v' || n as s from table(generator(rowcount => 30000))";

    private static String repeat(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(separator));
    }

    @Test
    void inListOfTenThousandItems() throws SQLException {
        try (Connection connection = TestNode.connect()) {
            TestNode.execute(connection, NUMBERS);
            String count = "select count(*) from t where ";
            assertThat(TestNode.rows(connection, count + "n in (" + repeat(10_000, ",", n -> "" + 2 * n) + ")"))
                    .containsExactly("10000");
            assertThat(TestNode.rows(connection, count + "s not in (" + repeat(10_000, ",", n -> "'v" + n + "'") + ")"))
                    .containsExactly("20000");
            assertThat(TestNode.rows(
                            connection,
                            count + "(n, s) in (" + repeat(10_000, ",", n -> "(" + n + ",'v" + n / 2 * 2 + "')") + ")"))
                    .containsExactly("5000");
        }
    }

    @Test
    void valuesOfSixteenThousandRows() throws SQLException {
        try (Connection connection = TestNode.connect()) {
            String rows = repeat(16_000, ",", n -> "(" + n + ", 'v" + n + "', '2024-01-31')");
            TestNode.execute(connection, "create table t (n int, s text, d date)", "insert into t values " + rows);
            assertThat(TestNode.rows(
                            connection,
                            "select count(*), sum(n), max(d) from t join (values " + rows + ") on s = column2"))
                    .containsExactly("16000 | 127992000 | 2024-01-31");
        }
    }

    @Test
    void unionOfFiveHundredBranches() throws SQLException {
        try (Connection connection = TestNode.connect()) {
            TestNode.execute(connection, NUMBERS);
            String union = repeat(500, " union all ", n -> "select n from t where n = " + n);
            assertThat(TestNode.rows(connection, "select count(*), sum(n) from (" + union + ")"))
                    .containsExactly("500 | 124750");
        }
    }

    @Test
    void tableOfAThousandColumns() throws SQLException {
        try (Connection connection = TestNode.connect()) {
            TestNode.execute(
                    connection,
                    "create table t (" + repeat(1000, ",", n -> "c" + n + " int") + ")",
                    "insert into t select " + repeat(1000, ",", n -> "column1 + " + n) + " from values (0), (1), (1)",
                    "update t set " + repeat(1000, ",", n -> "c" + n + " = c" + n + " + 1") + " where c0 = 1");
            assertThat(TestNode.rows(connection, "select distinct * from t order by c999"))
                    .containsExactly(repeat(1000, " | ", n -> "" + n), repeat(1000, " | ", n -> "" + (n + 2)));
            assertThat(TestNode.rows(connection, "select " + repeat(1000, ",", n -> "sum(c" + n + ")") + " from t"))
                    .containsExactly(repeat(1000, " | ", n -> "" + (3 * n + 4)));
        }
    }
}
