package dev.firn.server.cli;

import dev.firn.server.node.DataFolder;
import dev.firn.server.node.FolderInUseException;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.shell.Connections;
import dev.firn.server.shell.OutputFormat;
import dev.firn.server.shell.Shell;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "sql",
        description = "Run SQL: interactively, or from -q, -f or standard input, stopping at the first error.",
        footer =
                "%nThe password is FIRN_PASSWORD, or for ADMIN the data folder's or FIRN_ADMIN_PASSWORD, or is asked for.",
        mixinStandardHelpOptions = true,
        sortOptions = false)
final class SqlCommand implements Callable<Integer> {
    private static final Duration START_WAIT = Duration.ofSeconds(60);

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--url", description = "A running node, such as http://127.0.0.1:8765.")
    private @Nullable String url;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Use the node running on this folder, or run one there (default: firn-data).")
    private @Nullable Path data;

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
            names = {"-u", "--user"},
            description = "The user (default: ${DEFAULT-VALUE}).")
    private String user = "ADMIN";

    @Option(
            names = {"-d", "--database"},
            description = "The database to start in.")
    private @Nullable String database;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if ((url != null && data != null) || (query != null && file != null)) {
            throw new ParameterException(
                    Objects.requireNonNull(spec).commandLine(), "Give one of --url and --data, and one of -q and -f.");
        }
        String script = script();
        if (url != null) {
            return run(Connections.reach(url), null, script);
        }
        DataFolder folder = new DataFolder(Objects.requireNonNullElse(data, Path.of(NodeOptions.DEFAULT_DATA)));
        for (Instant deadline = Instant.now().plus(START_WAIT); ; Thread.sleep(100)) {
            try (Node node = Node.start(
                    NodeConfig.local(folder, NodeConfig.adminPasswordFromEnvironment()), Clock.systemUTC())) {
                return run(node.url(), folder, script);
            } catch (FolderInUseException inUse) {
                // A node that holds the folder and has no address is starting or stopping.
                Optional<URI> running = folder.url();
                if (running.isPresent()) {
                    return run(running.get(), folder, script);
                } else if (Instant.now().isAfter(deadline)) {
                    throw inUse;
                }
            }
        }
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

    private int run(URI node, @Nullable DataFolder folder, @Nullable String script) throws IOException, SQLException {
        Properties properties = new Properties();
        properties.put("user", user);
        properties.put("password", password(folder));
        try (Connection connection = Connections.open(node, properties)) {
            Shell shell = new Shell(connection, format, raw);
            if (database != null && !shell.use(database)) {
                return 1;
            }
            if (script != null) {
                return shell.runScript(script) ? 0 : 1;
            }
            shell.interact(folder == null ? node.toString() : folder.root().toString());
            return 0;
        }
    }

    private String password(@Nullable DataFolder folder) throws IOException {
        String password = System.getenv("FIRN_PASSWORD");
        if (password == null && user.equalsIgnoreCase("ADMIN")) {
            Optional<String> stored = folder == null ? Optional.empty() : folder.adminPassword();
            password = stored.orElse(NodeConfig.adminPasswordFromEnvironment());
        }
        if (password != null) {
            return password;
        }
        char[] typed = Shell.hasTerminalInput()
                ? Objects.requireNonNull(System.console()).readPassword("Password for %s: ", user)
                : null;
        if (typed == null) {
            throw new IOException("No password for " + user + ". Set FIRN_PASSWORD.");
        }
        return new String(typed);
    }
}
