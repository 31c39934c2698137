package dev.firn.ops.data;

import java.util.List;
import java.util.SplittableRandom;

/** Skewed choices, as real data has them. */
final class Draws {
    private Draws() {}

    /** From 0 up to the bound, low numbers far more often. */
    static long skewed(SplittableRandom random, long bound) {
        double uniform = random.nextDouble();
        return (long) (uniform * uniform * uniform * (double) bound);
    }

    static String pick(SplittableRandom random, List<String> choices) {
        return choices.get((int) skewed(random, choices.size()));
    }

    static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
