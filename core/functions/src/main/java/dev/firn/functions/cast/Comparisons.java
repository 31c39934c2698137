package dev.firn.functions.cast;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Builds comparisons. A bare column against a literal of its own type is what scans filter and prune fastest. */
record Comparisons(Casts casts) {
    private static final int FLOAT_DIGITS = 15;

    Expr compare(Comparison operator, Expr left, Expr right) {
        if (left instanceof Literal && !(right instanceof Literal)) {
            return compare(operator.mirrored(), right, left);
        }
        Bracket bracket = bracket(left.type(), right);
        if (bracket != null
                && (bracket.exact() || (operator != Comparison.EQUAL && operator != Comparison.NOT_EQUAL))) {
            // Between two of the column's values, x < 2.5 is x <= 2 and x >= 2.5 is x > 2.
            Comparison loosened = operator.holds(-1) ? Comparison.LESS_OR_EQUAL : Comparison.GREATER;
            return Calls.fold(new Expr.Compare(bracket.exact() ? operator : loosened, left, bracket.floor()));
        }
        List<Expr> operands = operands(left, right);
        return Calls.fold(new Expr.Compare(operator, operands.get(0), operands.get(1)));
    }

    List<Expr> operands(Expr left, Expr right) {
        if (bracket(left.type(), right) instanceof Bracket(Literal floor, boolean exact) && exact) {
            return List.of(left, floor);
        }
        if (isVariantAndLongNumber(left, right) || isVariantAndLongNumber(right, left)) {
            return List.of(VariantCasts.numberKey(left), VariantCasts.numberKey(right));
        }
        DataType common = casts.commonType(List.of(left, right));
        return List.of(key(left, common), key(right, common));
    }

    /** They would meet as FLOAT, in which long identifiers are no longer told apart. */
    private static boolean isVariantAndLongNumber(Expr variant, Expr number) {
        return variant.type().kind() == TypeKind.VARIANT
                && number.type().kind() == TypeKind.NUMBER
                && number.type().precision() > FLOAT_DIGITS;
    }

    private Expr key(Expr value, DataType common) {
        DataType type = value.type();
        boolean sameBits =
                type.kind() == common.kind() && (type.kind() != TypeKind.NUMBER || type.scale() == common.scale());
        return casts.groupingKey(sameBits ? value : casts.explicit(value, common));
    }

    Expr in(Expr value, List<Expr> candidates) {
        if (candidates.stream().anyMatch(each -> isVariantAndLongNumber(value, each) && each instanceof Literal)
                && candidates.stream().allMatch(each -> each.type().kind() == TypeKind.NUMBER)) {
            return in(
                    VariantCasts.numberKey(value),
                    candidates.stream().map(VariantCasts::numberKey).toList());
        }
        List<Expr> all = new ArrayList<>(candidates);
        all.addFirst(value);
        DataType common = casts.commonType(all);
        boolean bare = candidates.stream()
                .allMatch(each -> each.type().kind() == TypeKind.NULL || bracket(value.type(), each) != null);
        Set<Value> constants = new TreeSet<>();
        List<Expr> others = new ArrayList<>();
        for (Expr candidate : candidates) {
            Bracket bracket = bare ? bracket(value.type(), candidate) : null;
            Expr key = bracket != null ? bracket.floor() : key(candidate, bare ? value.type() : common);
            if (!(key instanceof Literal literal) || literal.value() == null) {
                others.add(key);
            } else if (bracket == null || bracket.exact()) {
                constants.add(literal.value());
            }
        }
        Expr operand = bare ? casts.groupingKey(value) : key(value, common);
        if (others.isEmpty() && !constants.isEmpty()) {
            return member(operand, constants);
        }
        return Calls.share(operand, shared -> {
            List<Expr> tests = new ArrayList<>();
            if (!constants.isEmpty()) {
                tests.add(member(shared, constants));
            }
            others.forEach(other -> tests.add(new Expr.Compare(Comparison.EQUAL, shared, other)));
            return switch (tests.size()) {
                // False, or NULL for a NULL.
                case 0 -> new Expr.Compare(Comparison.NOT_EQUAL, shared, shared);
                case 1 -> tests.getFirst();
                default -> new Expr.Or(List.copyOf(tests));
            };
        });
    }

    private static Expr member(Expr operand, Set<Value> constants) {
        List<Value> values = List.copyOf(constants);
        return Calls.fold(
                values.size() == 1
                        ? new Expr.Compare(Comparison.EQUAL, operand, new Literal(values.getFirst(), operand.type()))
                        : new Expr.In(operand, values));
    }

    /** The greatest value of a column's type that is not above a constant, and whether it equals the constant. */
    private record Bracket(Literal floor, boolean exact) {}

    private @Nullable Bracket bracket(DataType column, Expr constant) {
        if (!(constant instanceof Literal)) {
            return null;
        }
        TypeKind kind = constant.type().kind();
        if (column.kind() == TypeKind.NUMBER && (kind == TypeKind.NUMBER || kind == TypeKind.VARCHAR)) {
            if (casts.explicit(constant, Casts.numberFor(constant)) instanceof Literal(Int128 digits, DataType type)) {
                return numberBracket(column.scale(), digits, type);
            }
        } else if (column.kind() == TypeKind.DATE
                && kind == TypeKind.TIMESTAMP_NTZ
                && casts.explicit(constant, column) instanceof Literal day) {
            return new Bracket(day, casts.explicit(day, constant.type()).equals(constant));
        }
        return null;
    }

    private static @Nullable Bracket numberBracket(int scale, Int128 digits, DataType type) {
        DataType result = DataType.number(DataType.MAX_PRECISION, scale);
        if (type.scale() > scale) {
            Int128 unit = Int128.powerOfTen(type.scale() - scale);
            Int128 floor = digits.floorDivide(unit);
            return new Bracket(new Literal(floor, result), floor.multiply(unit).equals(digits));
        }
        int shift = scale - type.scale();
        return digits.fitsDigits(DataType.MAX_PRECISION - shift)
                ? new Bracket(new Literal(digits.multiply(Int128.powerOfTen(shift)), result), true)
                : null;
    }
}
