package dev.firn.sql.explain;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Value;
import dev.firn.functions.cast.Casts;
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
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.session.SessionSettings;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Scan;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes expressions much as SQL does. A table's column goes by its name, and a computed one by its number. */
final class ExprText {
    private static final int MAX_LISTED = 20;

    private final Map<Integer, String> names = new HashMap<>();

    /** Must see each operator after its inputs. */
    void learnNames(Plan plan) {
        if (plan instanceof Scan scan) {
            scan.columns().forEach(column -> names.put(column.column().id(), column.name()));
        } else if (plan instanceof Project project) {
            for (Assignment assignment : project.assignments()) {
                if (assignment.value() instanceof Column column && names.containsKey(column.id())) {
                    names.put(assignment.column().id(), names.get(column.id()));
                }
            }
        }
    }

    String of(Expr expr) {
        return switch (expr) {
            case Literal literal -> value(literal.value(), literal.type());
            case Column column -> names.getOrDefault(column.id(), "#" + column.id());
            case Call call -> name(call.routine()) + joined(call.arguments(), ", ");
            case Try(Call call) -> "TRY_" + of(call);
            case Expr.Aggregate call ->
                name(call.routine()) + (call.distinct() ? "_DISTINCT" : "") + joined(call.arguments(), ", ");
            case Retype retype -> of(retype.operand());
            case Compare compare ->
                of(compare.left()) + " " + compare.operator().symbol() + " " + of(compare.right());
            case NotDistinct _ -> "EQUAL_NULL" + joined(Exprs.children(expr), ", ");
            case In(Expr operand, List<Value> candidates) ->
                of(operand) + " IN "
                        + candidates.stream()
                                .limit(MAX_LISTED)
                                .map(candidate -> value(candidate, operand.type()))
                                .collect(
                                        Collectors.joining(", ", "(", candidates.size() > MAX_LISTED ? ", ...)" : ")"));
            case And(List<Expr> operands) -> joined(operands, " AND ");
            case Or(List<Expr> operands) -> joined(operands, " OR ");
            case Not(Expr operand) -> "NOT(" + of(operand) + ")";
            case IsNull(Expr operand) -> of(operand) + " IS NULL";
            case Coalesce coalesce -> "COALESCE" + joined(coalesce.operands(), ", ");
            case Expr.Lambda lambda -> lambda.kind() + joined(lambda.arguments(), ", ");
            case Let let -> "(LET " + of(let.name()) + " = " + of(let.value()) + " IN " + of(let.body()) + ")";
            case Case choice ->
                choice.branches().stream()
                        .map(branch -> "WHEN " + of(branch.condition()) + " THEN " + of(branch.result()))
                        .collect(Collectors.joining(" ", "CASE ", " ELSE " + of(choice.otherwise()) + " END"));
        };
    }

    private String joined(List<Expr> operands, String separator) {
        return operands.stream().map(this::of).collect(Collectors.joining(separator, "(", ")"));
    }

    /** {@code text.Strings.startsWith} becomes {@code STARTS_WITH}. */
    private static String name(String routine) {
        return routine.substring(routine.lastIndexOf('.') + 1)
                .replaceAll("(?<=[a-z])(?=[A-Z])", "_")
                .toUpperCase(Locale.ROOT);
    }

    private static String value(@Nullable Value value, DataType type) {
        if (value == null) {
            return "NULL";
        } else if (type.kind() == TypeKind.VARCHAR) {
            return "'" + value.toString().replace("'", "''") + "'";
        }
        Expr text = new Casts(SessionSettings.DEFAULTS).explicit(new Literal(value, type), DataType.VARCHAR);
        String written = String.valueOf(Interpreter.evaluate(text));
        return type.kind() == TypeKind.NUMBER || type.kind() == TypeKind.FLOAT || type.kind() == TypeKind.BOOLEAN
                ? written
                : "'" + written + "'";
    }
}
