package dev.firn.functions.conditional;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.ArrayList;
import java.util.List;

/** Functions that are short for a CASE or a piece of logic, and expand into it. */
public final class Conditionals {
    private static final Expr ZERO = Calls.number("0");

    private Conditionals() {}

    @SqlFunction(
            value = "IFF(BOOLEAN, then, otherwise)",
            doc = "The second argument if the first is true, else the third.")
    public static Expr iff(Invocation call) {
        return chooseResult(call, call.argument(0));
    }

    @SqlFunction(
            value = "NVL2(value, then, otherwise)",
            doc = "The second argument unless the first is NULL, else the third.")
    public static Expr nvl2(Invocation call) {
        return chooseResult(call, Calls.fold(new Expr.Not(Calls.fold(new Expr.IsNull(call.argument(0))))));
    }

    private static Expr chooseResult(Invocation call, Expr condition) {
        List<Expr> results = call.casts().unify(call.arguments().subList(1, 3));
        return Calls.choose(condition, results.get(0), results.get(1));
    }

    @SqlFunction(value = "COALESCE(value...)", doc = "The first argument that is not NULL.")
    @SqlFunction(value = "IFNULL|NVL(value, otherwise)", doc = "The first argument, or the second if that is NULL.")
    public static Expr coalesce(Invocation call) {
        List<Expr> operands = call.casts().unify(call.arguments());
        return Calls.fold(new Expr.Coalesce(operands, operands.getFirst().type()));
    }

    @SqlFunction(value = "ZEROIFNULL(value)", doc = "The number, or 0 for NULL.")
    public static Expr zeroIfNull(Invocation call) {
        return coalesce(call.withArguments(List.of(call.argument(0), ZERO)));
    }

    @SqlFunction(value = "NULLIF(value, unwanted)", doc = "The first argument, or NULL if it equals the second.")
    public static Expr nullIf(Invocation call) {
        return Calls.share(
                call.argument(0),
                value -> Calls.choose(
                        call.casts().compare(Comparison.EQUAL, value, call.argument(1)),
                        Calls.nullOf(value.type()),
                        value));
    }

    @SqlFunction(value = "NULLIFZERO(value)", doc = "The number, or NULL for 0.")
    public static Expr nullIfZero(Invocation call) {
        return nullIf(call.withArguments(List.of(call.argument(0), ZERO)));
    }

    @SqlFunction(value = "EQUAL_NULL(left, right)", doc = "Equality in which NULL equals NULL.")
    public static Expr equalNull(Invocation call) {
        return call.casts().notDistinct(call.argument(0), call.argument(1));
    }

    @SqlFunction(
            value = "DECODE(value, search, result, more?...)",
            doc =
                    "The result after the first search value that matches, as NULL does NULL; an odd last one is the default.")
    public static Expr decode(Invocation call) {
        int pairs = (call.count() - 1) / 2;
        List<Expr> given = new ArrayList<>();
        for (int pair = 0; pair < pairs; pair++) {
            given.add(call.argument(2 * pair + 2));
        }
        given.add(call.count() % 2 == 0 ? call.arguments().getLast() : Calls.nullOf(DataType.NULL));
        List<Expr> results = call.casts().unify(given);
        return Calls.share(call.argument(0), value -> {
            List<Expr.When> branches = new ArrayList<>();
            for (int pair = 0; pair < pairs; pair++) {
                branches.add(new Expr.When(
                        call.casts().notDistinct(value, call.argument(2 * pair + 1)), results.get(pair)));
            }
            return Calls.fold(
                    new Expr.Case(branches, results.getLast(), results.getLast().type()));
        });
    }

    @SqlFunction(value = "REGR_VALX(y FLOAT, x FLOAT) -> FLOAT", doc = "x, or NULL if y is.")
    @NeverFails
    public static double valueOfX(double y, double x) {
        return x;
    }

    @SqlFunction(value = "REGR_VALY(y FLOAT, x FLOAT) -> FLOAT", doc = "y, or NULL if x is.")
    @NeverFails
    public static double valueOfY(double y, double x) {
        return y;
    }

    @SqlFunction(value = "BOOLAND(left, right)", doc = "AND of numbers, which are true unless they round to 0.")
    @SqlFunction(value = "BOOLOR(left, right)", doc = "OR of numbers.")
    @SqlFunction(value = "BOOLXOR(left, right)", doc = "Whether just one of two numbers is true.")
    @SqlFunction(value = "BOOLNOT(value)", doc = "NOT of a number.")
    public static Expr logic(Invocation call) {
        List<Expr> truths = call.arguments().stream()
                .map(value -> value.type().kind() == TypeKind.BOOLEAN
                        ? value
                        : call.casts().implicit(value, DataType.INTEGER))
                .map(value -> call.casts().explicit(value, DataType.BOOLEAN))
                .toList();
        return Calls.fold(
                switch (call.name()) {
                    case "BOOLAND" -> new Expr.And(truths);
                    case "BOOLOR" -> new Expr.Or(truths);
                    case "BOOLXOR" -> new Expr.Compare(Comparison.NOT_EQUAL, truths.get(0), truths.get(1));
                    default -> new Expr.Not(truths.getFirst());
                });
    }
}
