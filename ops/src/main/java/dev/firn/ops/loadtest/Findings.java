package dev.firn.ops.loadtest;

import dev.firn.ops.loadtest.Gauges.Gauge;
import dev.firn.ops.loadtest.Outcomes.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A test's results as tables, whose first rows are their headings. */
record Findings(String title, Schedule schedule, Outcomes outcomes, Gauges gauges) {
    private static final int PERIODS = 4;

    String verdict() {
        return (outcomes.hasFailures() ? "FAILED" : "Every answer was right") + ". With the warm-up: "
                + outcomes.totals() + ".";
    }

    List<List<List<String>>> tables() {
        return List.of(byOperation(), byQuarter(), resources());
    }

    private List<List<String>> byOperation() {
        List<List<String>> rows = new ArrayList<>(List.of(headings("Operation")));
        outcomes.samples().stream()
                .collect(Collectors.groupingBy(Sample::operation, TreeMap::new, Collectors.toList()))
                .forEach((operation, samples) -> rows.add(latencies(operation.label(), samples)));
        rows.add(latencies("All", outcomes.samples()));
        return rows;
    }

    private List<List<String>> byQuarter() {
        List<List<String>> rows = new ArrayList<>(List.of(headings("Due in")));
        outcomes.samples().stream()
                .collect(Collectors.groupingBy(sample -> quarter(sample.due()), TreeMap::new, Collectors.toList()))
                .forEach((quarter, samples) -> rows.add(latencies("Quarter " + quarter, samples)));
        return rows;
    }

    private int quarter(double time) {
        return 1 + Math.clamp((long) (time * PERIODS / schedule.seconds()), 0, PERIODS - 1);
    }

    private static List<String> headings(String first) {
        return List.of(first, "Count", "Not done", "Median ms", "95% ms", "99% ms", "Most ms");
    }

    private static List<String> latencies(String label, List<Sample> samples) {
        double[] millis = samples.stream().mapToDouble(Sample::millis).sorted().toArray();
        long undone = samples.stream()
                .filter(sample -> sample.result() != Outcomes.Result.RIGHT)
                .count();
        List<String> row = new ArrayList<>(List.of(label, Integer.toString(samples.size()), Long.toString(undone)));
        List.of(0.5, 0.95, 0.99, 1.0)
                .forEach(share -> row.add(String.format(Locale.ROOT, "%.1f", percentile(millis, share))));
        return row;
    }

    /** The medians of each quarter, in which growth shows. */
    private List<List<String>> resources() {
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("Median of", "Quarter 1", "Quarter 2", "Quarter 3", "Quarter 4")));
        for (Gauge gauge : Gauge.values()) {
            for (int node = 0; node < gauges.nodes(); node++) {
                List<Gauges.Reading> readings = gauges.of(gauge, node);
                List<String> row = new ArrayList<>(List.of(gauge.label() + ", node " + (node + 1)));
                IntStream.rangeClosed(1, PERIODS)
                        .mapToObj(quarter -> readings.stream()
                                .filter(reading -> quarter(reading.time()) == quarter)
                                .mapToDouble(Gauges.Reading::value)
                                .sorted()
                                .toArray())
                        .forEach(values ->
                                row.add(values.length == 0 ? "-" : Long.toString(Math.round(percentile(values, 0.5)))));
                rows.add(row);
            }
        }
        return rows;
    }

    static double percentile(double[] sorted, double share) {
        return sorted.length == 0 ? Double.NaN : sorted[Math.max(0, (int) Math.ceil(share * sorted.length) - 1)];
    }

    String text() {
        List<String> lines = new ArrayList<>(List.of("", title));
        for (List<List<String>> table : tables()) {
            int width = table.stream()
                    .mapToInt(row -> row.getFirst().length())
                    .max()
                    .orElse(1);
            lines.add("");
            for (List<String> row : table) {
                lines.add(row.getFirst()
                        + " ".repeat(width - row.getFirst().length())
                        + row.stream()
                                .skip(1)
                                .map(cell -> "%11s".formatted(cell))
                                .collect(Collectors.joining()));
            }
        }
        lines.addAll(List.of("", verdict()));
        lines.addAll(outcomes.messages());
        return String.join("\n", lines);
    }
}
