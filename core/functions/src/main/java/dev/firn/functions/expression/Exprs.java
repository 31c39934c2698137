package dev.firn.functions.expression;

import dev.firn.functions.expression.Expr.Aggregate;
import dev.firn.functions.expression.Expr.And;
import dev.firn.functions.expression.Expr.Call;
import dev.firn.functions.expression.Expr.Case;
import dev.firn.functions.expression.Expr.Coalesce;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.In;
import dev.firn.functions.expression.Expr.IsNull;
import dev.firn.functions.expression.Expr.Let;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.Not;
import dev.firn.functions.expression.Expr.NotDistinct;
import dev.firn.functions.expression.Expr.Or;
import dev.firn.functions.expression.Expr.Retype;
import dev.firn.functions.expression.Expr.Try;
import dev.firn.functions.expression.Expr.When;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Walks and rebuilds expression trees. */
public final class Exprs {
    private Exprs() {}

    public static List<Expr> children(Expr expr) {
        return switch (expr) {
            case Literal _, Column _ -> List.of();
            case Call call -> call.arguments();
            case Try attempt -> attempt.call().arguments();
            case Aggregate aggregate -> aggregate.arguments();
            case Expr.Lambda lambda -> lambda.arguments();
            case Retype retype -> List.of(retype.operand());
            case Compare compare -> List.of(compare.left(), compare.right());
            case NotDistinct(Expr left, Expr right) -> List.of(left, right);
            case In in -> List.of(in.operand());
            case And(List<Expr> operands) -> operands;
            case Or(List<Expr> operands) -> operands;
            case Not(Expr operand) -> List.of(operand);
            case IsNull(Expr operand) -> List.of(operand);
            case Coalesce coalesce -> coalesce.operands();
            case Let let -> List.of(let.value(), let.body());
            case Case choice -> {
                List<Expr> children = new ArrayList<>();
                for (When branch : choice.branches()) {
                    children.add(branch.condition());
                    children.add(branch.result());
                }
                children.add(choice.otherwise());
                yield children;
            }
        };
    }

    /** The same node over other children, given in the order of {@link #children}. */
    public static Expr withChildren(Expr expr, List<Expr> children) {
        return switch (expr) {
            case Literal _, Column _ -> expr;
            case Call call -> new Call(call.routine(), children, call.type());
            case Try(Call call) -> new Try(new Call(call.routine(), children, call.type()));
            case Aggregate call -> new Aggregate(call.routine(), children, call.distinct(), call.type());
            case Expr.Lambda lambda -> new Expr.Lambda(lambda.kind(), children, lambda.body(), lambda.type());
            case Retype retype -> new Retype(children.getFirst(), retype.type());
            case Compare compare -> new Compare(compare.operator(), children.get(0), children.get(1));
            case NotDistinct _ -> new NotDistinct(children.get(0), children.get(1));
            case In in -> new In(children.getFirst(), in.candidates());
            case And _ -> new And(children);
            case Or _ -> new Or(children);
            case Not _ -> new Not(children.getFirst());
            case IsNull _ -> new IsNull(children.getFirst());
            case Coalesce coalesce -> new Coalesce(children, coalesce.type());
            case Let let -> new Let(let.name(), children.get(0), children.get(1));
            case Case choice -> {
                List<When> branches = new ArrayList<>();
                for (int index = 0; index + 1 < children.size(); index += 2) {
                    branches.add(new When(children.get(index), children.get(index + 1)));
                }
                yield new Case(branches, children.getLast(), choice.type());
            }
        };
    }

    /** Applies {@code change} to each child. Gives the same object when nothing changes. */
    @SuppressWarnings("ReferenceEquality")
    public static Expr mapChildren(Expr expr, UnaryOperator<Expr> change) {
        List<Expr> children = children(expr);
        List<Expr> changed = new ArrayList<>(children.size());
        boolean same = true;
        for (Expr child : children) {
            changed.add(change.apply(child));
            same &= changed.getLast() == child;
        }
        return same ? expr : withChildren(expr, changed);
    }

    /** Applies {@code change} to every node, children first. */
    public static Expr rewrite(Expr expr, UnaryOperator<Expr> change) {
        return change.apply(mapChildren(expr, child -> rewrite(child, change)));
    }

    public static boolean anyNode(Expr expr, Predicate<Expr> test) {
        if (test.test(expr)) {
            return true;
        }
        for (Expr child : children(expr)) {
            if (anyNode(child, test)) {
                return true;
            }
        }
        return false;
    }

    /** The input columns that it reads, in order of appearance. */
    public static Set<Column> columns(Expr expr) {
        Set<Column> columns = new LinkedHashSet<>();
        collectColumns(expr, columns);
        return columns;
    }

    private static void collectColumns(Expr expr, Set<Column> columns) {
        if (expr instanceof Column column) {
            columns.add(column);
        }
        for (Expr child : children(expr)) {
            collectColumns(child, columns);
        }
        if (expr instanceof Let let) {
            columns.remove(let.name());
        }
    }

    /** The operands of nested ANDs, in order, without TRUE. */
    public static List<Expr> conjuncts(Expr condition) {
        if (condition instanceof And(List<Expr> operands)) {
            return operands.stream()
                    .flatMap(operand -> conjuncts(operand).stream())
                    .toList();
        }
        return condition.equals(Expr.TRUE) ? List.of() : List.of(condition);
    }

    public static Expr and(List<Expr> conjuncts) {
        return switch (conjuncts.size()) {
            case 0 -> Expr.TRUE;
            case 1 -> conjuncts.getFirst();
            default -> new And(List.copyOf(conjuncts));
        };
    }

    /** The column whose stored values the expression gives unchanged. */
    public static Optional<Expr.Column> copiedColumn(Expr value) {
        return switch (value) {
            case Expr.Retype retype -> copiedColumn(retype.operand());
            case Expr.Column column -> Optional.of(column);
            default -> Optional.empty();
        };
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }
}
