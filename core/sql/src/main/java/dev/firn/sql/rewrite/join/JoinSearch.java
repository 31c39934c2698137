package dev.firn.sql.rewrite.join;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a cheap order for a graph's joins: the cheapest by dynamic programming if it is small, or else greedily. */
final class JoinSearch {
    private static final int MAX_EXHAUSTIVE_RELATIONS = 11;

    // Costs of a row, against 1 for a row that a join gives.
    private static final double BUILD_COST = 3;
    private static final double PROBE_COST = 0.3;
    private static final double PAIR_COST = 0.3;

    private final JoinGraph graph;
    private final JoinSizes sizes;

    /** A single relation has no subtrees. */
    record Tree(long set, @Nullable Tree left, @Nullable Tree right, double rows, double cost) {}

    JoinSearch(JoinGraph graph, JoinSizes sizes) {
        this.graph = graph;
        this.sizes = sizes;
    }

    Tree best() {
        List<Tree> singles = new ArrayList<>();
        for (long single = 1; single <= graph.all(); single <<= 1) {
            singles.add(new Tree(single, null, null, sizes.rows(single), 0));
        }
        Tree best = singles.size() <= MAX_EXHAUSTIVE_RELATIONS ? exhaustively(singles) : null;
        return best != null ? best : greedily(singles);
    }

    /** Null when a cross product cannot be avoided. */
    private @Nullable Tree exhaustively(List<Tree> singles) {
        int all = (int) graph.all();
        @Nullable Tree[] best = new Tree[all + 1];
        singles.forEach(single -> best[(int) single.set()] = single);
        for (int set = 3; set <= all; set++) {
            for (int part = (set - 1) & set; part != 0; part = (part - 1) & set) {
                Tree left = best[part];
                Tree right = best[set ^ part];
                if (left != null && right != null && isCandidate(left, right) && graph.connects(part, set ^ part)) {
                    Tree known = best[set];
                    Tree joined = join(left, right, known == null ? sizes.rows(set) : known.rows());
                    if (known == null || joined.cost() < known.cost()) {
                        best[set] = joined;
                    }
                }
            }
        }
        return best[all];
    }

    /** Always takes the join with the smallest result, and a cross product only when nothing else is left. */
    private Tree greedily(List<Tree> singles) {
        List<Tree> trees = new ArrayList<>(singles);
        Map<Long, Double> known = new HashMap<>();
        while (trees.size() > 1) {
            Tree best = cheapestStep(trees, true, known);
            Tree chosen = Objects.requireNonNull(best != null ? best : cheapestStep(trees, false, known));
            trees.removeIf(tree -> JoinGraph.contains(chosen.set(), tree.set()));
            trees.add(chosen);
        }
        return trees.getFirst();
    }

    private @Nullable Tree cheapestStep(List<Tree> trees, boolean connectedOnly, Map<Long, Double> known) {
        Tree best = null;
        for (Tree left : trees) {
            for (Tree right : trees) {
                if (left.set() != right.set()
                        && isCandidate(left, right)
                        && (!connectedOnly || graph.connects(left.set(), right.set()))) {
                    double rows = known.computeIfAbsent(left.set() | right.set(), sizes::rows);
                    if (best == null || rows < best.rows()) {
                        best = join(left, right, rows);
                    }
                }
            }
        }
        return best;
    }

    /** An inner join costs the same both ways round, so one way is tried. */
    private boolean isCandidate(Tree left, Tree right) {
        return (left.set() < right.set() || graph.isAttached(right.set())) && graph.canJoin(left.set(), right.set());
    }

    private Tree join(Tree left, Tree right, double rows) {
        long set = left.set() | right.set();
        boolean attached = graph.isAttached(right.set());
        boolean swaps = right.rows() > left.rows()
                && (!attached || HashJoins.canSwap(graph.relation(right.set()).kind()));
        double work = attached || graph.hasKey(left.set(), right.set())
                ? BUILD_COST * (swaps ? left : right).rows() * sizes.weight((swaps ? left : right).set())
                        + PROBE_COST * (swaps ? right : left).rows()
                : PAIR_COST * left.rows() * right.rows();
        return new Tree(set, left, right, rows, left.cost() + right.cost() + work + rows * sizes.weight(set));
    }
}
