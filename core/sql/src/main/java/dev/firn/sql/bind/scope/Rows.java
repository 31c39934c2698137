package dev.firn.sql.bind.scope;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.syntax.Position;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A plan with names for its columns. Those of a whole query are exactly its output, in order. */
public record Rows(Plan plan, List<Field> fields) {
    /** What a SELECT without FROM reads. */
    public static final Rows ONE = new Rows(new Plan.Values(List.of(), List.of(List.of())), List.of());

    public static Rows of(Plan plan, List<String> names) {
        List<Column> columns = plan.output();
        return new Rows(
                plan,
                IntStream.range(0, names.size())
                        .mapToObj(index -> Field.of(names.get(index), columns.get(index)))
                        .toList());
    }

    /** Gives exactly these fields, each in a column of its own. */
    public static Rows project(Plan input, List<Field> fields, BindContext context) {
        Set<Column> taken = new HashSet<>();
        List<Assignment> assignments = new ArrayList<>(fields.size());
        List<Field> projected = new ArrayList<>(fields.size());
        Set<Column> available = new HashSet<>(input.output());
        for (Field field : fields) {
            Column column = field.value() instanceof Column own && available.contains(own) && taken.add(own)
                    ? own
                    : context.newColumn(field.value().type());
            assignments.add(new Assignment(column, field.value()));
            projected.add(field.withValue(column));
        }
        return new Rows(new Plan.Project(input, assignments), projected);
    }

    public List<Expr> columns() {
        return fields.stream().map(Field::value).toList();
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public List<Field> visible() {
        return fields.stream().filter(field -> !field.hidden()).toList();
    }

    public Rows withPlan(Plan newPlan) {
        return new Rows(newPlan, fields);
    }

    /** The same names for another plan's columns, by position. */
    public Rows over(Plan other) {
        List<Column> columns = other.output();
        return new Rows(
                other,
                IntStream.range(0, fields.size())
                        .mapToObj(index -> fields.get(index).withValue(columns.get(index)))
                        .toList());
    }

    public Rows qualified(List<String> qualifier) {
        return new Rows(
                plan,
                visible().stream().map(field -> field.qualified(qualifier)).toList());
    }

    /** Renames the first columns. */
    public Rows renamed(List<String> names, Position position) {
        if (names.size() > fields.size()) {
            throw position.error(
                    ErrorCode.WRONG_COLUMN_COUNT,
                    "There are " + names.size() + " column names for " + fields.size() + " columns.");
        }
        List<Field> renamed = new ArrayList<>(fields);
        for (int index = 0; index < names.size(); index++) {
            renamed.set(index, fields.get(index).named(names.get(index)));
        }
        return new Rows(plan, renamed);
    }

    /** Converts the columns to those types, by position. */
    public Rows converted(List<DataType> types, BiFunction<Expr, DataType, Expr> cast, BindContext context) {
        List<Field> converted = IntStream.range(0, fields.size())
                .mapToObj(index ->
                        fields.get(index).withValue(cast.apply(fields.get(index).value(), types.get(index))))
                .toList();
        return converted.equals(fields) ? this : project(plan, converted, context);
    }
}
