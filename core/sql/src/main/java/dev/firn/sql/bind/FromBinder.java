package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.registry.FunctionRegistry;
import dev.firn.functions.session.SessionSettings;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.CommonTable;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.catalog.PointInTime;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.catalog.RelationColumn;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.syntax.From;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.TimeTravel;
import java.util.ArrayList;
import java.util.List;

/** Binds the parts of a FROM clause. */
final class FromBinder {
    private static final DataType NANOSECONDS = DataType.number(DataType.MAX_PRECISION, 9);
    private static final Casts IN_UTC = new Casts(SessionSettings.DEFAULTS);

    private FromBinder() {}

    static Rows bind(From from, Environment environment) {
        return switch (from) {
            case From.Table table -> table(table, environment);
            case From.Subquery subquery -> QueryBinder.bind(subquery.query(), environment);
            case From.Aliased aliased -> alias(bind(aliased.input(), environment), aliased);
            case From.Joins joins -> JoinBinder.bind(bind(joins.first(), environment), joins.joins(), environment);
            case From.TableFunction function -> JoinBinder.alone(function, environment);
            case From.Sample sample -> sample(bind(sample.input(), environment), sample, environment);
            case From.Pivot pivot -> Pivots.pivot(bind(pivot.input(), environment), pivot, environment);
            case From.Unpivot unpivot -> Pivots.unpivot(bind(unpivot.input(), environment), unpivot, environment);
        };
    }

    static Rows alias(Rows rows, From.Aliased alias) {
        return rows.qualified(List.of(alias.alias())).renamed(alias.columns(), alias.position());
    }

    private static Rows table(From.Table table, Environment environment) {
        Position position = table.name().position();
        CommonTable common = environment.commonTable(table.name());
        if (common != null && table.timeTravel() != null) {
            throw position.unsupported("Time Travel on the name of a WITH table");
        }
        PointInTime point = table.timeTravel() == null ? null : pointInTime(table.timeTravel(), environment);
        Rows rows = common != null
                ? common.scan(environment.context())
                : switch (environment.resolver().relation(table.name(), point)) {
                    case Relation.Table stored -> scan(stored, List.of(), environment.context());
                    case Relation.View view -> view(view, environment, position);
                };
        environment.context().count(rows.fields().size(), position);
        return rows;
    }

    /** The {@code unnamed} columns are read too. */
    static Rows scan(Relation.Table table, List<Plan.ScanColumn> unnamed, BindContext context) {
        List<Plan.ScanColumn> columns = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (RelationColumn stored : table.columns()) {
            Column column = context.newColumn(stored.type());
            columns.add(new Plan.ScanColumn(column, stored.field(), stored.name()));
            fields.add(new Field(stored.name(), column, table.name(), false, stored.nullable(), table.name()));
        }
        columns.addAll(unnamed);
        List<Column> output = columns.stream().map(Plan.ScanColumn::column).toList();
        return new Rows(
                new Plan.Scan(table.source(), String.join(".", table.name()), columns, Expr.TRUE, output), fields);
    }

    static Rows view(Relation.View view, Environment environment, Position position) {
        Rows rows = QueryBinder.bind(view.query(), environment.isolated(view.resolver()));
        if (!view.columns().isEmpty() && view.columns().size() != rows.fields().size()) {
            throw position.error(
                    ErrorCode.WRONG_COLUMN_COUNT,
                    "View definition for '" + String.join(".", view.name()) + "' declared "
                            + view.columns().size() + " column(s), but view query produces "
                            + rows.fields().size() + " column(s).");
        }
        // Readers of a view are not told which tables lie behind it.
        return Rows.of(rows.plan(), rows.names())
                .renamed(view.columns(), position)
                .qualified(view.name());
    }

    /** Text without an offset, and a timestamp without a zone, mean UTC. */
    static PointInTime pointInTime(TimeTravel clause, Environment environment) {
        Position position = clause.point().position();
        Literal point = ExpressionBinder.over(List.of(), environment).constant(clause.point());
        if (point.value() == null) {
            throw position.error(ErrorCode.INVALID_VALUE, "The " + clause.kind() + " of AT or BEFORE cannot be NULL.");
        }
        DataType type = switch (clause.kind()) {
            case TIMESTAMP -> DataType.TIMESTAMP_LTZ;
            case OFFSET -> NANOSECONDS;
            case STATEMENT -> DataType.VARCHAR;
        };
        Value value = Interpreter.evaluate(position.locating(() -> IN_UTC.implicit(point, type)));
        if (value instanceof Int128 nanos) {
            // Anything beyond a long is centuries out of reach either way.
            long clamped = nanos.fitsLong() ? nanos.low() : nanos.signum() * Long.MAX_VALUE;
            return new PointInTime(clause.before(), clause.kind(), clamped, "");
        }
        return new PointInTime(clause.before(), clause.kind(), 0, String.valueOf(value));
    }

    /** Every method samples single rows. With a seed, a row's draw depends only on its place in the input. */
    private static Rows sample(Rows input, From.Sample sample, Environment environment) {
        ExpressionBinder binder = ExpressionBinder.over(List.of(), environment);
        FunctionRegistry functions = environment.context().functions();
        Expr draw = sample.seed() == null
                ? functions.call("RANDOM")
                : functions.call(
                        "HASH", binder.block().rowNumber(), Calls.integer(binder.wholeNumber(sample.seed(), 0, 0)));
        List<Assignment> drawn = new ArrayList<>();
        Column column = environment.context().columnFor(draw, drawn);
        Plan plan = Plans.extend(binder.block().provide(input.plan(), List.of(draw)), drawn);
        if (sample.rows()) {
            Plan shuffled = new Plan.Sort(plan, List.of(new SortKey(column, false, false)));
            return input.withPlan(new Plan.Limit(shuffled, 0, binder.wholeNumber(sample.size(), 0, 0)));
        } else if (!(binder.constant(sample.size(), DataType.FLOAT) instanceof Real(double percent))
                || percent < 0
                || percent > 100) {
            throw sample.size()
                    .position()
                    .error(ErrorCode.INVALID_VALUE, "The size of a sample must be between 0 and 100 percent.");
        } else if (percent == 100) {
            return input;
        } else {
            // Both kinds of draw are spread evenly over the signed 64-bit integers.
            Expr threshold = Calls.integer((long) ((percent / 50 - 1) * 0x1p63));
            return input.withPlan(new Plan.Filter(plan, binder.casts().compare(Comparison.LESS, column, threshold)));
        }
    }
}
