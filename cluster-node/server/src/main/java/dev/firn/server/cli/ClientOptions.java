package dev.firn.server.cli;

import dev.firn.server.node.DataFolder;
import dev.firn.server.node.FolderInUseException;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.shell.Connections;
import dev.firn.server.shell.Shell;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which node a command talks to, and as whom. */
final class ClientOptions {
    static final String PASSWORD_HELP =
            "%nThe password is FIRN_PASSWORD, or for ADMIN the data folder's or FIRN_ADMIN_PASSWORD, or is asked for.";

    private static final Duration START_WAIT = Duration.ofSeconds(60);

    @Option(names = "--url", description = "A running node, such as http://127.0.0.1:8765.")
    private @Nullable String url;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Use the node running on this folder, or run one there (default: firn-data).")
    private @Nullable Path data;

    @Option(
            names = {"-u", "--user"},
            description = "The user (default: ${DEFAULT-VALUE}).")
    private String user = "ADMIN";

    /** What a command does once it is connected. {@code place} is the node's folder or address. */
    interface Work {
        int run(Connection connection, String place) throws IOException, SQLException;
    }

    int connect(Work work) throws IOException, SQLException, InterruptedException {
        if (url != null && data != null) {
            throw new IOException("Give only one of --url and --data.");
        }
        if (url != null) {
            return run(Connections.reach(url), null, work);
        }
        DataFolder folder = new DataFolder(Objects.requireNonNullElse(data, Path.of(NodeOptions.DEFAULT_DATA)));
        for (Instant deadline = Instant.now().plus(START_WAIT); ; Thread.sleep(100)) {
            try (Node node = Node.start(
                    NodeConfig.local(folder, NodeConfig.adminPasswordFromEnvironment()), Clock.systemUTC())) {
                return run(node.url(), folder, work);
            } catch (FolderInUseException inUse) {
                // A node that holds the folder and has no address is starting or stopping.
                Optional<URI> running = folder.url();
                if (running.isPresent()) {
                    return run(running.get(), folder, work);
                } else if (Instant.now().isAfter(deadline)) {
                    throw inUse;
                }
            }
        }
    }

    private int run(URI node, @Nullable DataFolder folder, Work work) throws IOException, SQLException {
        Properties properties = new Properties();
        properties.put("user", user);
        properties.put("password", password(folder));
        try (Connection connection = Connections.open(node, properties)) {
            return work.run(
                    connection, folder == null ? node.toString() : folder.root().toString());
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
