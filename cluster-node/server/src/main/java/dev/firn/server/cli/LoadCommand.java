package dev.firn.server.cli;

import dev.firn.server.load.LocalLoad;
import dev.firn.server.shell.Shell;
import dev.firn.sql.parser.ParseOptions;
import dev.firn.sql.parser.Parser;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        description = "Load CSV, JSON or Parquet files into a table, making it if there is none.",
        footer = ClientOptions.PASSWORD_HELP,
        mixinStandardHelpOptions = true,
        sortOptions = false)
final class LoadCommand implements Callable<Integer> {
    private static final String DEFAULT_DATABASE = "MAIN";

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Files of one format, which the first one's name tells.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"-t", "--table"},
            description = "The table (default: named after the first file).")
    private @Nullable String table;

    @Option(
            names = {"-d", "--database"},
            description = "Its database (default: MAIN, which is made if need be).")
    private @Nullable String database;

    @Option(names = "--no-header", description = "The first line of CSV is data, and fields go to columns by position.")
    private boolean noHeader;

    @Option(
            names = "--option",
            paramLabel = "NAME=VALUE",
            description = "A file format option, such as DATE_FORMAT=DD/MM/YYYY.")
    private Map<String, String> options = new HashMap<>();

    @Mixin
    private ClientOptions client = new ClientOptions();

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        Map<String, String> format = new HashMap<>();
        options.forEach((name, value) -> format.put(name.toUpperCase(Locale.ROOT), value));
        String target = table == null ? LocalLoad.tableFor(files.getFirst()) : table;
        return client.connect((connection, _) -> {
            List<String> parts = Parser.name(target, ParseOptions.DEFAULT).parts();
            String qualified = parts.size() == 3
                    ? target
                    : chosenDatabase(connection) + (parts.size() == 1 ? ".PUBLIC." : ".") + target;
            execute(
                    connection,
                    "use schema identifier(?)",
                    qualified.replaceFirst("\\.(\"([^\"]|\"\")*\"|[^.\"]*)$", ""));
            LocalLoad.Request request = new LocalLoad.Request(files, qualified, !noHeader, format);
            System.out.println(LocalLoad.run(connection, request, Shell.hasTerminalInput() ? System.err : null));
            return 0;
        });
    }

    private String chosenDatabase(Connection connection) throws SQLException {
        if (database == null) {
            execute(connection, "create database if not exists identifier(?)", DEFAULT_DATABASE);
        }
        return Objects.requireNonNullElse(database, DEFAULT_DATABASE);
    }

    private static void execute(Connection connection, String sql, String name) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, name);
            statement.execute();
        }
    }
}
