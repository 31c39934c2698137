package dev.firn.ops.demo;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Help.Ansi;

/** The demo's output: in colour and with moving progress on a terminal, and plain elsewhere. */
final class Screen {
    private static final int BAR_WIDTH = 40;

    private final PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    private final boolean terminal = Ansi.AUTO.enabled();
    private int chapters;

    void title(String text) {
        out.println("\n" + styled("1", text));
    }

    void chapter(String text) {
        out.println("\n" + styled("1;34", ++chapters + ". " + text));
    }

    void say(String text) {
        out.print(("\n" + text.strip())
                .lines()
                .map(line -> line.isEmpty() ? "\n" : "   " + line + "\n")
                .collect(Collectors.joining()));
    }

    void sql(String text) {
        out.println();
        (text.strip() + ";").lines().forEach(line -> out.println("   " + styled("36", line)));
    }

    void progress(String text, int done, int total) {
        if (terminal) {
            out.print("\r   " + bar(done, total) + " " + text);
        }
    }

    void done(String text, Duration time) {
        String clear = terminal ? "\r\033[K" : "";
        long millis = time.toMillis();
        String took = millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1e3);
        out.println(clear + "   " + styled("32", "✓") + " " + text + "  " + styled("2", took));
    }

    void partitions(long scanned, long total, long bytes) {
        if (total == 0) {
            out.println("   " + bar(0, 1) + " " + styled("1", "no partition") + " opened");
            return;
        }
        out.println("   " + bar(scanned, total) + " " + styled("1", scanned + " of " + total) + " partitions, "
                + size(bytes) + " read");
    }

    void compare(String largerName, long larger, String smallerName, long smaller) {
        out.println("\n   " + bar(larger, larger) + " " + styled("1", size(larger)) + " " + largerName);
        out.println(
                "   " + bar(Math.min(smaller, larger), larger) + " " + styled("1", size(smaller)) + " " + smallerName);
    }

    static String size(long bytes) {
        return String.format(
                Locale.ROOT, bytes < 1_000_000 ? "%.1f kB" : "%.1f MB", bytes / (bytes < 1_000_000 ? 1e3 : 1e6));
    }

    /** The first row holds the names. */
    void table(List<List<String>> rows) {
        int[] widths = IntStream.range(0, rows.getFirst().size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(1))
                .toArray();
        for (int row = 0; row < rows.size(); row++) {
            List<String> cells = rows.get(row);
            String line = IntStream.range(0, widths.length)
                    .mapToObj(column ->
                            " ".repeat(widths[column] - cells.get(column).length()) + cells.get(column))
                    .collect(Collectors.joining("   "));
            out.println("     " + (row == 0 ? styled("2", line) : line));
        }
    }

    private String bar(long done, long total) {
        int filled = (int) Math.ceilDiv(BAR_WIDTH * done, Math.max(1, total));
        return styled("33", "█".repeat(filled)) + styled("2", "░".repeat(BAR_WIDTH - filled));
    }

    private String styled(String code, String text) {
        return terminal ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
