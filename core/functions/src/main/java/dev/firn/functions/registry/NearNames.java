package dev.firn.functions.registry;

import java.util.Collection;
import java.util.Locale;
import java.util.TreeSet;

/** Suggests what a misspelt name may have meant. */
public final class NearNames {
    private NearNames() {}

    /** A sentence to append to an error, with a leading space, or nothing when no candidate is close. */
    public static String hint(String name, Collection<String> candidates) {
        String wanted = name.toUpperCase(Locale.ROOT);
        String best = null;
        int bestDistance = Math.min(3, 1 + wanted.length() / 4) + 1;
        for (String candidate : new TreeSet<>(candidates)) {
            if (Math.abs(candidate.length() - wanted.length()) < bestDistance) {
                int distance = distance(wanted, candidate.toUpperCase(Locale.ROOT));
                if (distance < bestDistance) {
                    best = candidate;
                    bestDistance = distance;
                }
            }
        }
        return best == null ? "" : " Did you mean " + best + "?";
    }

    /** Counts insertions, deletions, changes and swaps of neighbours. */
    private static int distance(String left, String right) {
        int[][] edits = new int[left.length() + 1][right.length() + 1];
        for (int i = 0; i <= left.length(); i++) {
            for (int j = 0; j <= right.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int change = edits[i - 1][j - 1] + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && left.charAt(i - 1) == right.charAt(j - 2)
                        && left.charAt(i - 2) == right.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[left.length()][right.length()];
    }
}
