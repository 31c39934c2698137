package dev.firn.server.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.support.TestNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pruning never changes an answer. The values and conditions are those on which bounds most easily mislead. */
class PruningTest {
    private static final int ROWS = 120;
    private static final int CONDITIONS = 150;
    private static final String LONG_TEXT = "p".repeat(300);

    /** A column, its values in rough order, and expressions of it that compare with each other. */
    private record Family(String column, String type, List<String> values, List<String> expressions) {}

    private static final List<Family> FAMILIES = List.of(
            new Family(
                    "n",
                    "number(38,2)",
                    List.of("-1e30", "-7.5", "-1", "0", "0.01", "2.5", "9", "10", "1e19"),
                    List.of(
                            "@",
                            "-@",
                            "abs(@)",
                            "@ % 3",
                            "round(@)",
                            "@ * -2",
                            "sign(@)",
                            "@::varchar",
                            "@::float",
                            "nvl(@, 9)")),
            new Family(
                    "f",
                    "float",
                    List.of("'-inf'", "-1e300", "-1.5", "'-0'", "0", "1e-300", "2", "'inf'", "'NaN'"),
                    List.of(
                            "@",
                            "-@",
                            "@ * 0",
                            "@ + 'inf'::float",
                            "@ - 1",
                            "abs(@)",
                            "floor(@)",
                            "@::varchar",
                            "least(@, 1)")),
            new Family(
                    "s",
                    "varchar",
                    List.of(
                            "''",
                            "' b'",
                            "'B'",
                            "'a'",
                            "'ab'",
                            "'" + LONG_TEXT + "'",
                            "'" + LONG_TEXT + "a'",
                            "'" + LONG_TEXT + "z'",
                            "'é'",
                            "repeat('\\U0010FFFF', 90)"),
                    List.of(
                            "@",
                            "upper(@)",
                            "trim(@)",
                            "left(@, 1)",
                            "right(@, 1)",
                            "@ || 'b'",
                            "length(@)",
                            "@ like 'a%'",
                            "startswith(@, '" + LONG_TEXT + "z')")),
            new Family(
                    "d",
                    "date",
                    List.of(
                            "'0999-12-31'",
                            "'1969-12-31'",
                            "'2020-12-31'",
                            "'2021-01-03'",
                            "'2021-01-31'",
                            "'2021-03-30'",
                            "'2021-03-31'",
                            "'2022-01-01'"),
                    List.of(
                            "@",
                            "year(@)",
                            "month(@)",
                            "day(@)",
                            "dayofweek(@)",
                            "weekiso(@)",
                            "dateadd(month, -1, @)",
                            "date_trunc(week, @)",
                            "to_char(@, 'YYYY-MM')",
                            "to_char(@, 'DD/MM')")),
            // New York's clocks went back at 06:00 UTC on 7 November 2021, and forward at 07:00 UTC on 14 March.
            new Family(
                    "t",
                    "timestamp_ltz",
                    Stream.of(
                                    "03-14 06:59",
                                    "03-14 07:00",
                                    "03-30 23:00",
                                    "03-31 05:00",
                                    "11-07 03:59",
                                    "11-07 05:10",
                                    "11-07 05:50",
                                    "11-07 06:05",
                                    "11-07 06:40",
                                    "11-07 07:00")
                            .map(time -> "'2021-" + time + ":00 +00:00'")
                            .toList(),
                    List.of(
                            "@",
                            "@::timestamp_ntz",
                            "@::date",
                            "@::time",
                            "hour(@)",
                            "date_trunc(hour, @)",
                            "dateadd(month, -1, @)",
                            "dateadd(day, 1, @)",
                            "to_char(@, 'YYYY-MM-DD HH24:MI')",
                            "convert_timezone('Asia/Tokyo', @)")));

    private final Random random = new Random(Long.getLong("seed", 1));

    @Test
    void pruningNeverChangesAnAnswer() throws SQLException {
        try (Connection connection = TestNode.connect()) {
            TestNode.execute(
                    connection,
                    "alter session set timezone = 'America/New_York', use_cached_result = false",
                    "create table t (id int, " + eachFamily(family -> family.column() + " " + family.type())
                            + ") max_partition_rows = 3",
                    IntStream.range(0, ROWS)
                            .mapToObj(this::row)
                            .collect(Collectors.joining(", ", "insert into t values ", "")),
                    "delete from t where id % 17 = 0");
            List<String> queries = Stream.generate(() -> "select id from t where " + condition(2) + " order by id")
                    .limit(Integer.getInteger("conditions", CONDITIONS))
                    .toList();
            Map<String, List<String>> pruned = new HashMap<>();
            for (String query : queries) {
                pruned.put(query, TestNode.rows(connection, query));
            }
            TestNode.execute(connection, "alter session set enable_pruning = false");
            for (String query : queries) {
                assertThat(pruned.get(query)).as(query).isEqualTo(TestNode.rows(connection, query));
            }
            assertThat(Set.copyOf(pruned.values())).hasSizeGreaterThan(CONDITIONS / 3);
        }
    }

    /** Neighbouring rows have neighbouring values, so that a partition's bounds are narrow but not one point. */
    private String row(int id) {
        return "(" + id + ", "
                + eachFamily(family -> {
                    int size = family.values().size();
                    return random.nextInt(8) == 0
                            ? "null"
                            : literal(family, Math.clamp(id * size / ROWS + random.nextInt(3) - 1, 0, size - 1));
                })
                + ")";
    }

    private String condition(int depth) {
        if (depth > 0 && random.nextInt(3) == 0) {
            return pick(List.of("(", "not (")) + condition(depth - 1) + pick(List.of(" and ", " or "))
                    + condition(depth - 1) + ")";
        }
        Family family = pick(FAMILIES);
        String expression = "(" + pick(family.expressions()) + ")";
        Supplier<String> constant = () -> expression.replace(
                "@", literal(family, random.nextInt(family.values().size())));
        return expression.replace("@", family.column())
                + switch (random.nextInt(10)) {
                    case 0 -> pick(List.of(" is null", " is not null"));
                    case 1 -> pick(List.of(" in (", " not in (")) + constant.get() + ", " + constant.get() + ")";
                    case 2 -> " is distinct from " + constant.get();
                    default -> pick(List.of(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ")) + constant.get();
                };
    }

    private static String literal(Family family, int index) {
        return "(" + family.values().get(index) + ")::" + family.type();
    }

    private static String eachFamily(Function<Family, String> text) {
        return FAMILIES.stream().map(text).collect(Collectors.joining(", "));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
