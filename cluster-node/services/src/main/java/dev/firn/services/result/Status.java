package dev.firn.services.result;

import dev.firn.services.api.Outcome;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.api.StatementKind;
import java.util.List;

/** The one-line results of commands. */
public final class Status {
    private static final Report<String> LINE = new Report<String>().text("status", line -> line);

    private Status() {}

    public static Outcome.Rows of(StatementKind kind, String line) {
        return LINE.outcome(kind, List.of(line));
    }

    public static Outcome.Rows done(StatementKind kind) {
        return of(kind, "Statement executed successfully.");
    }

    public static List<ResultColumn> columns() {
        return LINE.columns();
    }
}
