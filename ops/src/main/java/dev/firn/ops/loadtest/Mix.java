package dev.firn.ops.loadtest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** How often each operation comes, by weight. */
enum Mix {
    DASHBOARDS,
    INGEST,
    NIGHTLY,
    CI,
    ALL;

    private Map<Operation, Integer> weights() {
        return switch (this) {
            case DASHBOARDS ->
                Map.of(Operation.POPULAR_RANGE, 30, Operation.RANGE, 30, Operation.LOOK_UP, 30, Operation.TOP_TEN, 10);
            case INGEST -> Map.of(Operation.INSERT, 95, Operation.COUNT_EVENTS, 5);
            case NIGHTLY -> Map.of(Operation.UPDATE, 20, Operation.AUDIT, 20, Operation.RANGE, 60);
            case CI -> Map.of(Operation.BUILD, 100);
            case ALL ->
                Map.of(
                        Operation.POPULAR_RANGE, 200,
                        Operation.RANGE, 200,
                        Operation.LOOK_UP, 250,
                        Operation.TOP_TEN, 80,
                        Operation.INSERT, 240,
                        Operation.COUNT_EVENTS, 15,
                        Operation.UPDATE, 5,
                        Operation.AUDIT, 5,
                        Operation.BUILD, 5);
        };
    }

    /** The operations in their proportions, shuffled, to be dealt again and again. */
    List<Operation> deck() {
        List<Operation> deck = new ArrayList<>();
        new TreeMap<>(weights()).forEach((operation, weight) -> deck.addAll(Collections.nCopies(weight, operation)));
        Collections.shuffle(deck, new Random(1));
        return deck;
    }
}
