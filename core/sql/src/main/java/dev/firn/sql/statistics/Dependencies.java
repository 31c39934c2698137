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
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Which columns of a plan decide which others, so that rows that agree in the first agree in the second. It is proved from
 * the statistics and the operators, never from declared keys, which nothing enforces. Floats decide nothing, since the two
 * zeros agree and yet differ.
 */
public final class Dependencies {
    /** Numbers that stand for an operator's columns, and for which of its rows one is. */
    private record Unknowns(Map<Integer, Integer> columns, int row) {
        int of(Column column) {
            return Objects.requireNonNull(columns.get(column.id()));
        }

        BitSet of(Collection<Column> all) {
            return setOf(all.stream().mapToInt(this::of).toArray());
        }
    }

    private record Rule(BitSet given, BitSet decided) {}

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
        return decidedBy(columns).get(output.row());
    }

    public boolean decide(Collection<Column> columns, Collection<Column> others) {
        return containsAll(decidedBy(columns), output.of(others));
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

    private BitSet decidedBy(Collection<Column> columns) {
        BitSet known = output.of(columns.stream().filter(Dependencies::isExact).toList());
        for (int before = -1; known.cardinality() > before; ) {
            before = known.cardinality();
            rules.stream().filter(rule -> containsAll(known, rule.given())).forEach(rule -> known.or(rule.decided()));
        }
        return known;
    }

    private Unknowns learn(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> {
                Unknowns own = unknowns(plan, Map.of(), count++);
                scan.output().stream()
                        .filter(column -> statistics.column(column.id()).unique())
                        .forEach(column -> addRule(setOf(own.of(column)), own.row()));
                yield own;
            }
            case Plan.Filter _, Plan.Sort _, Plan.TopN _, Plan.Limit _, Plan.Window _ ->
                passing(plan, ((Plan.Unary) plan).input());
            case Plan.Project project -> learn(project);
            case Plan.Aggregate aggregate -> {
                Map<Integer, Integer> keys =
                        new HashMap<>(learn(aggregate.input()).columns());
                aggregate
                        .measures()
                        .forEach(measure -> keys.remove(measure.column().id()));
                Unknowns own = unknowns(plan, keys, count++);
                addRule(own.of(aggregate.keys()), own.row());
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
        Unknowns own = unknowns(project, Map.of(), below.row());
        for (Plan.Assignment each : project.assignments()) {
            if (each.value() instanceof Column source) {
                equate(below.of(source), own.of(each.column()));
            } else if (!ExprTraits.isVolatile(each.value())) {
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
        addRule(setOf(left.row(), right.row()), own.row());
        for (Expr conjunct : Plans.condition(join)) {
            if (Equality.isEquality(conjunct)
                    && Exprs.children(conjunct).getFirst() instanceof Column first
                    && Exprs.children(conjunct).getLast() instanceof Column second
                    && isExact(first)) {
                equate(own.of(first), own.of(second));
            }
        }
        return own;
    }

    /** Padding breaks what held within the other side, so only the match as a whole is decided. */
    private Unknowns learnOuter(Join join, Plan kept, Plan padded) {
        Unknowns below = learn(kept);
        if (!matchesOnce(join, padded, statistics)) {
            return unknowns(join, below.columns(), count++);
        }
        Unknowns own = unknowns(join, below.columns(), below.row());
        BitSet compared = own.of(Columns.within(kept.output(), Columns.readBy(Plans.condition(join))));
        rules.add(new Rule(compared, own.of(padded.output())));
        return own;
    }

    /** Columns that are not passed on from below are new unknowns. */
    private Unknowns unknowns(Plan plan, Map<Integer, Integer> passed, int row) {
        Map<Integer, Integer> columns = new HashMap<>();
        List<Column> output = plan.output();
        output.forEach(column -> columns.put(column.id(), passed.getOrDefault(column.id(), count++)));
        Unknowns own = new Unknowns(columns, row);
        rules.add(new Rule(setOf(row), own.of(output)));
        return own;
    }

    private void equate(int first, int second) {
        addRule(setOf(first), second);
        addRule(setOf(second), first);
    }

    private void addRule(BitSet given, int decided) {
        rules.add(new Rule(given, setOf(decided)));
    }

    private static boolean isExact(Column column) {
        return column.type().lane() != Lane.REAL;
    }

    private static BitSet setOf(int... members) {
        BitSet set = new BitSet();
        for (int member : members) {
            set.set(member);
        }
        return set;
    }

    private static boolean containsAll(BitSet set, BitSet members) {
        return members.stream().allMatch(set::get);
    }
}
