package dev.firn.sql.catalog;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves one statement's names. A method throws the user's error when the object is missing or not authorised. */
public interface Resolver {
    /** A table or view to read. Each mention of a table gets a source number of its own. */
    Relation relation(QualifiedName name, @Nullable PointInTime point);

    /** The table that a statement changes. */
    Relation.Table target(QualifiedName name);

    /** Rows from a function such as RESULT_SCAN, or null if there is none of that name. */
    Relation.@Nullable Table tableFunction(QualifiedName name, List<Literal> positional, Map<String, Literal> named);

    /** The value of a function such as CURRENT_USER or LAST_QUERY_ID, or null if there is none of that name. */
    @Nullable
    Literal contextFunction(String name, List<Literal> arguments);

    /** The overloads of a function made by CREATE FUNCTION; none if it does not exist. */
    List<UserFunction> functions(QualifiedName name);

    /** A volatile expression that draws from a sequence. */
    Expr nextValue(QualifiedName sequence);

    /** The value of a session variable, or null if it is not set. */
    @Nullable
    Literal variable(String name);

    /** Runs a plan of one column whose values decide the shape of the statement, as those of a dynamic PIVOT do. */
    List<Literal> evaluate(Plan plan);
}
