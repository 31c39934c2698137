package dev.firn.reclusterer.runs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;

/** Chooses what to merge. Each method gives groups of partitions, each to be sorted into one run. */
public final class MergeSchedule {
    /** The most runs that may overlap at any place. */
    public static final int MAX_DEPTH = 8;

    /**
     * Freeing twice the places is worth far more than twice as much, since each is refilled many times over by cheaper
     * merges. With this power, equal appends are merged much as a binomial schedule would, and unequal ones need no
     * special case.
     */
    private static final double WORTH_OF_PLACES = 2.5;

    /** A quiet table's largest run joins a merge only if the others are at least this share of it. */
    private static final double BALANCE = 0.5;

    private MergeSchedule() {}

    /** Only what the limit on depth needs: the smallest runs, as many as free places most cheaply. */
    public static List<List<Piece>> whenBusy(List<Piece> pieces) {
        List<List<Piece>> groups = new ArrayList<>();
        for (List<Piece> stretch : SortedRuns.overlapping(pieces)) {
            List<List<Piece>> runs = smallestFirst(stretch);
            int best = 0;
            double bestCost = Double.MAX_VALUE;
            long rows = 0;
            for (int count = 1; count <= runs.size() && runs.size() > MAX_DEPTH; count++) {
                rows += Piece.rows(runs.get(count - 1));
                double cost = rows / Math.pow(count - 1, WORTH_OF_PLACES);
                if (runs.size() - count < MAX_DEPTH && cost < bestCost) {
                    best = count;
                    bestCost = cost;
                }
            }
            groups.addAll(merging(runs.subList(0, best)));
        }
        return groups;
    }

    /**
     * Also merges runs of like size, while that stays within an allowance of rows. Sorting rows for the first time is
     * always worth it.
     */
    public static List<List<Piece>> whenQuiet(List<Piece> pieces, LongSupplier allowance) {
        List<List<Piece>> needed = whenBusy(pieces);
        List<List<Piece>> balanced = needed.isEmpty() ? balanced(pieces) : List.of();
        if (balanced.isEmpty() || balanced.stream().mapToLong(Piece::rows).sum() <= allowance.getAsLong()) {
            return needed.isEmpty() ? balanced : needed;
        }
        return balanced(pieces.stream().filter(piece -> piece.label() == null).toList());
    }

    private static List<List<Piece>> balanced(List<Piece> pieces) {
        List<List<Piece>> groups = new ArrayList<>();
        for (List<Piece> stretch : SortedRuns.overlapping(pieces)) {
            List<List<Piece>> runs = smallestFirst(stretch);
            long rows = Piece.rows(stretch);
            int count = runs.size();
            for (; count > 1; count--) {
                List<Piece> largest = runs.get(count - 1);
                rows -= Piece.rows(largest);
                // Sorting one partition with a few stray rows gains a place for little.
                if (rows >= BALANCE * Piece.rows(largest)
                        || (largest.size() == 1 && largest.getFirst().label() == null)) {
                    break;
                }
            }
            groups.addAll(merging(runs.subList(0, count)));
        }
        return groups;
    }

    private static List<List<Piece>> smallestFirst(List<Piece> pieces) {
        return SortedRuns.of(pieces).stream()
                .sorted(Comparator.comparingLong(Piece::rows))
                .toList();
    }

    private static List<List<Piece>> merging(List<List<Piece>> runs) {
        return SortedRuns.overlapping(runs.stream().flatMap(List::stream).toList());
    }
}
