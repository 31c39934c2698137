package dev.firn.sql.rewrite.scalar;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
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
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Folds constants and puts conditions into the plain forms that the other rules and the scan look for. */
public final class Simplifier {
    private Simplifier() {}

    public static Plan simplify(Plan plan) {
        return Plans.rewrite(plan, node -> PlanExpressions.map(node, Simplifier::simplify));
    }

    public static Expr simplify(Expr expr) {
        return expr instanceof Column || expr instanceof Literal ? expr : Exprs.rewrite(expr, Simplifier::step);
    }

    /** Simplifies a node whose children are simple already. */
    private static Expr step(Expr expr) {
        return switch (expr) {
            case Literal _, Column _, Expr.Aggregate _ -> expr;
            case And(List<Expr> operands) -> MonthRanges.apply(Logic.and(operands));
            case Or(List<Expr> operands) -> Logic.or(operands);
            case Not(Expr operand) -> Logic.not(operand);
            case Compare compare -> fold(compare(compare));
            case NotDistinct(Expr left, Expr right) -> fold(new NotDistinct(bare(left), bare(right)));
            case In in -> fold(in.operand() instanceof Retype ? new In(bare(in.operand()), in.candidates()) : in);
            case Retype(Expr operand, DataType type) -> as(operand, type);
            case Case choice -> choice(choice);
            case Coalesce coalesce -> coalesce(coalesce);
            case Let let -> let(let);
            case Call call -> fold(call) instanceof Literal value ? value : Calls.fuse(call);
            case Try _, IsNull _, Expr.Lambda _ -> fold(expr);
        };
    }

    private static Expr fold(Expr expr) {
        if (!Exprs.children(expr).stream().allMatch(Literal.class::isInstance) || ExprTraits.isVolatile(expr)) {
            boolean hasNull = Exprs.children(expr).stream()
                    .anyMatch(child -> child instanceof Literal literal && literal.value() == null);
            return hasNull && NullAnalysis.isNullWhen(expr, new BitSet()) ? new Literal(null, expr.type()) : expr;
        }
        try {
            return new Literal(Interpreter.evaluate(expr), expr.type());
        } catch (FirnException _) {
            // The error belongs to a row that gets here, and there may be none.
            return expr;
        }
    }

    private static Compare compare(Compare compare) {
        Expr left = bare(compare.left());
        Expr right = bare(compare.right());
        return left instanceof Literal
                ? new Compare(compare.operator().mirrored(), right, left)
                : new Compare(compare.operator(), left, right);
    }

    /** A comparison does not care about a declared precision or length. */
    private static Expr bare(Expr operand) {
        return operand instanceof Retype(Expr inner, DataType type)
                        && inner.type().kind() == type.kind()
                        && (type.kind() != TypeKind.NUMBER || inner.type().scale() == type.scale())
                ? inner
                : operand;
    }

    private static Expr as(Expr value, DataType type) {
        if (value.type().equals(type)) {
            return value;
        }
        return switch (value) {
            case Literal literal -> new Literal(literal.value(), type);
            case Retype retype -> as(retype.operand(), type);
            default -> new Retype(value, type);
        };
    }

    private static Expr choice(Case choice) {
        List<When> branches = new ArrayList<>();
        Expr otherwise = choice.otherwise();
        for (When branch : choice.branches()) {
            if (branch.condition().equals(Expr.TRUE)) {
                otherwise = branch.result();
                break;
            } else if (!(branch.condition() instanceof Literal)) {
                branches.add(branch);
            }
        }
        return branches.isEmpty() ? as(otherwise, choice.type()) : new Case(branches, otherwise, choice.type());
    }

    private static Expr coalesce(Coalesce coalesce) {
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : coalesce.operands()) {
            if (!(operand instanceof Literal literal)) {
                operands.add(operand);
            } else if (literal.value() != null) {
                operands.add(operand);
                break;
            }
        }
        return switch (operands.size()) {
            case 0 -> new Literal(null, coalesce.type());
            case 1 -> as(operands.getFirst(), coalesce.type());
            default -> new Coalesce(operands, coalesce.type());
        };
    }

    private static Expr let(Let let) {
        boolean costsNothing =
                let.value() instanceof Literal || (let.value() instanceof Column column && column.id() >= 0);
        return costsNothing
                ? simplify(Columns.substitute(let.body(), Map.of(let.name().id(), let.value())))
                : let;
    }
}
