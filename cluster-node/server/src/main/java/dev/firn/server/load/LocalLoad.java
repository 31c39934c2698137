package dev.firn.server.load;

import dev.firn.columnar.value.Bytes;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Uploads files, makes a table for them unless there is one, and copies them in. */
public final class LocalLoad {
    private static final String FORMAT = "FIRN_LOAD_FORMAT";
    private static final int TABLE_NOT_FOUND = 2003;
    private static final long ALL_RECORDS = 1L << 50;
    private static final int MOST_DOUBTS = 100;
    // Each step's share of the progress bar.
    private static final double UPLOADED = 0.3;
    private static final double INFERRED = 0.55;

    private final Statement sql;
    private final Request request;
    /** The same for every load into the table, so that the table's history knows a file that it has had before. */
    private final String stage;

    /**
     * What to load.
     *
     * @param table as SQL spells it
     * @param options of the file format, by upper-case name
     */
    public record Request(List<Path> files, String table, boolean hasHeader, Map<String, String> options) {}

    private record Column(String name, String type) {}

    private LocalLoad(Statement sql, Request request) {
        this.sql = sql;
        this.request = request;
        stage = "@~/firn-load/" + keyOf(request.table()) + "/";
    }

    /** A table's name from a file's: {@code sales 2024.csv.gz} gives {@code "SALES_2024"}. */
    public static String tableFor(Path file) {
        String stem = String.valueOf(file.getFileName()).replaceFirst("(\\.\\w+)?(\\.(gz|zst|bz2))?$", "");
        return quoted(
                stem.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]+", "_").replaceFirst("^(?![A-Z])", "T_"));
    }

    /** Gives what to tell the user. The progress bar goes to {@code terminal}, if there is one. */
    public static String run(Connection connection, Request request, @Nullable PrintStream terminal)
            throws IOException, SQLException {
        for (Path file : request.files()) {
            if (!Files.isRegularFile(file)) {
                throw new IOException("There is no file " + file + ".");
            }
        }
        try (Statement sql = connection.createStatement();
                Progress progress = new Progress(terminal)) {
            LocalLoad load = new LocalLoad(sql, request);
            load.clearStage();
            try {
                return load.run(progress);
            } catch (SQLException failure) {
                throw new SQLException(
                        String.valueOf(failure.getMessage()).replaceAll("firn-load/\\w+/\\w+/", ""), failure);
            } finally {
                load.clearStage();
            }
        }
    }

    private void clearStage() throws SQLException {
        sql.execute("remove " + stage);
    }

    private String run(Progress progress) throws IOException, SQLException {
        Map<String, String> format = LocalFormat.of(request.files(), request.hasHeader(), request.options());
        sql.execute("create or replace temporary file format " + FORMAT
                + format.entrySet().stream()
                        .map(option -> " " + option.getKey() + " = " + literal(option.getValue()))
                        .collect(Collectors.joining()));
        upload(progress);
        boolean isCsv = "CSV".equalsIgnoreCase(format.get("TYPE"));
        boolean byName = !isCsv || request.hasHeader();
        progress.begin("Finding the columns' types", UPLOADED, INFERRED);
        List<String> existing = existingColumns();
        List<Column> columns = infer(existing.isEmpty() || !isCsv ? ALL_RECORDS : 1);
        if (isCsv && byName) {
            checkHeader(columns);
        }
        progress.begin("Loading", INFERRED, 1);
        String title = format.containsKey("SKIP_HEADER") && !request.options().containsKey("SKIP_HEADER")
                ? "%nNote: the header is line %d, and what stands above it was left out."
                        .formatted(Integer.parseInt(format.get("SKIP_HEADER")) + 1)
                : "";
        if (existing.isEmpty()) {
            return createAndCopy(columns, byName) + title;
        }
        List<String> homeless = columns.stream()
                .map(Column::name)
                .filter(name -> !existing.contains(name))
                .toList();
        if (byName && !homeless.isEmpty()) {
            throw new IOException("Table " + request.table() + " has no column for " + String.join(", ", homeless)
                    + ". Nothing was loaded.");
        }
        return copy(byName) + title;
    }

    private void upload(Progress progress) throws SQLException {
        double total = request.files().stream()
                .mapToLong(file -> file.toFile().length() + 1)
                .sum();
        double sent = 0;
        for (Path given : request.files()) {
            Path file = given.toAbsolutePath().normalize();
            double next = sent + file.toFile().length() + 1;
            progress.begin("Uploading " + file.getFileName(), UPLOADED * sent / total, UPLOADED * next / total);
            sql.execute("put " + literal("file://" + file) + " " + stage + keyOf(String.valueOf(file.getParent()))
                    + "/ auto_compress = false");
            sent = next;
        }
    }

