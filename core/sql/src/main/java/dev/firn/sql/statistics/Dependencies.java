package dev.firn.sql.statistics;

import dev.firn.columnar.type.Lane;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Equality;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Which columns of a plan decide which others, so that rows that agree in the first agree in the second. It is proved from
 * the statistics and the operators, never from declared keys, which nothing enforces.
 */
public final class Dependencies {
    /** Numbers that stand for an operator's columns, and for which of its rows one is. A copy has its source's. */
    private record Unknowns(Map<Integer, Integer> columns, int row) {
        int of(Column column) {
            return Objects.requireNonNull(columns.get(column.id()));
        }

        List<Integer> of(Collection<Column> all) {
            return all.stream().map(this::of).toList();
        }
    }

    private record Rule(List<Integer> given, List<Integer> decided) {}

    private final PlanStatistics statistics;
    private final List<Rule> rules = new ArrayList<>();
    private final Unknowns output;
    private int count;

    public Dependencies(Plan plan, PlanStatistics statistics) {
        this.statistics = statistics;
        output = learn(plan);
    }

    /** Whether no two rows agree in all of those columns. */
    public boolean areUnique(Collection<Column> columns) {
        return decidedBy(columns).contains(output.row());
    }

    public boolean decide(Collection<Column> columns, Collection<Column> others) {
        return decidedBy(columns).containsAll(output.of(others));
    }

    /** Whether a row of the join's other side has at most one match in {@code side}. */
    public static boolean matchesOnce(Join join, Plan side, PlanStatistics statistics) {
        BitSet own = Columns.output(side);
        List<Column> equated = new ArrayList<>();
        for (Expr conjunct : Plans.condition(join)) {
            if (ExprTraits.isVolatile(conjunct)) {
                return false;
            } else if (Equality.across(conjunct, own) instanceof Equality(Column inside, var _, var _)) {
                equated.add(inside);
            }
        }
        return new Dependencies(side, statistics).areUnique(equated);
    }

    private Set<Integer> decidedBy(Collection<Column> columns) {
        Set<Integer> known = new HashSet<>(output.of(columns));
        for (int before = -1; known.size() > before; ) {
            before = known.size();
            rules.stream()
                    .filter(rule -> known.containsAll(rule.given()))
                    .forEach(rule -> known.addAll(rule.decided()));
        }
        return known;
    }

    private Unknowns learn(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> {
                Unknowns own = unknowns(plan, Map.of(), count++);
                scan.output().stream()
                        .filter(column -> statistics.column(column.id()).unique())
                        .forEach(column -> addRule(List.of(own.of(column)), own.row()));
                yield own;
            }
            case Plan.Filter _, Plan.Sort _, Plan.TopN _, Plan.Limit _, Plan.Window _ ->
                passing(plan, ((Plan.Unary) plan).input());
            case Plan.Project project -> learn(project);
            case Plan.Aggregate aggregate -> {
                Unknowns below = learn(aggregate.input());
                Map<Integer, Integer> keys = new HashMap<>();
                aggregate.keys().forEach(key -> keys.put(key.id(), below.of(key)));
                Unknowns own = unknowns(plan, keys, count++);
                equate(own.of(aggregate.keys()), List.of(own.row()));
                yield own;
            }
            case Join join ->
                switch (join.kind()) {
                    case INNER -> learnInner(join);
                    case LEFT, SINGLE -> learnOuter(join, join.left(), join.right());
                    case RIGHT -> learnOuter(join, join.right(), join.left());
                    case SEMI, ANTI, MARK, NULL_AWARE_MARK -> passing(plan, join.left());
                    case RIGHT_SEMI, RIGHT_ANTI -> passing(plan, join.right());
                    case FULL -> unknowns(plan, Map.of(), count++);
                };
            default -> unknowns(plan, Map.of(), count++);
        };
    }

    /** For an operator that gives each row of that input once at most. */
    private Unknowns passing(Plan plan, Plan input) {
        Unknowns below = learn(input);
        return unknowns(plan, below.columns(), below.row());
    }

    private Unknowns learn(Plan.Project project) {
        Unknowns below = learn(project.input());
        Map<Integer, Integer> copied = new HashMap<>();
        for (Plan.Assignment each : project.assignments()) {
            if (each.value() instanceof Column source) {
                copied.put(each.column().id(), below.of(source));
            }
        }
        Unknowns own = unknowns(project, copied, below.row());
        for (Plan.Assignment each : project.assignments()) {
            if (!(each.value() instanceof Column) && isRepeatable(each.value())) {
                addRule(below.of(Exprs.columns(each.value())), own.of(each.column()));
            }
        }
        return own;
    }

    private Unknowns learnInner(Join join) {
        Unknowns left = learn(join.left());
        Unknowns right = learn(join.right());
        Map<Integer, Integer> both = new HashMap<>(left.columns());
        both.putAll(right.columns());
        Unknowns own = unknowns(join, both, count++);
        equate(List.of(left.row(), right.row()), List.of(own.row()));
        for (Expr conjunct : Plans.condition(join)) {
            if (Equality.isEquality(conjunct)
                    && Exprs.children(conjunct).getFirst() instanceof Column first
                    && Exprs.children(conjunct).getLast() instanceof Column second) {
                equate(List.of(own.of(first)), List.of(own.of(second)));
            }
        }
        return own;
    }

    /** Padding breaks what held within the other side, so only the match as a whole is decided. */
    private Unknowns learnOuter(Join join, Plan kept, Plan padded) {
        Unknowns below = learn(kept);
        if (!matchesOnce(join, padded, statistics)) {
            Unknowns own = unknowns(join, below.columns(), count++);
            addRule(List.of(own.row()), below.row());
            return own;
        }
        Unknowns own = unknowns(join, below.columns(), below.row());
        Expr condition = Exprs.and(Plans.condition(join));
        if (isRepeatable(condition)) {
            rules.add(new Rule(
                    own.of(Columns.within(kept.output(), Columns.readBy(condition))), own.of(padded.output())));
        }
        return own;
    }

    /** Whether columns that agree give the same result. The two zeros of a float agree, and yet may not. */
    private static boolean isRepeatable(Expr value) {
        return !ExprTraits.isVolatile(value)
                && Exprs.columns(value).stream()
                        .noneMatch(column -> column.type().lane() == Lane.REAL);
    }

    /** Columns that are not passed on from below are new unknowns, which the row decides. */
    private Unknowns unknowns(Plan plan, Map<Integer, Integer> passed, int row) {
        int first = count;
        Map<Integer, Integer> columns = new HashMap<>();
        for (Column column : plan.output()) {
            columns.put(column.id(), Objects.requireNonNullElseGet(passed.get(column.id()), () -> count++));
        }
        rules.add(new Rule(List.of(row), IntStream.range(first, count).boxed().toList()));
        return new Unknowns(columns, row);
    }

    private void equate(List<Integer> first, List<Integer> second) {
        rules.add(new Rule(first, second));
        rules.add(new Rule(second, first));
    }

    private void addRule(List<Integer> given, int decided) {
        rules.add(new Rule(given, List.of(decided)));
    }
}
