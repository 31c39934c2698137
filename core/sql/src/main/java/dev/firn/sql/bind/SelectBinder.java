package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.signature.Ordering;
import dev.firn.sql.bind.scope.Aggregation;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Binds one SELECT with its ORDER BY. All clauses are bound first, and then planned in SQL's order. */
final class SelectBinder {
    private final BindContext context;
    private final Rows from;
    private final ExpressionBinder binder;
    private final SelectList list;

    // The plan so far, and the later clauses in terms of its columns.
    private Plan plan;
    private Block block;
    private List<Field> outputs = List.of();
    private final List<Ordering> order = new ArrayList<>();
    private Expr having = Expr.TRUE;
    private Expr qualify = Expr.TRUE;

    private SelectBinder(Rows from, Environment environment) {
        ExpressionBinder columns = ExpressionBinder.over(from.fields(), environment);
        this.context = environment.context();
        this.from = from;
        this.plan = from.plan();
        this.block = columns.block();
        this.list = new SelectList(block);
        this.binder = columns.in(columns.scope().withAliases(list, _ -> false));
    }

    static Rows bind(Query.Select select, List<Query.SortItem> orderBy, Environment environment) {
        Rows from = select.from() == null ? Rows.ONE : FromBinder.bind(select.from(), environment);
        return new SelectBinder(from, environment).select(select, orderBy);
    }

    /** Sorts the rows of a query that is not a plain SELECT. */
    static Rows sort(Rows rows, List<Query.SortItem> orderBy, Position position, Environment environment) {
        Query.SelectItem all = new Query.SelectItem(Expression.Star.plain(position), null, "*");
        return new SelectBinder(rows, environment)
                .select(new Query.Select(false, List.of(all), null, null, null, null, null, position), orderBy);
    }

    private Rows select(Query.Select select, List<Query.SortItem> orderBy) {
        boolean regrouped = select.groupBy() != null;
        block.setRegrouped(regrouped);
        select.items().forEach(item -> list.add(item, binder));
        outputs = list.fields();
        block.setRegrouped(false);
        plan = block.filter(plan, binder.rowCondition(select.where(), "WHERE"));
        block.setRegrouped(regrouped);
        list.nameAll();

        List<List<Expr>> sets = groupingSets(select);
        bindLaterClauses(select, orderBy, sets);
        if (select.groupBy() != null || block.isAggregated() || anyValue(Block.Kind.AGGREGATE)) {
            group(
                    sets,
                    column ->
                            notAKey(column, select.position(), "is neither an aggregate nor in the group by clause."));
        }
        plan = block.filter(plan, having);
        having = Expr.TRUE;
        if (select.qualify() != null) {
            if (!anyValue(Block.Kind.WINDOW)) {
                throw select.qualify()
                        .position()
                        .error(ErrorCode.MISPLACED_FUNCTION, "found QUALIFY clause but no window function.");
            }
            // Every window sees all the rows, also those that QUALIFY drops.
            List<Expr> windows = block.missing(values()).stream()
                    .filter(column -> block.uses(column, Block.Kind.WINDOW))
                    .map(Expr.class::cast)
                    .toList();
            plan = block.filter(block.provide(plan, windows), qualify);
            qualify = Expr.TRUE;
        }
        if (select.distinct()) {
            plan = block.provide(plan, values());
            // From here on the windows and subqueries are ordinary columns.
            block = new Block(context);
            group(
                    List.of(outputs.stream().map(Field::value).toList()),
                    column -> notAKey(
                            column,
                            select.position(),
                            "must be in the select list of a SELECT DISTINCT to be sorted by."));
        }
        return finish();
    }

    private List<List<Expr>> groupingSets(Query.Select select) {
        if (select.groupBy() instanceof Query.Grouping.Sets(List<List<Expression>> sets)) {
            // One key may be in many sets, and must be the same subquery or random number in each.
            Map<Expression, Expr> keys = new HashMap<>();
            Function<Expression, Expr> bind =
                    key -> block.perRow(list.key(key, false, binder), "GROUP BY", key.position());
            return sets.stream()
                    .map(set -> set.stream()
                            .map(key -> keys.computeIfAbsent(key, bind))
                            .toList())
                    .toList();
        } else if (select.groupBy() == null) {
            return List.of(List.of());
        }
        List<Expr> keys = outputs.stream()
                .map(Field::value)
                .filter(value -> !block.uses(value, Block.Kind.AGGREGATE) && !block.uses(value, Block.Kind.WINDOW))
                .toList();
        // Constants beside an aggregate are no keys, so an empty input still gives its one row.
        return List.of(
                keys.size() == outputs.size()
                        ? keys
                        : keys.stream().filter(key -> !(key instanceof Literal)).toList());
    }

