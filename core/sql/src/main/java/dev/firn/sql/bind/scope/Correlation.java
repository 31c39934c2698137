package dev.firn.sql.bind.scope;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.syntax.QualifiedName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that an operator, such as a subquery or a window, takes from the query around it. */
public final class Correlation {
    private final Scope scope;
    private final Block block;
    private final Set<Assignment> inputs = new LinkedHashSet<>();

    public Correlation(Scope scope, Block block) {
        this.scope = scope;
        this.block = block;
    }

    @Nullable
    Expr find(QualifiedName name) {
        Expr value = scope.findHere(name);
        return value == null ? scope.findOutside(name) : captureUnlessLiteral(value);
    }

    public Expr captureUnlessLiteral(Expr value) {
        return value instanceof Literal ? value : capture(value);
    }

    /** A column that will hold the value when the operator runs. */
    public Column capture(Expr value) {
        Column column = block.holderOf(value);
        inputs.add(new Assignment(column, value));
        return column;
    }

    public List<Assignment> inputs() {
        return List.copyOf(inputs);
    }
}
