package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Correlation;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.bind.scope.Scope;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.From;
import dev.firn.sql.syntax.From.JoinType;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one join. */
final class JoinBinder {
    private final Environment environment;
    private final BindContext context;
    private final From.Join join;
    private Rows left;
    /** Whether the right side reads columns of the left. */
    private boolean lateral;

    private JoinBinder(Rows left, From.Join join, Environment environment) {
        this.environment = environment;
        this.context = environment.context();
        this.join = join;
        this.left = left;
    }

    static Rows bind(Rows first, List<From.Join> joins, Environment environment) {
        Rows rows = first;
        for (From.Join join : joins) {
            // Each join nests the plan deeper.
            environment.context().enter(2, join.position());
            rows = new JoinBinder(rows, join, environment).join();
        }
        environment.context().leave(2 * joins.size());
        return rows;
    }

    /** Joins two sides that are both bound already. */
    static Rows bound(Rows left, From.Join join, Rows right, Environment environment) {
        return new JoinBinder(left, join, environment).combine(right);
    }

    /** A table function with nothing before it. */
    static Rows alone(From.TableFunction function, Environment environment) {
        From.Join cross = new From.Join(
                JoinType.INNER,
                function,
                false,
                List.of(),
                null,
                null,
                function.call().position());
        return bind(Rows.ONE, List.of(cross), environment);
    }

    private Rows join() {
        From source = join.right() instanceof From.Aliased aliased ? aliased.input() : join.right();
        ExpressionBinder overLeft = ExpressionBinder.over(left.fields(), environment);
        Rows right;
        if (source instanceof From.TableFunction(Expression.Call call)) {
            TableFunctions function = new TableFunctions(call, overLeft);
            if (function.expandsRows()) {
                return function.isLateral() || left.equals(Rows.ONE) || isPlainInner()
                        ? expand(function)
                        : combine(aliased(alone((From.TableFunction) source, environment)));
            }
            UserFunctions.Match match = function.userFunction();
            right = match == null
                    ? function.rows()
                    : correlated(
                            overLeft.in(match.parameters(overLeft.block())),
                            inputs -> UserFunctions.rows(match, inputs, environment));
            right = right.qualified(call.name().parts());
        } else if (source instanceof From.Subquery subquery && subquery.lateral()) {
            right = correlated(overLeft, inputs -> QueryBinder.bind(subquery.query(), environment.inside(inputs)));
        } else {
            right = FromBinder.bind(source, environment);
        }
        right = aliased(right);
        return left.equals(Rows.ONE) && !lateral ? right : combine(right);
    }

    private boolean isPlainInner() {
        return join.type() == JoinType.INNER && !join.natural() && join.using().isEmpty();
    }

    private Rows aliased(Rows right) {
        return join.right() instanceof From.Aliased aliased ? FromBinder.alias(right, aliased) : right;
    }

    private Rows correlated(ExpressionBinder outer, Function<Correlation, Rows> bindRight) {
        Correlation correlation = new Correlation(outer.scope(), outer.block());
        Rows right = bindRight.apply(correlation);
        lateral = !correlation.inputs().isEmpty();
        if (lateral) {
            requireInnerOrLeft();
            left = left.withPlan(outer.block().provideInputs(left.plan(), correlation.inputs()));
        }
        return right;
    }

    /** FLATTEN and its kin are operators over the left rows, so no join is needed. */
    private Rows expand(TableFunctions function) {
        requireInnerOrLeft();
        Rows right = aliased(function.expand(left.plan(), join.type() == JoinType.LEFT));
        List<Field> fields =
                Stream.concat(left.fields().stream(), right.fields().stream()).toList();
        ExpressionBinder binder = ExpressionBinder.over(fields, environment);
        Expr condition = binder.rowCondition(join.on(), "ON");
        if (join.natural()
                || !join.using().isEmpty()
                || (join.type() == JoinType.LEFT && !condition.equals(Expr.TRUE))) {
            throw join.position()
                    .unsupported("a lateral table function with USING, or with the condition of an outer join");
        }
        return new Rows(binder.block().filter(right.plan(), condition), fields);
    }

    private void requireInnerOrLeft() {
        if (join.type() != JoinType.INNER && join.type() != JoinType.LEFT) {
            throw join.position().unsupported("a lateral " + join.type() + " JOIN");
        }
    }

