package dev.firn.server.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.support.TestCluster;
import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

/** Random schemas, rows and queries on both engines. {@code -Dseeds=FROM-TO} runs the long form. */
class DuckDbComparisonTest {
    private static final int QUERIES_PER_SCHEMA = 40;

    @Test
    void answersAgree() throws SQLException {
        String[] seeds = System.getProperty("seeds", "1-8").split("-");

        List<String> differences = new ArrayList<>();
        int asked = 0;
        int compared = 0;
        try (Connection firn = TestNode.connect();
                Connection duckDb = connectToDuckDb()) {
            for (int seed = Integer.parseInt(seeds[0]); seed <= Integer.parseInt(seeds[1]); seed++) {
                compared += compare(seed, firn, duckDb, differences);
                asked += QUERIES_PER_SCHEMA;
            }
        }
        System.out.printf("Compared %d of %d queries with DuckDB; %d differ.%n", compared, asked, differences.size());
        differences.sort(Comparator.comparingInt(String::length));
        differences.stream().limit(Integer.getInteger("show", 10)).forEach(System.out::println);
        assertThat(differences.size()).as("queries that differ").isZero();
        assertThat(compared).as("queries that DuckDB could run").isGreaterThan(asked * 3 / 4);
    }

    /** Grids, runs, packed rows, searches of whole chunks and the like start only past some thousands of rows. */
    @Test
    void answersAgreeOnLargeTables() throws SQLException, IOException {
        List<String> statements = List.of(Files.readString(Path.of("src/test/differential/large-tables.sql"))
                .strip()
                .split(";\\s*"));
        try (Connection firn = TestNode.connect();
                Connection cluster = TestNode.connect(TestCluster.shared().url(0), Map.of());
                Connection duckDb = connectToDuckDb()) {
            TestNode.execute(
                    cluster,
                    "create database " + TestNode.newDatabaseName(),
                    "alter session set force_distribution = true");
            for (Connection each : List.of(firn, cluster)) {
                TestNode.execute(
                        each,
                        "alter schema public set max_partition_rows = 70000",
                        "create table numbers as select seq8() as n from table(generator(rowcount => 300000))");
            }
            TestNode.execute(duckDb, "create table numbers as select range as n from range(300000)");
            for (String sql : statements) {
                if (Pattern.compile("(?m)^(create|insert|update|delete) ")
                        .matcher(sql)
                        .find()) {
                    TestNode.execute(firn, sql);
                    TestNode.execute(cluster, sql);
                    TestNode.execute(duckDb, sql);
                } else {
                    Object expected = answer(duckDb, sql);
                    assertThat(expected)
                            .as(sql)
                            .asInstanceOf(InstanceOfAssertFactories.LIST)
                            .isNotEmpty();
                    assertThat(answer(firn, sql)).as(sql).isEqualTo(expected);
                    assertThat(answer(cluster, sql)).as("on a cluster: %s", sql).isEqualTo(expected);
                }
            }
        }
    }

    private static Connection connectToDuckDb() throws SQLException {
        Properties offline = new Properties();
        offline.put("autoinstall_known_extensions", "false");
        offline.put("threads", "1");
        offline.put("max_temp_directory_size", "1GB");
        return DriverManager.getConnection("jdbc:duckdb:", offline);
    }

    private static int compare(int seed, Connection firn, Connection duckDb, List<String> differences)
            throws SQLException {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        RandomSchema schema = new RandomSchema(random);
        TestNode.execute(
                firn,
                "ALTER SCHEMA public SET MAX_PARTITION_ROWS = " + (seed % 2 == 0 ? 3 : 1000),
                "ALTER SESSION SET FORCE_SPILL = " + (seed % 4 == 3));
        TestNode.execute(firn, schema.statements.toArray(String[]::new));
        TestNode.execute(duckDb, schema.statements.toArray(String[]::new));
        int compared = 0;
        for (int count = 0; count < QUERIES_PER_SCHEMA; count++) {
            String query = new RandomQueries(schema, random).statement();
            Object expected = answer(duckDb, query);
            if (expected instanceof List) {
                compared++;
                Object actual = answer(firn, query);
                if (!actual.equals(expected) && !actual.equals(answerUnoptimised(duckDb, query))) {
                    differences.add(
                            "seed %d: %s%n  DuckDB: %.300s%n  Firn:   %.300s".formatted(seed, query, expected, actual));
                }
            }
        }
        return compared;
    }

    /** Where DuckDB disagrees with itself, its plain evaluation is the reference. */
    private static Object answerUnoptimised(Connection duckDb, String query) throws SQLException {
        TestNode.execute(duckDb, "PRAGMA disable_optimizer");
        Object answer = answer(duckDb, query);
        TestNode.execute(duckDb, "PRAGMA enable_optimizer");
        return answer;
    }

    /** The rows as sorted text, or the error's message. */
    private static Object answer(Connection connection, String query) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    cells.add(
                            switch (result.getObject(column)) {
                                case null -> "NULL";
                                case Number number ->
                                    new BigDecimal(number.toString())
                                            .stripTrailingZeros()
                                            .toPlainString();
                                default ->
                                    result.getString(column)
                                            .replace("TRUE", "true")
                                            .replace("FALSE", "false");
                            });
                }
                rows.add(String.join("|", cells));
            }
            Collections.sort(rows);
            return rows;
        } catch (SQLException e) {
            return e.getMessage();
        }
    }
}
