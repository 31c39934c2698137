package dev.firn.functions.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Value;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.functions.session.SessionSettings;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** What pruning and the scan's filters rely on: bare columns, tight ranges and arithmetic that fits 64 bits. */
class PruningShapesTest {
    private static final Expr PRICE = new Expr.Column(0, DataType.number(12, 2));
    private static final Expr DAY = new Expr.Column(0, DataType.DATE);
    private static final Expr INSTANT = new Expr.Column(0, DataType.TIMESTAMP_LTZ);

    private final FunctionRegistry registry =
            new FunctionRegistry(new SessionSettings(Instant.EPOCH, Map.of("TIMEZONE", "America/Los_Angeles")));
    private final Casts casts = registry.casts();

    private Value value(String text, DataType type) {
        return Objects.requireNonNull(Interpreter.evaluate(casts.explicit(Calls.text(text), type)));
    }

    private boolean mightEqual(Expr expr, String wanted, DataType column, String min, String max) {
        return new RangeAnalysis(_ -> Bounds.between(value(min, column), value(max, column)))
                .mightBeTrue(casts.compare(Comparison.EQUAL, expr, Calls.text(wanted)));
    }

    private void assertBare(Expr comparison, Comparison operator, Expr column, String constant) {
        Expr.Compare compare = (Expr.Compare) comparison;
        assertThat(compare.operator()).isEqualTo(operator);
        assertThat(compare.left()).isEqualTo(column);
        assertThat(((Expr.Literal) compare.right()).value()).isEqualTo(value(constant, column.type()));
    }

    @Test
    void constantsTakeTheTypeOfTheColumn() {
        assertBare(casts.compare(Comparison.LESS, PRICE, Calls.number("24")), Comparison.LESS, PRICE, "24");
        assertBare(casts.compare(Comparison.LESS, Calls.number("-0.055"), PRICE), Comparison.GREATER, PRICE, "-0.06");
        assertBare(
                casts.compare(Comparison.GREATER, DAY, Calls.text("1995-01-01")),
                Comparison.GREATER,
                DAY,
                "1995-01-01");
        Expr noon = casts.explicit(Calls.text("1995-01-01 12:00"), DataType.TIMESTAMP_NTZ);
        assertBare(casts.compare(Comparison.LESS, DAY, noon), Comparison.LESS_OR_EQUAL, DAY, "1995-01-01");
    }

    @Test
    void discountedPricesFit64Bits() {
        Expr rate = new Expr.Column(1, DataType.number(12, 2));
        Expr one = Calls.number("1");
        Expr charge = registry.call(
                "*", registry.call("*", PRICE, registry.call("-", one, rate)), registry.call("+", one, rate));
        Bounds bounds = new RangeAnalysis(id -> id == 0 ? Bounds.between(90_000, 10_500_000) : Bounds.between(0, 10))
                .bounds(charge);
        assertThat(bounds).isEqualTo(Bounds.between(90_000L * 90 * 100, 10_500_000L * 100 * 110));
    }

    @Test
    void dateFunctionsRuleOutRanges() {
        Expr month = registry.call("TO_CHAR", DAY, Calls.text("YYYY-MM"));
        assertThat(mightEqual(month, "1995-01", DataType.DATE, "1994-12-20", "1995-01-01"))
                .isTrue();
        assertThat(mightEqual(month, "1995-01", DataType.DATE, "1995-02-01", "1996-03-01"))
                .isFalse();
        assertThat(mightEqual(registry.call("YEAR", DAY), "1995", DataType.DATE, "1996-01-01", "1998-01-01"))
                .isFalse();
        assertThat(mightEqual(registry.call("MONTH", DAY), "1", DataType.DATE, "1995-02-01", "1995-12-31"))
                .isFalse();
        Expr truncated = registry.call("DATE_TRUNC", Calls.text("month"), registry.addInterval(DAY, "1 day", false));
        assertThat(mightEqual(truncated, "1995-01-01", DataType.DATE, "1995-01-31", "1997-01-01"))
                .isFalse();
    }

    @Test
    void zonesRuleOutAllButTheirOwnDay() {
        Expr date = registry.call("DATE", INSTANT);
        assertThat(mightEqual(date, "2021-06-01", INSTANT.type(), "2021-06-02 00:00", "2021-07-01"))
                .isFalse();
        assertThat(mightEqual(date, "2021-06-01", INSTANT.type(), "2021-06-01 23:59", "2021-07-01"))
                .isTrue();
    }
}