    /** In upper case. None if there is no such table. */
    private List<String> existingColumns() throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery("describe table identifier(" + literal(request.table()) + ")")) {
            while (rows.next()) {
                names.add(rows.getString("name").toUpperCase(Locale.ROOT));
            }
        } catch (SQLException failure) {
            if (failure.getErrorCode() != TABLE_NOT_FOUND) {
                throw failure;
            }
        }
        return names;
    }

    private List<Column> infer(long maxRecords) throws IOException, SQLException {
        List<Column> columns = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery("select column_name, type from table(infer_schema(location => "
                + literal(stage) + ", file_format => '" + FORMAT + "', ignore_case => true, max_records_per_file => "
                + maxRecords + ")) order by order_id")) {
            while (rows.next()) {
                // The next file may have larger numbers.
                columns.add(
                        new Column(rows.getString(1), rows.getString(2).replaceFirst("^NUMBER\\(\\d+", "NUMBER(38")));
            }
        }
        if (columns.isEmpty()) {
            throw new IOException("The files hold no columns.");
        }
        return columns;
    }

    /** A title, or a first row of data, would otherwise become the columns' names without anyone noticing. */
    private void checkHeader(List<Column> columns) throws IOException {
        String names = columns.stream().limit(5).map(Column::name).collect(Collectors.joining(", "));
        long unnamed = IntStream.range(0, columns.size())
                .filter(index -> columns.get(index).name().equals("C" + (index + 1)))
                .count();
        boolean laidOutAsTitle =
                unnamed > 0 && columns.stream().allMatch(column -> column.type().equals("TEXT"));
        if (!request.options().containsKey("SKIP_HEADER")
                && (laidOutAsTitle
                        || columns.stream().anyMatch(column -> column.name().matches("[-+]?\\d[\\d.,:/ T-]*")))) {
            throw new IOException(
                    "The first line (" + names
                            + ") does not look like the names of columns. If lines stand above the header, add "
                            + "--option SKIP_HEADER=<their number>. If there is no header, add --no-header. To use it as it is, add --option SKIP_HEADER=0.");
        }
    }

    private String createAndCopy(List<Column> columns, boolean byName) throws SQLException {
        String table = "identifier(" + literal(request.table()) + ")";
        sql.execute("create table " + table
                + columns.stream()
                        .map(column -> quoted(column.name()) + " " + column.type())
                        .collect(Collectors.joining(", ", " (", ")")));
        try {
            int width = columns.stream()
                    .mapToInt(column -> column.name().length())
                    .max()
                    .orElse(1);
            return columns.stream()
                            .map(column -> String.format(
                                    "  %-" + width + "s  %s%n",
                                    column.name().replaceAll("\\p{Cntrl}", "?"),
                                    column.type()))
                            .collect(Collectors.joining(
                                    "", "Created table " + request.table() + System.lineSeparator(), ""))
                    + copy(byName)
                    + doubts(table, columns);
        } catch (SQLException failure) {
            sql.execute("drop table " + table);
            throw failure;
        }
    }

    /** Names the columns that became text although their first values mostly look like numbers or dates. */
    private String doubts(String table, List<Column> columns) throws SQLException {
        StringBuilder notes = new StringBuilder();
        for (Column column : columns.stream()
                .filter(each -> each.type().equals("TEXT"))
                .limit(MOST_DOUBTS)
                .toList()) {
            try (ResultSet found =
                    sql.executeQuery("select count_if(v rlike '[^[:alpha:]]*[0-9][^[:alpha:]]*') * 2 > count(v),"
                            + " count_if(v rlike '[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}.*') * 2 > count(v), min(iff(try_to_double(v) is null, v, null))"
                            + " from (select " + quoted(column.name()) + " as v from " + table + " limit 1000)")) {
                if (found.next() && found.getBoolean(1)) {
                    String example = found.getString(3) == null
                            ? "its values may be codes"
                            : "of values such as '"
                                    + Bytes.of(found.getString(3)).excerpt() + "'";
                    notes.append(System.lineSeparator())
                            .append(("Note: " + column.name() + " is text, because " + example + ".")
                                    .replaceAll("\\p{Cntrl}", "?"))
                            .append(
                                    found.getBoolean(2)
                                            ? " For dates, load into a new table with an option such as --option DATE_FORMAT=DD/MM/YYYY."
                                            : "");
                }
            }
        }
        return notes.toString();
    }

    private String copy(boolean byName) throws SQLException {
        long rows = 0;
        int files = 0;
        try (ResultSet loaded = sql.executeQuery("copy into identifier(" + literal(request.table()) + ") from " + stage
                + " file_format = " + FORMAT + (byName ? " match_by_column_name = case_insensitive" : ""))) {
            for (; loaded.getMetaData().getColumnCount() > 1 && loaded.next(); files++) {
                rows += loaded.getLong("rows_loaded");
            }
        }
        long known = request.files().stream()
                        .map(file -> file.toAbsolutePath().normalize())
                        .distinct()
                        .count()
                - files;
        return String.format(Locale.ROOT, "Loaded %,d row%s into %s.", rows, rows == 1 ? "" : "s", request.table())
                + (known == 0
                        ? ""
                        : " Skipped " + known + (known == 1 ? " file" : " files")
                                + " that the table had loaded before.");
    }

    private static String keyOf(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
                .toString()
                .substring(0, 8);
    }

    private static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
