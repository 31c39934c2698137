package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.bind.scope.Scope;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.catalog.RelationColumn;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.Change.Action;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.From;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds UPDATE, DELETE and MERGE into plans that say what happens to each row; see {@link BoundChange}. */
final class ChangeBinder {
    private final Relation.Table table;
    private final TargetColumns target;
    private final Environment environment;
    private final BindContext context;
    private final Column rowId;

    /** One WHEN of a MERGE, with its values by field. */
    private record Clause(Action action, Expr condition, Map<Integer, Expr> values) {}

    ChangeBinder(Relation.Table table, TargetColumns target, Environment environment) {
        this.table = table;
        this.target = target;
        this.environment = environment;
        this.context = environment.context();
        this.rowId = context.newColumn(DataType.COUNT);
    }

    BoundChange delete(Change.Delete delete) {
        Rows rows = matching(scan(delete.alias()), delete.using(), delete.where());
        Plan plan = project(rows.plan(), List.of(rowId, code(Action.DELETE)), new Block(context));
        return new BoundChange(table, plan, List.of(), false);
    }

    BoundChange update(Change.Update update) {
        Rows scan = scan(update.alias());
        Rows rows = matching(scan, update.from(), update.where());
        ExpressionBinder binder = ExpressionBinder.over(rows.fields(), environment);
        List<RelationColumn> columns = columns(
                update.assignments().stream().map(Change.Assignment::column).toList(), scan);
        List<Expr> output = new ArrayList<>(List.of(rowId, code(Action.UPDATE)));
        output.addAll(target.values(
                update.assignments().stream().map(Change.Assignment::value).toList(), columns, binder));
        return new BoundChange(
                table,
                project(rows.plan(), output, binder.block()),
                columns.stream().map(RelationColumn::field).toList(),
                context.parameterIs("ERROR_ON_NONDETERMINISTIC_UPDATE", "TRUE"));
    }

    BoundChange merge(Change.Merge merge) {
        Rows scan = scan(merge.alias());
        Rows source = FromBinder.bind(merge.source(), environment);
        boolean inserts = merge.clauses().stream().anyMatch(clause -> clause.action() == Action.INSERT);
        From.JoinType type = inserts ? From.JoinType.LEFT : From.JoinType.INNER;
        From.Join on = new From.Join(
                type,
                merge.source(),
                false,
                List.of(),
                merge.on(),
                null,
                merge.on().position());
        Rows rows = JoinBinder.bound(source, on, scan, environment);
        ExpressionBinder binder = ExpressionBinder.over(rows.fields(), environment);
        List<Clause> clauses = new ArrayList<>();
        Set<Boolean> exhausted = new HashSet<>();
        for (Change.MergeClause written : merge.clauses()) {
            boolean matched = written.action() != Action.INSERT;
            if (exhausted.contains(matched)) {
                throw written.position()
                        .error(
                                ErrorCode.SYNTAX,
                                "Unreachable merge case: a clause without AND must be the last of its kind.");
            } else if (written.condition() == null) {
                exhausted.add(matched);
            }
            clauses.add(clause(written, scan, source, matched ? binder : binder.in(new Scope(source.fields(), null))));
        }

        // The number of the first clause that applies to the row.
        List<Expr> numbers = new ArrayList<>(IntStream.range(0, clauses.size())
                .mapToObj(ChangeBinder::number)
                .toList());
        numbers.add(Calls.nullOf(DataType.COUNT));
        Expr choice =
                ExpressionBinder.choice(clauses.stream().map(Clause::condition).toList(), numbers);
        Column chosen = context.newColumn(DataType.COUNT);
        Plan plan = Plans.extend(
                binder.block().provide(rows.plan(), List.of(choice)), List.of(new Assignment(chosen, choice)));
        plan = new Plan.Filter(plan, new Expr.Not(new Expr.IsNull(chosen)));

        List<Expr> output = new ArrayList<>(List.of(rowId));
        output.add(byClause(chosen, clauses, DataType.COUNT, clause -> code(clause.action())));
        List<Integer> updated = new ArrayList<>();
        for (int index = 0; index < table.columns().size(); index++) {
            int field = table.columns().get(index).field();
            Expr old = scan.fields().get(index).value();
            if (clauses.stream()
                    .anyMatch(clause ->
                            clause.action() == Action.UPDATE && clause.values().containsKey(field))) {
                updated.add(field);
                output.add(byClause(
                        chosen,
                        clauses,
                        old.type(),
                        clause -> clause.action() == Action.UPDATE
                                ? clause.values().getOrDefault(field, old)
                                : null));
            }
        }
        for (RelationColumn column : inserts ? table.columns() : List.<RelationColumn>of()) {
            output.add(byClause(
                    chosen,
                    clauses,
                    column.type(),
                    clause -> clause.action() == Action.INSERT ? clause.values().get(column.field()) : null));
        }
        boolean strict = !context.parameterIs("ERROR_ON_NONDETERMINISTIC_MERGE", "FALSE");
        return new BoundChange(table, project(plan, output, binder.block()), updated, strict);
    }

