package dev.firn.sql.plan;

import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.NotDistinct;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A conjunct that can be a join key: it equates a value from one set of columns with one that reads none of them. */
public record Equality(Expr inside, Expr outside, boolean nullsEqual) {
    /** Null unless one operand reads only those columns and the other only others. */
    public static @Nullable Equality across(Expr conjunct, BitSet columns) {
        boolean nullsEqual = conjunct instanceof NotDistinct;
        if (!isEquality(conjunct) || ExprTraits.isVolatile(conjunct)) {
            return null;
        }
        List<Expr> operands = Exprs.children(conjunct);
        for (int side = 0; side < 2; side++) {
            Expr inside = operands.get(side);
            Expr outside = operands.get(1 - side);
            if (Columns.reads(inside, columns)
                    && Columns.readsOnly(inside, columns)
                    && !Columns.reads(outside, columns)
                    && !Columns.readBy(outside).isEmpty()) {
                return new Equality(inside, outside, nullsEqual);
            }
        }
        return null;
    }

    public static boolean isEquality(Expr conjunct) {
        return conjunct instanceof NotDistinct
                || (conjunct instanceof Compare compare && compare.operator() == Comparison.EQUAL);
    }

    public Expr withOutside(Expr other) {
        return nullsEqual ? new NotDistinct(inside, other) : new Compare(Comparison.EQUAL, inside, other);
    }
}