    private Rows combine(Rows right) {
        JoinType type = join.type();
        List<Field> fields = new ArrayList<>();
        left.fields()
                .forEach(field -> fields.add(type == JoinType.RIGHT || type == JoinType.FULL ? field.orNull() : field));
        right.fields()
                .forEach(
                        field -> fields.add(type == JoinType.INNER || type == JoinType.RIGHT ? field : field.orNull()));
        ExpressionBinder binder = ExpressionBinder.over(fields, environment);
        List<Expr> conditions = new ArrayList<>(Exprs.conjuncts(binder.rowCondition(join.on(), "ON")));
        List<Assignment> merged = new ArrayList<>();
        List<Field> shared = new ArrayList<>();
        for (String written : sharedNames(right)) {
            QualifiedName name = new QualifiedName(List.of(written), join.position());
            Expr first = new Scope(left.fields(), null).field(name).value();
            Expr second = new Scope(right.fields(), null).field(name).value();
            conditions.add(join.position().locating(() -> context.casts().compare(Comparison.EQUAL, first, second)));
            Expr value = switch (type) {
                case FULL -> context.functions().call("COALESCE", first, second);
                case RIGHT -> second;
                default -> first;
            };
            shared.add(Field.of(written, context.columnFor(value, merged)));
            fields.replaceAll(field -> field.name().equals(written) ? field.hide() : field);
        }
        fields.addAll(0, shared);
        Plan plan = join.closest() == null
                ? plan(right.plan(), Exprs.and(conditions), binder.block())
                : asOf(right.plan(), conditions, binder.condition(join.closest()));
        return new Rows(Plans.extend(plan, merged), fields);
    }

    private List<String> sharedNames(Rows right) {
        if (!join.natural()) {
            return join.using().stream().distinct().toList();
        }
        Set<String> rightNames = right.visible().stream().map(Field::name).collect(Collectors.toSet());
        return left.visible().stream()
                .map(Field::name)
                .filter(rightNames::contains)
                .distinct()
                .toList();
    }

    private Plan plan(Plan right, Expr condition, Block block) {
        Set<Column> subqueries = block.missing(List.of(condition));
        if (join.type() == JoinType.INNER && !subqueries.isEmpty()) {
            return block.filter(operator(left.plan(), right, Expr.TRUE), condition);
        }
        // A subquery in an outer join's condition is computed beside the side that it reads.
        Plan leftPlan = left.plan();
        Plan rightPlan = right;
        Block rightBlock = block.fresh();
        for (Column subquery : subqueries) {
            Set<Column> sources = block.sources(subquery);
            if (Collections.disjoint(sources, right.output())) {
                leftPlan = block.provide(leftPlan, List.of(subquery));
            } else {
                if (!Collections.disjoint(sources, left.plan().output())) {
                    requireInnerOrLeft();
                    lateral = true;
                }
                rightPlan = rightBlock.provide(rightPlan, List.of(subquery));
            }
        }
        return operator(leftPlan, rightPlan, condition);
    }

    private Plan operator(Plan leftPlan, Plan rightPlan, Expr condition) {
        String kind = join.type().name();
        return lateral
                ? new Plan.Apply(Plan.ApplyKind.valueOf(kind), leftPlan, rightPlan, condition, null)
                : new Plan.Join(JoinKind.valueOf(kind), leftPlan, rightPlan, List.of(), condition, null);
    }

    private Plan asOf(Plan right, List<Expr> equalities, Expr closest) {
        List<Assignment> leftValues = new ArrayList<>();
        List<Assignment> rightValues = new ArrayList<>();
        List<Plan.JoinKey> keys = new ArrayList<>();
        for (Expr equality : equalities) {
            Expr.Compare sides = leftToRight(equality, right);
            if (sides == null || sides.operator() != Comparison.EQUAL) {
                throw join.position()
                        .error(
                                ErrorCode.SYNTAX,
                                "The ON of an ASOF JOIN takes only equalities between its two sides, joined by AND.");
            }
            keys.add(new Plan.JoinKey(
                    context.columnFor(sides.left(), leftValues), context.columnFor(sides.right(), rightValues), false));
        }
        Expr.Compare time = leftToRight(closest, right);
        if (time == null || time.operator() == Comparison.EQUAL || time.operator() == Comparison.NOT_EQUAL) {
            throw join.position()
                    .error(ErrorCode.SYNTAX, "MATCH_CONDITION must compare the two sides with >=, <=, > or <.");
        }
        Column leftTime = context.columnFor(time.left(), leftValues);
        Column rightTime = context.columnFor(time.right(), rightValues);
        return new Plan.AsOfJoin(
                Plans.extend(left.plan(), leftValues),
                Plans.extend(right, rightValues),
                keys,
                leftTime,
                time.operator(),
                rightTime);
    }

    /** The condition as a comparison of a left value with a right one, if it is one. */
    private Expr.@Nullable Compare leftToRight(Expr condition, Plan right) {
        if (condition instanceof Expr.Compare(Comparison operator, Expr first, Expr second)) {
            if (readsOnly(first, left.plan()) && readsOnly(second, right)) {
                return new Expr.Compare(operator, first, second);
            } else if (readsOnly(second, left.plan()) && readsOnly(first, right)) {
                return new Expr.Compare(operator.mirrored(), second, first);
            }
        }
        return null;
    }

    private static boolean readsOnly(Expr value, Plan side) {
        Set<Column> columns = Exprs.columns(value);
        return !columns.isEmpty() && side.output().containsAll(columns);
    }
}
