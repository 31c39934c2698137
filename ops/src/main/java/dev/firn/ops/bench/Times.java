package dev.firn.ops.bench;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The times, in milliseconds, that one piece of work took. */
final class Times {
    /** Something to time. */
    interface Work {
        void run() throws SQLException;
    }

    private final List<Double> runs = new ArrayList<>();
    private double first = Double.NaN;

    static double millis(Work work) throws SQLException {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    /** Runs two pieces of work alternately: once, then untimed to warm up, then for the timed runs. */
    static List<Times> alternately(Settings settings, Work one, Work other) throws SQLException {
        List<Times> times = List.of(new Times(), new Times());
        times.get(0).add(millis(one));
        times.get(1).add(millis(other));
        for (double spent = 0; spent < settings.warmUpSeconds * 1000; ) {
            spent += millis(one) + millis(other);
        }
        for (int run = 0; run < settings.runs; run++) {
            times.get(0).add(millis(one));
            times.get(1).add(millis(other));
        }
        return times;
    }

    /** The first time is kept apart from the others. */
    void add(double millis) {
        if (Double.isNaN(first)) {
            first = millis;
        } else {
            runs.add(millis);
        }
    }

    double first() {
        return first;
    }

    double median() {
        List<Double> sorted = runs.stream().sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }
}
