package dev.firn.sql.rewrite.scalar;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.calendar.Civil;
import dev.firn.functions.calendar.Dates;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Call;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.routine.Routine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns {@code YEAR(d) = 1995 AND MONTH(d) = 1} into a range of days. Taken one at a time, the two conditions keep every
 * partition that spans New Year.
 */
final class MonthRanges {
    private static final String YEAR = Routine.id(Dates.class, "year");
    private static final String MONTH = Routine.id(Dates.class, "month");
    private static final int LAST_YEAR = 9999;

    private MonthRanges() {}

    static Expr apply(Expr condition) {
        List<Expr> conjuncts = Exprs.conjuncts(condition);
        Map<Expr, Field> years = fields(conjuncts, YEAR, LAST_YEAR);
        if (years.isEmpty()) {
            return condition;
        }
        List<Expr> rewritten = new ArrayList<>(conjuncts);
        fields(conjuncts, MONTH, 12).forEach((date, month) -> {
            Field year = years.get(date);
            if (year != null) {
                Expr range = Exprs.and(List.of(
                        new Compare(Comparison.GREATER_OR_EQUAL, date, firstDay(year.value(), month.value())),
                        new Compare(
                                Comparison.LESS,
                                date,
                                firstDay(year.value() + month.value() / 12, month.value() % 12 + 1))));
                rewritten.set(year.place(), range);
                rewritten.set(month.place(), range);
            }
        });
        return Logic.and(rewritten);
    }

    /** The value that a conjunct demands, and that conjunct's place. */
    private record Field(int value, int place) {}

    /** By the date, the conjuncts that equate that field of it with a number from 1 to {@code last}. */
    private static Map<Expr, Field> fields(List<Expr> conjuncts, String routine, int last) {
        Map<Expr, Field> fields = new HashMap<>();
        for (int place = 0; place < conjuncts.size(); place++) {
            if (conjuncts.get(place)
                            instanceof Compare(Comparison operator, Call call, Literal(Int128 value, DataType _))
                    && operator == Comparison.EQUAL
                    && call.routine().equals(routine)
                    && value.signum() > 0
                    && value.compareTo(Int128.of(last)) <= 0
                    && !ExprTraits.isVolatile(call)) {
                fields.putIfAbsent(call.arguments().getFirst(), new Field((int) value.low(), place));
            }
        }
        return fields;
    }

    private static Literal firstDay(int year, int month) {
        return new Literal(Int128.of(Civil.days(year, month, 1)), DataType.DATE);
    }
}
