package dev.firn.server.shell;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** CSV with a header, in which NULL is an empty field and empty text is {@code ""}, as COPY INTO reads it. */
final class CsvPrinter implements ResultPrinter {
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",\r\n]|^$");
    private static final Pattern FORMULA = Pattern.compile("\\s*(?:[=@]|[-+](?![\\d\\s.,()-]*$))");

    private final boolean raw;
    private final PrintWriter notes;
    private boolean guarded;

    CsvPrinter(boolean raw, PrintWriter notes) {
        this.raw = raw;
        this.notes = notes;
    }

    @Override
    public long print(ResultSet rows, PrintWriter out) throws SQLException {
        List<Column> columns = Column.of(rows);
        out.println(columns.stream().map(column -> quote(guard(column.name()))).collect(Collectors.joining(",")));
        long count = 0;
        for (; rows.next(); count++) {
            for (Column column : columns) {
                String text = column.text(rows);
                out.print(column.index() == 1 ? "" : ",");
                out.print(text == null ? "" : column.isNumeric() ? text : quote(guard(text)));
            }
            out.println();
        }
        return count;
    }

    private String guard(String text) {
        if (raw || !FORMULA.matcher(text).lookingAt()) {
            return text;
        }
        if (!guarded) {
            notes.println(
                    "Text that a spreadsheet would run as a formula gets an apostrophe. --raw leaves it as it is.");
            guarded = true;
        }
        return "'" + text;
    }

    private static String quote(String text) {
        return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
