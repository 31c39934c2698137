package dev.firn.reclusterer.runs;

import dev.firn.columnar.value.Value;
import dev.firn.reclusterer.key.KeyRange;
import dev.firn.reclusterer.key.KeyRange.End;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.TreeMap;

/** Finds runs, which are chains of partitions that do not overlap, and the overlaps between them. */
public final class SortedRuns {
    private SortedRuns() {}

    /**
     * As few runs as cover the pieces, which is as many as overlap at the worst place. Statistics cannot bound every
     * expression, so pieces of one label are taken to be apart whatever their ranges say.
     */
    public static List<List<Piece>> of(List<Piece> pieces) {
        List<List<Piece>> runs = new ArrayList<>();
        Map<Value, Integer> runOfLabel = new HashMap<>();
        TreeMap<List<End>, SequencedSet<Integer>> runsByEnd = new TreeMap<>(KeyRange::compare);
        for (Piece piece : pieces.stream().sorted(Piece.KEY_ORDER).toList()) {
            Integer run = piece.label() == null ? null : runOfLabel.get(piece.label());
            if (run == null || !Objects.equals(runs.get(run).getLast().label(), piece.label())) {
                // The run that ends nearest before it is most likely the one that it was sorted with.
                var nearest = runsByEnd.floorEntry(piece.range().min());
                run = nearest == null ? runs.size() : nearest.getValue().getFirst();
            }
            if (run == runs.size()) {
                runs.add(new ArrayList<>());
            } else {
                int extended = run;
                runsByEnd.computeIfPresent(
                        runs.get(run).getLast().range().max(),
                        (_, same) -> same.remove(extended) && same.isEmpty() ? null : same);
            }
            runs.get(run).add(piece);
            runsByEnd
                    .computeIfAbsent(piece.range().max(), _ -> new LinkedHashSet<>())
                    .add(run);
            if (piece.label() != null) {
                runOfLabel.put(piece.label(), run);
            }
        }
        return runs;
    }

    /** The groups of pieces that overlap one another. What overlaps nothing is left out, and so is never rewritten. */
    public static List<List<Piece>> overlapping(List<Piece> pieces) {
        List<List<Piece>> groups = new ArrayList<>();
        List<End> reach = null;
        for (Piece piece : pieces.stream().sorted(Piece.KEY_ORDER).toList()) {
            if (reach == null || KeyRange.compare(piece.range().min(), reach) >= 0) {
                groups.add(new ArrayList<>());
            }
            groups.getLast().add(piece);
            if (reach == null || KeyRange.compare(piece.range().max(), reach) > 0) {
                reach = piece.range().max();
            }
        }
        return groups.stream()
                .filter(group -> group.size() > 1 && !isOneSort(group))
                .toList();
    }

    private static boolean isOneSort(List<Piece> group) {
        Value label = group.getFirst().label();
        return label != null && group.stream().allMatch(piece -> label.equals(piece.label()));
    }
}
