package dev.firn.ops.bench;

import java.io.PrintStream;
import java.util.Locale;

/** Prints each figure as soon as it is known. */
final class Report {
    private final PrintStream out;
    private boolean failed;
    private boolean needsColumnNames;

    Report(PrintStream out) {
        this.out = out;
    }

    void heading(String title) {
        out.println("\n" + title);
        needsColumnNames = true;
    }

    /** Gives how many times faster Firn is. */
    double comparison(String name, Times firn, Times duckDb, Target target) {
        if (needsColumnNames) {
            out.println("  " + " ".repeat(34) + "   Firn ms  DuckDB ms   speed-up   first: Firn    DuckDB");
            needsColumnNames = false;
        }
        double speedUp = duckDb.median() / firn.median();
        out.printf(
                Locale.ROOT,
                "  %-34s%,10.1f %,10.1f %9.2fx %,13.0f %,9.0f   %s%n",
                name,
                firn.median(),
                duckDb.median(),
                speedUp,
                firn.first(),
                duckDb.first(),
                target.verdict(speedUp));
        return speedUp;
    }

    void figure(String name, double value, String unit, Target target) {
        out.printf(Locale.ROOT, "  %-54s%,11.2f%-26s%s%n", name, value, unit, target.verdict(value));
    }

    void failure(String name, String problem) {
        failed = true;
        out.printf("  %-34sFAILED: %s%n", name, problem);
    }

    boolean hasFailures() {
        return failed;
    }
}
