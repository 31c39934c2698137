package dev.firn.server.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.firn.server.support.TestNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeDriverTest {
    private static final Path TESTS = Path.of("src/test/node");

    @Test
    void theNodeDriverWorksUnchanged(@TempDir Path scratch) throws Exception {
        assumeTrue(
                Files.exists(TESTS.resolve("node_modules")) || System.getenv("CI") != null,
                "Snowflake's Node driver is not installed: run npm install in " + TESTS);
        Path log = scratch.resolve("log");
        ProcessBuilder builder = new ProcessBuilder("node", "driver.test.js")
                .directory(TESTS.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        builder.environment()
                .putAll(Map.of(
                        "FIRN_URL", TestNode.url().toString(),
                        "FIRN_PASSWORD", TestNode.PASSWORD,
                        "FIRN_DATABASE", TestNode.newDatabaseName(),
                        "FIRN_SCRATCH", scratch.toString()));
        Process tests = builder.start();
        tests.waitFor(2, TimeUnit.MINUTES);
        assertThat(tests.destroyForcibly().waitFor()).as(Files.readString(log)).isZero();
    }
}
