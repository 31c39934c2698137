package dev.firn.reclusterer.key;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.sql.catalog.PointInTime;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.catalog.UserFunction;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A clustering key depends on nothing but its row, since it is evaluated long after, in no session. */
final class NoObjects implements Resolver {
    private static FirnException refusal(String what) {
        return ErrorCode.BAD_ARGUMENT.error("SQL compilation error:\nA clustering key cannot use " + what + ".");
    }

    @Override
    public Relation relation(QualifiedName name, @Nullable PointInTime point) {
        throw refusal("another table");
    }

    @Override
    public Relation.Table target(QualifiedName name) {
        throw refusal("another table");
    }

    @Override
    public Relation.Table tableFunction(QualifiedName name, List<Literal> positional, Map<String, Literal> named) {
        throw refusal("a table function");
    }

    @Override
    public Literal contextFunction(String name, List<Literal> arguments) {
        throw refusal(name + ", which is not a built-in function of a row's values");
    }

    @Override
    public List<UserFunction> functions(QualifiedName name) {
        return List.of();
    }

    @Override
    public Expr nextValue(QualifiedName sequence) {
        throw refusal("a sequence");
    }

    @Override
    public Literal variable(String name) {
        throw refusal("a variable");
    }

    @Override
    public List<Literal> evaluate(Plan plan) {
        throw refusal("a subquery");
    }
}