    /** An alias comes before a column of its name only where that column could not be used. */
    private void bindLaterClauses(Query.Select select, List<Query.SortItem> orderBy, List<List<Expr>> sets) {
        Set<Expr> keys = new HashSet<>();
        sets.forEach(keys::addAll);
        Predicate<String> notAKey =
                name -> binder.scope().matches(new QualifiedName(List.of(name), select.position())).stream()
                        .noneMatch(field -> keys.contains(field.value()));
        ExpressionBinder later =
                binder.in(binder.scope().withAliases(list, name -> list.isAggregate(name) && notAKey.test(name)));
        ExpressionBinder aliasesFirst = binder.in(binder.scope().withAliases(list, notAKey));
        if (select.having() != null) {
            Expr condition = later.condition(select.having());
            having = block.withoutWindows(
                    readsOutside(condition, keys) ? aliasesFirst.condition(select.having()) : condition,
                    "HAVING",
                    select.having().position());
        }
        if (select.qualify() != null) {
            qualify = later.condition(select.qualify());
        }
        List<Expr> selected = outputs.stream().map(Field::value).toList();
        if (select.distinct()) {
            keys.addAll(selected);
        }
        for (Query.SortItem item : orderBy) {
            List<Expr> sorted = selected;
            if (!(item.expression() instanceof Expression.Star)) {
                Expr key = list.key(item.expression(), true, later);
                boolean grouped = select.distinct() || select.groupBy() != null;
                sorted = List.of(
                        grouped && !selected.contains(key) && readsOutside(key, keys)
                                ? aliasesFirst.bind(item.expression())
                                : key);
            }
            sorted.forEach(key -> order.add(new Ordering(key, item.descending(), binder.nullsFirst(item))));
        }
    }

    private boolean readsOutside(Expr value, Set<Expr> keys) {
        return !keys.contains(value)
                && !(value instanceof Expr.Aggregate)
                && (from.fields().stream().anyMatch(field -> field.value().equals(value))
                        || Exprs.children(value).stream().anyMatch(child -> readsOutside(child, keys)));
    }

    private List<Expr> values() {
        List<Expr> values = new ArrayList<>(List.of(having, qualify));
        outputs.forEach(field -> values.add(field.value()));
        order.forEach(ordering -> values.add(ordering.key()));
        return values;
    }

    private boolean anyValue(Block.Kind kind) {
        return values().stream().anyMatch(value -> block.uses(value, kind));
    }

    private void group(List<List<Expr>> sets, Function<Column, FirnException> notGrouped) {
        Aggregation aggregation = new Aggregation(context, block, plan, sets, notGrouped);
        outputs = aggregation.liftFields(outputs);
        order.replaceAll(key -> new Ordering(aggregation.lift(key.key()), key.descending(), key.nullsFirst()));
        having = aggregation.lift(having);
        qualify = aggregation.lift(qualify);
        plan = aggregation.plan(plan);
        block = aggregation.after();
    }

    private FirnException notAKey(Column column, Position position, String problem) {
        String name = from.fields().stream()
                .filter(field -> field.value().equals(column))
                .map(field -> "'"
                        + (field.qualifier().isEmpty() ? "" : field.qualifier().getLast() + ".") + field.name() + "'")
                .findFirst()
                .orElse("An expression");
        return position.error(ErrorCode.INVALID_GROUP_BY, name + " " + problem);
    }

    private Rows finish() {
        List<Field> fields = new ArrayList<>();
        outputs.forEach(field -> fields.add(field.qualified(List.of())));
        order.removeIf(ordering -> ordering.key() instanceof Literal);
        if (order.isEmpty()) {
            return block.project(plan, fields);
        }
        List<Expr> values = new ArrayList<>(outputs.stream().map(Field::value).toList());
        for (Ordering ordering : order) {
            if (!values.contains(ordering.key())) {
                values.add(ordering.key());
                fields.add(Field.of("", ordering.key()));
            }
        }
        Rows rows = block.project(plan, fields);
        List<Column> columns = rows.plan().output();
        List<Assignment> converted = new ArrayList<>();
        List<SortKey> keys = new ArrayList<>();
        for (Ordering ordering : order) {
            Expr key = context.casts().groupingKey(columns.get(values.indexOf(ordering.key())));
            keys.add(new SortKey(context.columnFor(key, converted), ordering.descending(), ordering.nullsFirst()));
        }
        Plan sorted = new Plan.Sort(Plans.extend(rows.plan(), converted), keys);
        return new Rows(
                Plans.select(sorted, columns.subList(0, outputs.size())),
                rows.fields().subList(0, outputs.size()));
    }
}
