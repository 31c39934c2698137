package dev.firn.sql.rewrite.join;

import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.rewrite.join.JoinGraph.EqualClass;
import dev.firn.sql.rewrite.join.JoinGraph.Member;
import dev.firn.sql.rewrite.join.JoinGraph.Relation;
import dev.firn.sql.rewrite.join.JoinGraph.Restriction;
import dev.firn.sql.statistics.Estimator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Guesses the rows of any set of a graph's relations. The guess does not depend on the order of their joins. */
final class JoinSizes {
    private final JoinGraph graph;
    /** Each relation's own rows. */
    private final double[] rows;
    /** What each relation multiplies a set's rows by, before conditions. */
    private final double[] growth;
    /** By class and relation: how many values its member draws from. */
    private final double[][] distinct;

    private final long[] bulkyColumns;

    /** By restriction. */
    private final double[] selectivity;
    /** By pair of relations: by how much a compound key keeps more rows than its parts would if independent. */
    private final double[][] dependence;

    JoinSizes(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        List<Relation> relations = graph.relations();
        int count = relations.size();
        rows = relations.stream()
                .mapToDouble(relation -> estimator.rows(relation.plan()))
                .toArray();
        growth = rows.clone();
        for (int index = 0; index < count; index++) {
            Relation relation = relations.get(index);
            if (relation.kind() != JoinKind.INNER) {
                growth[index] =
                        Estimator.growth(relation.kind(), estimator.matches(relation.plan(), relation.condition()));
            }
        }
        List<Runnable> joined = new ArrayList<>();
        distinct = new double[graph.classes().size()][count];
        for (int index = 0; index < distinct.length; index++) {
            List<Member> members = graph.classes().get(index).members();
            Member ofLargest = Collections.max(members, Comparator.comparingDouble(member -> rows(member.relation())));
            // Taking too many values would hide a join that multiplies rows.
            double mostStored = members.stream()
                    .map(Member::column)
                    .filter(column -> !estimator.isComputed(column))
                    .mapToDouble(estimator::distinct)
                    .max()
                    .orElse(Double.MAX_VALUE);
            for (Member member : members) {
                Plan plan = graph.relation(member.relation()).plan();
                distinct[index][Long.numberOfTrailingZeros(member.relation())] =
                        Math.min(mostStored, estimator.distinctWhenJoined(plan, member.column(), ofLargest.column()));
                joined.add(() -> estimator.noteJoined(plan, member.column(), ofLargest.column()));
            }
        }
        joined.forEach(Runnable::run);
        bulkyColumns = relations.stream()
                .mapToLong(relation -> relation.plan().output().stream()
                        .filter(estimator::isBulky)
                        .count())
                .toArray();
        selectivity = graph.restrictions().stream()
                .mapToDouble(restriction -> estimator.selectivity(List.of(restriction.conjunct())))
                .toArray();
        dependence = new double[count][count];
        for (int first = 0; first < count; first++) {
            for (int second = 0; second < first; second++) {
                double smaller = Math.min(
                        estimator.unfilteredRows(relations.get(first).plan()),
                        estimator.unfilteredRows(relations.get(second).plan()));
                dependence[first][second] = dependence(first, second, smaller);
            }
        }
    }

    /** A compound key has no more values than the smaller table has rows. */
    private double dependence(int first, int second, double smallerTable) {
        double independent = 1;
        double largest = 1;
        for (double[] byRelation : distinct) {
            if (byRelation[first] > 0 && byRelation[second] > 0) {
                double values = Math.max(byRelation[first], byRelation[second]);
                independent *= values;
                largest = Math.max(largest, values);
            }
        }
        return Math.max(1, independent / Math.max(largest, smallerTable));
    }

    double rows(long set) {
        if (Long.bitCount(set) == 1) {
            return rows[Long.numberOfTrailingZeros(set)];
        }
        // Logarithms, because the product of many tables' rows is beyond a double.
        double logarithm = 0;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            int relation = Long.numberOfTrailingZeros(rest);
            double strongest = 1;
            for (long earlier = set & ~rest; earlier != 0; earlier &= earlier - 1) {
                strongest = Math.max(strongest, dependence[relation][Long.numberOfTrailingZeros(earlier)]);
            }
            logarithm += Math.log(growth[relation] * strongest);
        }
        for (int index = 0; index < distinct.length; index++) {
            logarithm -= thinning(index, set);
        }
        for (int index = 0; index < selectivity.length; index++) {
            Restriction restriction = graph.restrictions().get(index);
            logarithm += JoinGraph.contains(set, restriction.needs()) ? Math.log(selectivity[index]) : 0;
        }
        return Math.clamp(Math.exp(logarithm), 1, Float.MAX_VALUE);
    }

    /** What copying one of a set's rows costs, against 1 for a row of numbers and codes. */
    double weight(long set) {
        double weight = 1;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            weight += bulkyColumns[Long.numberOfTrailingZeros(rest)] / 2.0;
        }
        return weight;
    }

    /** The smallest domain is taken to lie within the others, each of which then divides the rows by its size. */
    private double thinning(int index, long set) {
        EqualClass equal = graph.classes().get(index);
        if (Long.bitCount(equal.set() & set) < 2) {
            return 0;
        }
        double sum = 0;
        double least = Double.MAX_VALUE;
        for (long rest = equal.set() & set; rest != 0; rest &= rest - 1) {
            double logarithm = Math.log(distinct[index][Long.numberOfTrailingZeros(rest)]);
            sum += logarithm;
            least = Math.min(least, logarithm);
        }
        return sum - least;
    }
}
