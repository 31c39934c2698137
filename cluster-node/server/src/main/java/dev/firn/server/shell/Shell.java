package dev.firn.server.shell;

import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs statements and prints their results. Timings and errors go to standard error, except on a terminal, where one stream keeps them in order. */
public final class Shell {
    private final Connection connection;
    private final boolean timed;
    private final ResultPrinter printer;
    private final PrintWriter notes =
            new PrintWriter(hasTerminalInput() ? System.out : System.err, true, StandardCharsets.UTF_8);
    private volatile @Nullable Statement running;
    private volatile boolean cancelled;

    /** @param raw leaves formula-like text in CSV as it is */
    public Shell(Connection connection, OutputFormat format, boolean raw) {
        this.connection = connection;
        timed = format == OutputFormat.TABLE;
        printer = switch (format) {
            case TABLE -> new TablePrinter();
            case CSV -> new CsvPrinter(raw, notes);
            case JSON -> new JsonRowsPrinter();
        };
    }

    public static boolean hasTerminalInput() {
        return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
    }

    public boolean use(String database) {
        try (var use = connection.prepareStatement("use database identifier(?)")) {
            use.setString(1, database);
            use.execute();
            return true;
        } catch (SQLException failure) {
            report(failure);
            return false;
        }
    }

    /** Gives false at the first error. If the process is stopped, so is the statement. */
    public boolean runScript(String script) throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::cancel, "firn-cancel"));
        return runAll(script);
    }

    public void interact(String place) throws IOException, SQLException {
        new Prompt(this, connection).run(place);
    }

    boolean runAll(String text) throws IOException {
        cancelled = false;
        for (String sql : Statements.split(text).all()) {
            if (cancelled || !run(sql)) {
                return false;
            }
        }
        return true;
    }

    private boolean run(String sql) throws IOException {
        long start = System.nanoTime();
        PrintWriter out = standardOutput();
        try (Statement statement = connection.createStatement()) {
            running = statement;
            // Unlike execute, this gives the row that Snowflake's own tools show for DDL and DML.
            try (ResultSet rows = statement.executeQuery(sql)) {
                long count = printer.print(rows, out);
                out.flush();
                if (timed) {
                    double seconds = (System.nanoTime() - start) / 1e9;
                    notes.printf(Locale.ROOT, "%,d %s in %.3f s%n", count, count == 1 ? "row" : "rows", seconds);
                }
            }
            return true;
        } catch (SQLException failure) {
            out.flush();
            report(failure);
            return false;
        } catch (UncheckedIOException stopped) {
            notes.println("\nOutput stopped: " + stopped.getMessage());
            return false;
        } finally {
            running = null;
        }
    }

    /** Fails loudly, as {@code System.out} does not, when the disk is full, the pipe closed or Ctrl-C pressed. */
    private PrintWriter standardOutput() {
        OutputStream stoppable = new FilterOutputStream(new FileOutputStream(FileDescriptor.out)) {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                try {
                    if (cancelled) {
                        throw new IOException("cancelled");
                    }
                    out.write(bytes, offset, length);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure.getMessage(), failure);
                }
            }
        };
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stoppable, StandardCharsets.UTF_8)));
    }

    void cancel() {
        cancelled = true;
        Statement statement = running;
        try {
            if (statement != null && !statement.isClosed()) {
                statement.cancel();
            }
        } catch (SQLException failure) {
            report(failure);
        }
    }

    private void report(SQLException failure) {
        String message = TablePrinter.printable(String.valueOf(failure.getMessage()));
        notes.printf(Locale.ROOT, "Error %06d (%s): %s%n", failure.getErrorCode(), failure.getSQLState(), message);
    }
}
