package dev.firn.sql.rewrite.join;

import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.sql.plan.Equality;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.JoinKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Relations and the conditions between them, free of any order. A set of relations is a bit mask of their positions.
 *
 * @param classes the columns that must be equal, any two of which may serve as a key
 */
record JoinGraph(List<Relation> relations, List<EqualClass> classes, List<Restriction> restrictions) {
    /**
     * One that is not INNER is attached: it is the right side of an outer, semi, anti or mark join, which can take
     * place once the left side holds the relations that it {@code needs}.
     */
    record Relation(
            Plan plan,
            JoinKind kind,
            List<Expr> condition,
            @Nullable Column mark,
            long needs) {}

    record Member(Column column, long relation) {}

    record EqualClass(List<Member> members, long set) {}

    /** Any other conjunct, which is tested as soon as the relations that it {@code needs} have met. */
    record Restriction(Expr conjunct, long needs) {}

    static boolean contains(long set, long subset) {
        return (subset & ~set) == 0;
    }

    long all() {
        return (1L << relations.size()) - 1;
    }

    Relation relation(long single) {
        return relations.get(Long.numberOfTrailingZeros(single));
    }

    boolean isAttached(long set) {
        return Long.bitCount(set) == 1 && relation(set).kind() != JoinKind.INNER;
    }

    boolean canJoin(long left, long right) {
        return !isAttached(left)
                && (!isAttached(right) || contains(left, relation(right).needs()));
    }

    /** Whether their join would be more than a cross product. */
    boolean connects(long left, long right) {
        if (isAttached(right) || hasKey(left, right)) {
            return true;
        }
        for (Restriction restriction : restrictions) {
            if (spans(restriction, left, right)) {
                return true;
            }
        }
        return false;
    }

    boolean hasKey(long left, long right) {
        for (EqualClass equal : classes) {
            if ((equal.set() & left) != 0 && (equal.set() & right) != 0) {
                return true;
            }
        }
        for (Restriction restriction : restrictions) {
            if (spans(restriction, left, right) && Equality.isEquality(restriction.conjunct())) {
                return true;
            }
        }
        return false;
    }

    private boolean spans(Restriction restriction, long left, long right) {
        return contains(left | right, restriction.needs())
                && !contains(left, restriction.needs())
                && (isAttached(right) || !contains(right, restriction.needs()));
    }

    /** The conjuncts for one relation alone. */
    List<Expr> filtersOn(long single) {
        List<Expr> conjuncts = new ArrayList<>();
        for (EqualClass equal : classes) {
            List<Member> own = equal.members().stream()
                    .filter(member -> member.relation() == single)
                    .toList();
            for (int index = 1; index < own.size(); index++) {
                conjuncts.add(new Compare(
                        Comparison.EQUAL,
                        own.getFirst().column(),
                        own.get(index).column()));
            }
        }
        restrictions.stream().filter(each -> each.needs() == single).forEach(each -> conjuncts.add(each.conjunct()));
        return conjuncts;
    }

    /** Keys come from each side's largest relation, whose scan gains most from a runtime filter. */
    List<Expr> conditionsBetween(long left, long right, LongToDoubleFunction rows) {
        List<Expr> conjuncts = new ArrayList<>();
        Comparator<Member> bySize = Comparator.comparingDouble(member -> rows.applyAsDouble(member.relation()));
        for (EqualClass equal : classes) {
            if ((equal.set() & left) != 0 && (equal.set() & right) != 0) {
                conjuncts.add(new Compare(Comparison.EQUAL, best(equal, left, bySize), best(equal, right, bySize)));
            }
        }
        restrictions.stream().filter(each -> spans(each, left, right)).forEach(each -> conjuncts.add(each.conjunct()));
        return conjuncts;
    }

    private static Column best(EqualClass equal, long side, Comparator<Member> order) {
        return equal.members().stream()
                .filter(member -> contains(side, member.relation()))
                .max(order)
                .orElseThrow()
                .column();
    }
}
