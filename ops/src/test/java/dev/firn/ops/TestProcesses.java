package dev.firn.ops;

import dev.firn.ops.node.NodeProcess;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Real processes, with flags that make them start quickly. */
public final class TestProcesses {
    public static final List<String> JVM_OPTIONS = List.of("-Xmx1g", "-Xms256m", "-XX:TieredStopAtLevel=1", "-ea");

    public record Ending(int status, String output, String errors) {}

    private TestProcesses() {}

    public static NodeProcess node(Path data) throws IOException {
        return new NodeProcess(data, JVM_OPTIONS, List.of());
    }

    /** Runs {@code firn} to its end. */
    public static Ending firn(String... arguments) throws IOException, InterruptedException {
        Process process = NodeProcess.command(JVM_OPTIONS, List.of(arguments)).start();
        process.getOutputStream().close();
        // What these tests print fits in the pipes.
        if (!process.waitFor(2, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            throw new AssertionError("firn did not end");
        }
        return new Ending(
                process.exitValue(),
                process.inputReader(StandardCharsets.UTF_8).readAllAsString(),
                process.errorReader(StandardCharsets.UTF_8).readAllAsString());
    }
}
