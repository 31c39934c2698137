package dev.firn.server.protocol;

import static dev.firn.server.support.TestNode.execute;
import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.server.support.ResultTable;
import dev.firn.server.support.TestNode;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DriverTest {
    @Test
    void refusesAWrongPassword() {
        assertThatThrownBy(() -> TestNode.connect(TestNode.url(), Map.of("password", "guess")))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        error -> assertThat(error.getErrorCode()).isEqualTo(390_100));
    }

    @Test
    void givesSnowflakesCodeAndStateForAnError() throws SQLException {
        try (Connection connection = TestNode.connect()) {
            assertThatThrownBy(() -> rows(connection, "select * from nowhere"))
                    .isInstanceOfSatisfying(SQLException.class, error -> {
                        assertThat(error.getErrorCode()).isEqualTo(2003);
                        assertThat(error.getSQLState()).isEqualTo("42S02");
                    });
            assertThat(connection.isValid(5)).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ARROW", "JSON"})
    void deliversALargeResultWholeAndInOrder(String format) throws SQLException {
        // The last column outgrows 64 bits only in the later chunks.
        String sql = "select seq8() as id, iff(id % 7 = 0, null, 'rów \"' || id), id * 100000000000000"
                + " from table(generator(rowcount => 120000)) order by id";
        try (Connection connection = TestNode.connect(TestNode.url(), Map.of("JDBC_QUERY_RESULT_FORMAT", format));
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            long id = 0;
            while (result.next()
                    && result.getLong(1) == id
                    && Objects.equals(result.getString(2), id % 7 == 0 ? null : "rów \"" + id)
                    && result.getBigDecimal(3).compareTo(BigDecimal.valueOf(id, -14)) == 0) {
                id++;
            }
            assertThat(id).isEqualTo(120_000);
        }
    }

    @Test
    void jsonAndArrowCarryTheSameValues() throws SQLException {
        String sql = "select -1.50, 99999999999999999999.5, 'inf'::float, '😀\\n', to_binary('AB', 'hex'), false, null,"
                + " '1969-01-02'::date, '01:02:03.25'::time(2), '1969-12-31 23:59:58.75'::timestamp_ntz,"
                + " '2024-01-01 00:00:00 -08:00'::timestamp_tz(0), '9999-01-01'::timestamp_ltz, array_construct(1)";
        try (Connection arrow = TestNode.connect();
                Connection json = TestNode.connect(TestNode.url(), Map.of("JDBC_QUERY_RESULT_FORMAT", "JSON"))) {
            assertThat(rows(json, sql)).isEqualTo(rows(arrow, sql));
        }
    }

    @Test
    void bindsValuesSinglyAndInBatches() throws SQLException {
        try (Connection connection = TestNode.connect()) {
            execute(connection, "create table t (id int, price number(6,2), name varchar, day date)");
            try (PreparedStatement insert = connection.prepareStatement("insert into t values (?, ?, ?, ?)")) {
                for (int id = 1; id <= 2; id++) {
                    insert.setInt(1, id);
                    insert.setBigDecimal(2, new BigDecimal("1.25"));
                    insert.setObject(3, id == 1 ? "it's; --" : null, Types.VARCHAR);
                    insert.setDate(4, java.sql.Date.valueOf("2024-02-2" + id));
                    insert.addBatch();
                }
                assertThat(insert.executeBatch()).containsExactly(1, 1);
            }
            try (PreparedStatement select = connection.prepareStatement("select * from t where id <= ? order by id")) {
                assertThat(select.getMetaData().getColumnName(2)).isEqualTo("PRICE");
                assertThat(select.getParameterMetaData().getParameterCount()).isEqualTo(1);
                select.setLong(1, 2);
                assertThat(ResultTable.read(select.executeQuery()).lines())
                        .containsExactly("1 | 1.25 | it's; -- | 2024-02-21", "2 | 1.25 | NULL | 2024-02-22");
            }
        }
    }

    @Test
    void runsSeveralStatementsSentAsOne() throws SQLException {
        try (Connection connection = TestNode.connect();
                Statement statement = connection.createStatement()) {
            statement.unwrap(SnowflakeStatement.class).setParameter("MULTI_STATEMENT_COUNT", 3);
            statement.execute("create table t (a int); insert into t values (1), (2); select sum(a) from t");
            statement.getMoreResults();
            assertThat(statement.getUpdateCount()).isEqualTo(2);
            assertThat(statement.getMoreResults()).isTrue();
            assertThat(ResultTable.read(statement.getResultSet()).lines()).containsExactly("3");
        }
    }

    @Test
    void runsAQueryAsynchronously() throws SQLException {
        try (Connection connection = TestNode.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.unwrap(SnowflakeStatement.class).executeAsyncQuery("select 6 * 7")) {
            assertThat(result.next()).isTrue();
            assertThat(result.getInt(1)).isEqualTo(42);
        }
    }

    @Test
    void cancelsARunningQuery() throws SQLException {
        try (Connection connection = TestNode.connect();
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.executeQuery(
                            "select max(random()) from table(generator(rowcount => 1000000000000))"))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            error -> assertThat(error.getSQLState()).isEqualTo("57014"));
            assertThat(rows(connection, "select 1")).containsExactly("1");
        }
    }

    @Test
    void uploadsAFileOnceUnlessToldToOverwrite(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("a & b.csv"), "1\n");
        String put = "put 'file://" + file + "' @%t";
        try (Connection connection = TestNode.connect()) {
            execute(connection, "create table t (a int)");
            assertThat(rows(connection, put).getFirst()).contains("UPLOADED");
            Files.writeString(file, "2\n");
            assertThat(rows(connection, put).getFirst()).contains("SKIPPED");
            Files.writeString(file, "3\n");
            execute(connection, put + " overwrite = true", "copy into t");
            assertThat(rows(connection, "select a from t")).containsExactly("3");
        }
    }

    @Test
    void downloadsWhatWasUploaded(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("rows.csv"), "1\n");
        Path copies = Files.createDirectory(folder.resolve("copies"));
        try (Connection connection = TestNode.connect()) {
            execute(connection, "create stage s", "put file://" + file + " @s/a auto_compress = false");
            assertThat(rows(connection, "get @s file://" + copies).getFirst()).contains("DOWNLOADED");
            assertThat(copies.resolve("rows.csv")).hasSameBinaryContentAs(file);

            execute(connection, "put file://" + file + " @s/b auto_compress = false");
            assertThatThrownBy(() -> rows(connection, "get @s file://" + copies))
                    .hasMessageContaining("same local file");
        }
    }

    @Test
    void uploadsALargeFileInParts(@TempDir Path folder) throws Exception {
        String padding = "," + "x".repeat(1000);
        Path file = Files.write(
                folder.resolve("large.csv"),
                IntStream.rangeClosed(1, 20_000).mapToObj(id -> id + padding).toList());
        try (Connection connection = TestNode.connect()) {
            execute(
                    connection,
                    "create table t (id int, padding varchar)",
                    "put file://" + file + " @%t auto_compress = false",
                    "copy into t");
            assertThat(rows(connection, "select count(*), sum(id), sum(length(padding)) from t"))
                    .containsExactly("20000 | 200010000 | 20000000");
        }
    }
}
