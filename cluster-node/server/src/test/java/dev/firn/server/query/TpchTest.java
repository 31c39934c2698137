package dev.firn.server.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.support.TestNode;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** TPC-H's 22 queries at scale 0.01, against the answers that come with the generator. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TpchTest {
    private static final double SCALE = 0.01;

    private Connection connection;

    Connection connect() throws SQLException {
        return TestNode.connect();
    }

    @BeforeAll
    void load(@TempDir Path folder) throws SQLException, IOException {
        connection = connect();
        for (TpchTable<?> table : TpchTable.getTables()) {
            String name = table.getTableName();
            List<String> lines = new ArrayList<>();
            for (TpchEntity row : table.createGenerator(SCALE, 1, 1)) {
                lines.add(row.toLine().replaceFirst("\\|$", ""));
            }
            Path file = Files.write(folder.resolve(name + ".csv"), lines);
            String columns =
                    table.getColumns().stream().map(TpchTest::definition).collect(Collectors.joining(", "));
            TestNode.execute(
                    connection,
                    "create table %s (%s) max_partition_rows = 10000".formatted(name, columns),
                    "put file://%s @%%%s auto_compress = false".formatted(file, name),
                    "copy into %s file_format = (field_delimiter = '|')".formatted(name));
        }
    }

    @AfterAll
    void disconnect() throws SQLException {
        connection.close();
    }

    @TestFactory
    Stream<DynamicTest> answers() {
        return IntStream.rangeClosed(1, 22)
                .mapToObj(number -> DynamicTest.dynamicTest("Q" + number, () -> check(number)));
    }

    @TestFactory
    Stream<DynamicTest> noLargeJoinLacksKeys() {
        return IntStream.rangeClosed(1, 22)
                .mapToObj(number -> DynamicTest.dynamicTest("Q" + number, () -> {
                    String plan = String.join("\n", TestNode.rows(connection, "explain using text " + query(number)));
                    // Query 7 pairs two nations, and the others compare with a total over a whole table.
                    assertThat(plan.split("CartesianJoin", -1))
                            .as(plan)
                            .hasSizeLessThanOrEqualTo(Set.of(7, 11, 22).contains(number) ? 2 : 1);
                }));
    }

    private void check(int number) throws SQLException, IOException {
        List<String> expected =
                resource("q" + number + ".result").lines().skip(1).toList();
        List<String> actual = TestNode.rows(connection, query(number));
        assertThat(actual).hasSameSizeAs(expected);
        for (int row = 0; row < expected.size(); row++) {
            List<String> wanted = List.of(expected.get(row).split("\\|"));
            List<String> cells = List.of(actual.get(row).split(" \\| "));
            assertThat(cells).hasSameSizeAs(wanted);
            for (int column = 0; column < wanted.size(); column++) {
                assertCell(cells.get(column).replace('␣', ' '), wanted.get(column));
            }
        }
    }

    /** The answers round quotients, so a number is compared in the digits that both sides have, and at least two. */
    private static void assertCell(String actual, String expected) {
        if (expected.matches("-?\\d+(\\.\\d+)?")) {
            BigDecimal wanted = new BigDecimal(expected);
            BigDecimal found = new BigDecimal(actual);
            int scale = Math.max(2, Math.min(wanted.scale(), found.scale()));
            assertThat(found.setScale(scale, RoundingMode.HALF_UP))
                    .isEqualTo(wanted.setScale(scale, RoundingMode.HALF_UP));
        } else {
            assertThat(actual.strip()).isEqualTo(expected.equals("null") ? "NULL" : expected.strip());
        }
    }

    /** The generator's text, with Snowflake's spelling of literals. */
    private static String query(int number) throws IOException {
        return resource("q" + number + ".sql")
                .replaceAll("(?i)interval '(\\d+)' (\\w+)", "interval '$1 $2'")
                .replaceAll("decimal '([\\d.]+)'", "$1")
                .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "with $1 as ($2)");
    }

    private static String resource(String name) throws IOException {
        try (InputStream text = TpchTable.class.getResourceAsStream("queries/" + name)) {
            return new String(Objects.requireNonNull(text).readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static String definition(TpchColumn<?> column) {
        return column.getColumnName()
                + switch (column.getType().getBase()) {
                    case IDENTIFIER, INTEGER -> " int";
                    case DOUBLE -> " number(15,2)";
                    case DATE -> " date";
                    case VARCHAR -> " varchar";
                };
    }
}
