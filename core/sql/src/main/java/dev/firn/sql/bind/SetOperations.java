package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.bind.scope.Aggregation;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.bind.scope.Scope;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Plans UNION, INTERSECT and EXCEPT. */
final class SetOperations {
    private SetOperations() {}

    static Rows combine(Query.SetOperation operation, List<Rows> written, BindContext context) {
        boolean union = operation.operator() == Query.SetOperator.UNION;
        if (!union && (operation.all() || operation.byName())) {
            throw operation.position().unsupported(operation.operator() + (operation.all() ? " ALL" : " BY NAME"));
        }
        List<Rows> inputs = operation.byName() ? alignByName(written, operation.position(), context) : written;
        List<DataType> types = commonTypes(inputs, operation.position(), context);
        List<String> names = inputs.getFirst().names();
        if (union) {
            Rows rows = Rows.of(unionAll(inputs, types, context), names);
            return operation.all() ? rows : Aggregation.distinct(rows, context);
        }
        Rows rows = Aggregation.distinct(Rows.of(unionAll(inputs.subList(0, 1), types, context), names), context);
        List<Rows> others = inputs.subList(1, inputs.size());
        if (operation.operator() == Query.SetOperator.EXCEPT) {
            return rows.withPlan(match(Plan.JoinKind.ANTI, rows.plan(), unionAll(others, types, context), context));
        }
        context.enter(others.size(), operation.position());
        for (Rows other : others) {
            rows = rows.withPlan(
                    match(Plan.JoinKind.SEMI, rows.plan(), unionAll(List.of(other), types, context), context));
        }
        context.leave(others.size());
        return rows;
    }

    static List<DataType> commonTypes(List<Rows> inputs, Position position, BindContext context) {
        int width = inputs.getFirst().fields().size();
        List<List<Expr>> branches = new ArrayList<>();
        for (Rows input : inputs) {
            if (input.fields().size() != width) {
                throw position.error(
                        ErrorCode.WRONG_COLUMN_COUNT,
                        "invalid number of result columns for set operator input branches, expected " + width + ", got "
                                + input.fields().size() + " in branch " + (branches.size() + 1));
            }
            branches.add(input.columns());
        }
        return position.locating(() -> IntStream.range(0, width)
                .mapToObj(column -> context.casts()
                        .commonType(branches.stream()
                                .map(branch -> branch.get(column))
                                .toList()))
                .toList());
    }

    static Plan unionAll(List<Rows> inputs, List<DataType> types, BindContext context) {
        List<Plan> plans = inputs.stream()
                .map(input -> input.converted(types, context.casts()::explicit, context)
                        .plan())
                .toList();
        return plans.size() == 1
                ? plans.getFirst()
                : new Plan.UnionAll(
                        plans, types.stream().map(context::newColumn).toList());
    }

    /** The left rows that are, or are not, among the right. NULL equals NULL. */
    private static Plan match(Plan.JoinKind kind, Plan left, Plan right, BindContext context) {
        List<Assignment> leftKeys = new ArrayList<>();
        List<Assignment> rightKeys = new ArrayList<>();
        List<Plan.JoinKey> keys = new ArrayList<>();
        Iterator<Column> rightColumns = right.output().iterator();
        for (Column column : left.output()) {
            keys.add(new Plan.JoinKey(
                    context.columnFor(context.casts().groupingKey(column), leftKeys),
                    context.columnFor(context.casts().groupingKey(rightColumns.next()), rightKeys),
                    true));
        }
        Plan join = new Plan.Join(
                kind, Plans.extend(left, leftKeys), Plans.extend(right, rightKeys), keys, Expr.TRUE, null);
        return Plans.select(join, left.output());
    }

    private static List<Rows> alignByName(List<Rows> inputs, Position position, BindContext context) {
        Set<String> names = new LinkedHashSet<>();
        inputs.forEach(input -> names.addAll(input.names()));
        List<Rows> aligned = new ArrayList<>();
        for (Rows input : inputs) {
            Scope scope = new Scope(input.fields(), null);
            List<Field> fields = names.stream()
                    .map(name -> new QualifiedName(List.of(name), position))
                    .map(name -> scope.matches(name).isEmpty()
                            ? Field.of(name.last(), Calls.nullOf(DataType.NULL))
                            : scope.field(name))
                    .toList();
            aligned.add(Rows.project(input.plan(), fields, context));
        }
        return aligned;
    }
}
