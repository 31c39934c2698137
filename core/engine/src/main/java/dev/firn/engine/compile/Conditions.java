package dev.firn.engine.compile;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Real;
import dev.firn.engine.codegen.Code;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import java.util.List;

/** Lowers comparisons and logic. */
final class Conditions {
    static final Code FALSE = new Code.Fixed(0, long.class);
    static final Code TRUE = new Code.Fixed(1, long.class);

    private Conditions() {}

    static Code compare(Comparison operator, Term left, Term right) {
        Class<?> type = commonType(List.of(left, right));
        Code first = left.as(type);
        Code second = right.as(type);
        if (type == double.class) {
            first = Code.call(Real.class, "toOrderedBits", first);
            second = Code.call(Real.class, "toOrderedBits", second);
        } else if (type == Bytes.class && (operator == Comparison.EQUAL || operator == Comparison.NOT_EQUAL)) {
            Code equal = Term.convert(Code.call(Bytes.class, "equal", first, second), long.class);
            return operator == Comparison.EQUAL ? equal : not(equal);
        } else if (type != long.class) {
            first = Term.convert(Code.call(type, "compare", first, second), long.class);
            second = FALSE;
        }
        return switch (operator) {
            case NOT_EQUAL -> Code.call(Primitives.class, "differ", first, second);
            case EQUAL -> not(Code.call(Primitives.class, "differ", first, second));
            case LESS -> Code.call(Primitives.class, "less", first, second);
            case GREATER_OR_EQUAL -> not(Code.call(Primitives.class, "less", first, second));
            case GREATER -> Code.call(Primitives.class, "greater", first, second);
            case LESS_OR_EQUAL -> not(Code.call(Primitives.class, "greater", first, second));
        };
    }

    /** Both operands must be variables, since they are read twice. */
    static Code notDistinct(Term left, Term right) {
        Code bothNull = Code.call(Primitives.class, "and", isNull(left), isNull(right));
        return new Code.OrElse(compare(Comparison.EQUAL, left, right), bothNull);
    }

    static Code in(Term operand, Code set) {
        Code value = operand.code();
        if (value.type() == double.class) {
            value = Code.call(Real.class, "toOrderedBits", value);
        }
        String method = value.type() == long.class
                ? "containsLong"
                : value.type() == Bytes.class ? "containsBytes" : "containsWide";
        return Term.convert(Code.call(ValueSet.class, method, set, value), long.class);
    }

    static Code not(Code operand) {
        return Code.call(Primitives.class, "not", operand);
    }

    static Code isNull(Term operand) {
        return new Code.OrElse(new Code.Sequence(List.of(operand.code(), FALSE)), TRUE);
    }

    /** Cheap operands that cannot be NULL are all evaluated, since a branch that is hard to predict costs more. */
    static Code logic(Expr expr, List<Term> operands) {
        boolean isAnd = expr instanceof Expr.And;
        List<Code> codes = operands.stream().map(term -> term.as(long.class)).toList();
        if (!isCheap(expr) || operands.stream().anyMatch(term -> term.bounds().mayHaveNull())) {
            return new Code.Logic(isAnd ? 0 : 1, codes);
        }
        return codes.stream()
                .reduce((left, right) -> Code.call(Primitives.class, isAnd ? "and" : "or", left, right))
                .orElse(isAnd ? TRUE : FALSE);
    }

    private static boolean isCheap(Expr expr) {
        return !Exprs.anyNode(expr, node -> switch (node) {
            case Expr.Column _, Expr.Literal _, Expr.Retype _, Expr.Coalesce _ ->
                node.type().lane() == Lane.BYTES;
            case Expr.In in -> in.candidates().size() > ValueSet.SHORT_LIST;
            default -> !(node instanceof Expr.Condition);
        });
    }

    /** The type in which the terms can all be held. */
    static Class<?> commonType(List<Term> terms) {
        Class<?> type = terms.getFirst().code().type();
        for (Term term : terms) {
            if (!(term.code() instanceof Code.Null) && term.code().type() != long.class) {
                return term.code().type();
            } else if (!(term.code() instanceof Code.Null)) {
                type = long.class;
            }
        }
        return type;
    }
}
