package dev.firn.sql.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.session.SessionSettings;
import dev.firn.sql.catalog.PointInTime;
import dev.firn.sql.parser.ParseOptions;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.Query;
import dev.firn.sql.syntax.TimeTravel;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BinderTest {
    private final OneTable catalog = new OneTable();

    @Test
    void bindsLargeStatements() {
        assertThat(bind("select c0 from t where c1 in (" + repeat(10_000, "%d", ",") + ")")
                        .columns())
                .hasSize(1);
        assertThat(bind("select * from values " + repeat(16_000, "(%d, 'a', 1.5)", ","))
                        .columns())
                .hasSize(3);
        assertThat(bind(repeat(500, "select %d", " union all ")).plan()).isInstanceOf(Plan.UnionAll.class);
        assertThat(bind("select " + repeat(OneTable.WIDTH, "c%d + 1", ",") + " from t")
                        .columns())
                .hasSize(OneTable.WIDTH);
        assertThat(bind("select c0 from t where " + repeat(10_000, "c0 = %d and c1 > 0", " or "))
                        .columns())
                .hasSize(1);
        assertThat(bind("select " + repeat(10_000, "c0 || '%d'", " || ") + " from t")
                        .columns())
                .hasSize(1);
    }

    @Test
    void aliasesThatDoubleDoNotGrowExponentially() {
        String columns = IntStream.range(0, 100)
                .mapToObj(index -> "a%d + a%<d as a%d".formatted(index, index + 1))
                .collect(Collectors.joining(","));
        assertThat(bind("select c0 as a0, " + columns + " from t").columns()).hasSize(101);
    }

    @Test
    void refusesWhatIsPastTheLimits() {
        List<String> statements = List.of(
                "select " + "(".repeat(100_000) + "1" + ")".repeat(100_000),
                "select " + "[".repeat(100_000),
                "select " + "not ".repeat(100_000) + "true",
                "select " + "- ".repeat(100_000) + "1",
                "select " + "case when true then ".repeat(100_000),
                "select 1" + " + 1".repeat(100_000),
                "select 1" + "::int".repeat(100_000),
                "select 1" + " union select 1 union all select 1".repeat(1000),
                "select 1 from " + repeat(5000, "(select %d)", ","),
                "select 1 from t group by cube(" + repeat(20, "c%d", ",") + ")",
                "select * from v40",
                "select * from v100000");
        for (String sql : statements) {
            assertThatThrownBy(() -> bind(sql), sql.substring(0, 17))
                    .isInstanceOfSatisfying(
                            FirnException.class,
                            error -> assertThat(error.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
        }
    }

    @Test
    void describesWithoutValuesForBindVariables() {
        Query query = (Query) Parser.statement("select c0, ? from t where c1 = ? limit ?", ParseOptions.DEFAULT);
        Binder binder = new Binder(catalog, SessionSettings.DEFAULTS, List.of(), true);
        assertThat(binder.query(query).columns())
                .extracting(BoundQuery.ResultColumn::type)
                .containsExactly(DataType.INTEGER, DataType.VARCHAR);
        assertThat(binder.parameters()).containsExactly("1", "2", "3");
        assertThatThrownBy(() -> bind("select :name")).hasMessageContaining("Bind variable :name not set");
    }

    @Test
    void insertsARowForEachRowOfABatch() {
        List<Map<String, Literal>> batch = List.of(Map.of("1", Calls.text("7")), Map.of("1", Calls.integer(8)));
        Change insert = (Change) Parser.statement("insert into t (c1) values (?)", ParseOptions.DEFAULT);
        Plan plan = new Binder(catalog, SessionSettings.DEFAULTS, batch, false)
                .change(insert)
                .plan();
        while (plan instanceof Plan.Project project) {
            plan = project.input();
        }
        assertThat(((Plan.Values) plan).rows()).containsExactly(List.of(Calls.integer(7)), List.of(Calls.integer(8)));
    }

    @Test
    void readsATimeWithoutAZoneAsUtc() {
        SessionSettings tokyo = new SessionSettings(Instant.EPOCH, Map.of("TIMEZONE", "Asia/Tokyo"));
        String sql = """
                select 1 from t at (timestamp => '1970-01-01 00:00:01') a, t before (timestamp => '1970-01-01 09:00:02'::timestamp_ltz) b,
                    t at (offset => -60 * 2) c, t before (statement => 'id') d""";
        new Binder(catalog, tokyo, List.of(), false).query((Query) Parser.statement(sql, ParseOptions.DEFAULT));
        assertThat(catalog.points())
                .containsExactly(
                        new PointInTime(false, TimeTravel.Kind.TIMESTAMP, 1_000_000_000L, ""),
                        new PointInTime(true, TimeTravel.Kind.TIMESTAMP, 2_000_000_000L, ""),
                        new PointInTime(false, TimeTravel.Kind.OFFSET, -120_000_000_000L, ""),
                        new PointInTime(true, TimeTravel.Kind.STATEMENT, 0, "id"));
    }

    private BoundQuery bind(String sql) {
        return new Binder(catalog, SessionSettings.DEFAULTS, List.of(), false)
                .query((Query) Parser.statement(sql, ParseOptions.DEFAULT));
    }

    private static String repeat(int count, String format, String separator) {
        return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining(separator));
    }
}
