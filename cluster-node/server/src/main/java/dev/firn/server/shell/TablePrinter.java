package dev.firn.server.shell;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;

/** Aligned tables. The first rows set the widths, so a long result needs no more memory than a short one. */
final class TablePrinter implements ResultPrinter {
    private static final int MEASURED_ROWS = 10_000;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    @Override
    public long print(ResultSet rows, PrintWriter out) throws SQLException {
        List<Column> columns = Column.of(rows);
        List<List<String>> head = new ArrayList<>();
        head.add(columns.stream().map(column -> printable(column.name())).toList());
        while (head.size() <= MEASURED_ROWS && rows.next()) {
            head.add(cells(rows, columns));
        }
        int[] widths = IntStream.range(0, columns.size())
                .map(column -> head.stream()
                        .flatMap(row -> row.get(column).lines())
                        .mapToInt(TablePrinter::width)
                        .max()
                        .orElse(0))
                .toArray();
        out.println(rule(widths, "┌", "┬", "┐"));
        printRow(out, columns, widths, head.getFirst());
        out.println(rule(widths, "├", "┼", "┤"));
        head.stream().skip(1).forEach(row -> printRow(out, columns, widths, row));
        long count = head.size() - 1L;
        for (; count >= MEASURED_ROWS && rows.next(); count++) {
            printRow(out, columns, widths, cells(rows, columns));
        }
        out.println(rule(widths, "└", "┴", "┘"));
        return count;
    }

    private static List<String> cells(ResultSet rows, List<Column> columns) throws SQLException {
        List<String> cells = new ArrayList<>();
        for (Column column : columns) {
            cells.add(printable(Objects.requireNonNullElse(column.text(rows), "NULL")));
        }
        return cells;
    }

    /** Shows control characters rather than let them drive the terminal. */
    static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(match -> "\\\\x%02x".formatted((int) match.group().charAt(0)));
    }

    private static void printRow(PrintWriter out, List<Column> columns, int[] widths, List<String> cells) {
        List<List<String>> lines =
                cells.stream().map(cell -> cell.lines().toList()).toList();
        int height = Math.max(1, lines.stream().mapToInt(List::size).max().orElse(1));
        for (int line = 0; line < height; line++) {
            for (int column = 0; column < widths.length; column++) {
                String text =
                        line < lines.get(column).size() ? lines.get(column).get(line) : "";
                String padding = " ".repeat(Math.max(0, widths[column] - width(text)));
                out.print("│ " + (columns.get(column).isNumeric() ? padding + text : text + padding) + " ");
            }
            out.println("│");
        }
    }

    private static String rule(int[] widths, String left, String middle, String right) {
        return Arrays.stream(widths)
                .mapToObj(width -> "─".repeat(width + 2))
                .collect(Collectors.joining(middle, left, right));
    }

    private static int width(String text) {
        return new AttributedString(text).columnLength();
    }
}
