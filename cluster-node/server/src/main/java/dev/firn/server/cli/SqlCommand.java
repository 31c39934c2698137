package dev.firn.server.cli;

import dev.firn.server.shell.OutputFormat;
import dev.firn.server.shell.Shell;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "sql",
        description = "Run SQL: interactively, or from -q, -f or standard input, stopping at the first error.",
        footer = ClientOptions.PASSWORD_HELP,
        mixinStandardHelpOptions = true,
        sortOptions = false)
final class SqlCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private ClientOptions client = new ClientOptions();

    @Option(
            names = {"-q", "--query"},
            paramLabel = "SQL",
            description = "The statements to run.")
    private @Nullable String query;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "A UTF-8 file of statements to run.")
    private @Nullable Path file;

    @Option(names = "--format", paramLabel = "table|csv|json", description = "How to print results (default: table).")
    private OutputFormat format = OutputFormat.TABLE;

    @Option(names = "--raw", description = "In CSV, put no apostrophe before text that a spreadsheet would run.")
    private boolean raw;

    @Option(
            names = {"-d", "--database"},
            description = "The database to start in.")
    private @Nullable String database;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (query != null && file != null) {
            throw new ParameterException(Objects.requireNonNull(spec).commandLine(), "Give only one of -q and -f.");
        }
        String script = script();
        return client.connect((connection, place) -> {
            Shell shell = new Shell(connection, format, raw);
            if (database != null && !shell.use(database)) {
                return 1;
            }
            if (script != null) {
                return shell.runScript(script) ? 0 : 1;
            }
            shell.interact(place);
            return 0;
        });
    }

    /** Null when a person is typing. */
    private @Nullable String script() throws IOException {
        if (file != null) {
            try {
                return Files.readString(file);
            } catch (CharacterCodingException failure) {
                throw new IOException(file + " is not in UTF-8.", failure);
            }
        }
        if (query != null || Shell.hasTerminalInput()) {
            return query;
        }
        return new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
    }
}
