package dev.firn.server.cli;

import dev.firn.columnar.error.FirnException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point. {@code bin/firn} hands the commands in the footer to another module. */
@Command(
        name = "firn",
        description = "A self-hosted warehouse with Snowflake's storage model, SQL and wire protocol.",
        footer = {
            "  demo      Load TPC-H data into a temporary node and show pruning at work.",
            "  bench     Time Firn and DuckDB on the same data.",
            "  loadtest  Drive a server with many sessions, and check every answer."
        },
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        subcommands = {
            ServerCommand.class,
            SqlCommand.class,
            LoadCommand.class,
            ResetPasswordCommand.class,
            ClusterCommand.class,
            StoreCommands.Verify.class,
            StoreCommands.TakeBackup.class,
            StoreCommands.Restore.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Main::report);
    }

    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        String message = switch (failure) {
            case FileSystemException file ->
                "Cannot use " + file.getFile() + ": "
                        + Objects.requireNonNullElse(
                                file.getReason(), file.getClass().getSimpleName());
            case IOException _, SQLException _, FirnException _ -> failure.getMessage();
            default -> throw failure;
        };
        command.getErr().println("firn: " + message);
        return 1;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"Firn " + Objects.requireNonNullElse(version, "(development build)")};
        }
    }
}