    private Clause clause(Change.MergeClause written, Rows scan, Rows source, ExpressionBinder binder) {
        Action action = written.action();
        Expr applies = action == Action.INSERT ? new Expr.IsNull(rowId) : new Expr.Not(new Expr.IsNull(rowId));
        Expr condition = written.condition() == null
                ? applies
                : new Expr.And(List.of(applies, binder.rowCondition(written.condition(), "WHEN")));
        if (action == Action.DELETE) {
            return new Clause(action, condition, Map.of());
        }
        List<RelationColumn> columns = columns(written.columns(), scan);
        List<Expr> values = written.values().isEmpty()
                ? allByName(source, written.position())
                : target.values(written.values(), columns, binder);
        if (action == Action.INSERT) {
            values = target.complete(values, columns, binder.block());
            columns = table.columns();
        }
        Map<Integer, Expr> byField = new HashMap<>();
        for (int index = 0; index < values.size(); index++) {
            byField.put(columns.get(index).field(), values.get(index));
        }
        return new Clause(action, condition, byField);
    }

    private List<Expr> allByName(Rows source, Position position) {
        if (source.visible().size() != table.columns().size()) {
            throw position.error(
                    ErrorCode.WRONG_COLUMN_COUNT, "ALL BY NAME needs a source with the same columns as the target.");
        }
        Scope scope = new Scope(source.fields(), null);
        return table.columns().stream()
                .map(column -> target.convert(
                        scope.field(new QualifiedName(List.of(column.name()), position))
                                .value(),
                        column,
                        position))
                .toList();
    }

    /** The chosen clause's value, or NULL where it has none. */
    private static Expr byClause(
            Column chosen, List<Clause> clauses, DataType type, Function<Clause, @Nullable Expr> valueOf) {
        List<Expr.When> branches = new ArrayList<>();
        for (int index = 0; index < clauses.size(); index++) {
            Expr value = valueOf.apply(clauses.get(index));
            if (value != null) {
                branches.add(new Expr.When(new Expr.Compare(Comparison.EQUAL, chosen, number(index)), value));
            }
        }
        Expr otherwise =
                branches.size() == clauses.size() ? branches.removeLast().result() : Calls.nullOf(type);
        return branches.isEmpty() ? otherwise : new Expr.Case(branches, otherwise, type);
    }

    private List<RelationColumn> columns(List<QualifiedName> names, Rows scan) {
        Scope scope = new Scope(scan.fields(), null);
        names.forEach(scope::field);
        return target.named(names);
    }

    private Rows scan(@Nullable String alias) {
        Plan.ScanColumn id = Plan.ScanColumn.rowId(rowId, PartitionVersion.ROW_ID_FIELD);
        Rows rows = FromBinder.scan(table, List.of(id), context);
        return alias == null ? rows : rows.qualified(List.of(alias));
    }

    private Rows matching(Rows scan, @Nullable From others, @Nullable Expression where) {
        Rows rows = scan;
        if (others != null) {
            From.Join cross = new From.Join(From.JoinType.INNER, others, false, List.of(), null, null, Position.START);
            rows = JoinBinder.bind(scan, List.of(cross), environment);
        }
        ExpressionBinder binder = ExpressionBinder.over(rows.fields(), environment);
        return rows.withPlan(binder.block().filter(rows.plan(), binder.rowCondition(where, "WHERE")));
    }

    private static Plan project(Plan input, List<Expr> values, Block block) {
        return block.project(
                        input, values.stream().map(value -> Field.of("", value)).toList())
                .plan();
    }

    private static Expr code(Action action) {
        return number(
                switch (action) {
                    case INSERT -> 0;
                    case UPDATE -> 1;
                    case DELETE -> 2;
                });
    }

    private static Expr number(int value) {
        return new Literal(Int128.of(value), DataType.COUNT);
    }
}
