package dev.firn.ops;

import dev.firn.ops.bench.BenchCommand;
import dev.firn.ops.demo.Demo;
import dev.firn.ops.loadtest.LoadTestCommand;
import java.io.IOException;
import java.sql.SQLException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The commands of {@code bin/firn} that need libraries which a server should not carry. */
@Command(
        name = "firn",
        subcommands = {Demo.class, BenchCommand.class, LoadTestCommand.class})
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, _) -> {
                    if (!(failure instanceof IOException || failure instanceof SQLException)) {
                        throw failure;
                    }
                    command.getErr().println("firn: " + failure.getMessage());
                    return 1;
                })
                .execute(arguments));
    }
}
