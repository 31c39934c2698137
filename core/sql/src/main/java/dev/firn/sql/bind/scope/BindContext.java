package dev.firn.sql.bind.scope;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.registry.FunctionRegistry;
import dev.firn.functions.session.SessionSettings;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The state of binding one statement. */
public final class BindContext {
    /** How deep expressions, subqueries, views and functions may nest in all. */
    private static final int MAX_DEPTH = 2000;
    /** Views that each use the last one twice grow exponentially. */
    private static final int MAX_PARTS = 5_000_000;

    private final FunctionRegistry functions;
    private final List<Map<String, Literal>> bindingRows;
    private final boolean describeOnly;
    private final Set<String> parameters = new LinkedHashSet<>();
    private int bindingRow;
    private int nextId;
    private int depth;
    private int parts;

    public BindContext(SessionSettings settings, List<Map<String, Literal>> bindingRows, boolean describeOnly) {
        this.functions = new FunctionRegistry(settings);
        this.bindingRows = bindingRows.isEmpty() ? List.of(Map.of()) : bindingRows;
        this.describeOnly = describeOnly;
    }

    public FunctionRegistry functions() {
        return functions;
    }

    public Casts casts() {
        return functions.casts();
    }

    public boolean parameterIs(String name, String value) {
        return value.equalsIgnoreCase(casts().settings().parameters().get(name));
    }

    public int newId() {
        return nextId++;
    }

    public Column newColumn(DataType type) {
        return new Column(newId(), type);
    }

    public List<Column> newColumns(List<? extends Expr> like) {
        return like.stream().map(value -> newColumn(value.type())).toList();
    }

    /** The value as a column: itself, or a new one whose assignment is added to the list. */
    public Column columnFor(Expr value, List<Assignment> assignments) {
        if (value instanceof Column column) {
            return column;
        }
        assignments.add(new Assignment(newColumn(value.type()), value));
        return assignments.getLast().column();
    }

    /** Goes {@code levels} deeper, until {@link #leave}. */
    public void enter(int levels, Position position) {
        depth += levels;
        if (depth > MAX_DEPTH) {
            throw position.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement is nested too deeply, with its views and functions written out. Does one use itself?");
        }
        count(levels, position);
    }

    public void leave(int levels) {
        depth -= levels;
    }

    public void count(int added, Position position) {
        parts += added;
        if (parts > MAX_PARTS) {
            throw position.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement has more than " + MAX_PARTS + " parts, with its views and functions written out.");
        }
    }

    public int bindingRowCount() {
        return bindingRows.size();
    }

    /** Moves on to a row of a batch. The limit on size holds for each row. */
    public void useBindingRow(int row) {
        bindingRow = row;
        parts = 0;
    }

    /** A statement that is only described takes NULL for a variable without a value. */
    public Literal binding(Expression.Placeholder placeholder) {
        parameters.add(placeholder.name());
        Literal value = bindingRows.get(bindingRow).get(placeholder.name());
        if (value == null && !describeOnly) {
            throw placeholder
                    .position()
                    .error(ErrorCode.BIND_VARIABLE_NOT_SET, "Bind variable :" + placeholder.name() + " not set.");
        }
        return value == null ? Calls.nullOf(DataType.NULL) : value;
    }

    public List<String> parameters() {
        return List.copyOf(parameters);
    }
}
