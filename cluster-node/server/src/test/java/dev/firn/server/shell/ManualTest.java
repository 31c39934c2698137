package dev.firn.server.shell;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every {@code sql} example in the README and under docs/ runs without an error. */
class ManualTest {
    private static final Path ROOT = Path.of(System.getProperty("firn.root"));
    private static final Path GIVEN = ROOT.resolve("cluster-node/server/src/test/manual");
    private static final Pattern EXAMPLE = Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL);

    @TempDir
    private Path scratch;

    @TestFactory
    List<DynamicTest> examplesRun() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), docs)
                    .sorted()
                    .toList()) {
                String name = page.getFileName().toString().replace(".md", "");
                String examples = page.toString().endsWith(".md") ? examples(page) : "";
                if (!examples.isEmpty()) {
                    tests.add(DynamicTest.dynamicTest(name, () -> run(name, examples)));
                }
            }
        }
        return tests;
    }

    private static String examples(Path page) throws IOException {
        return EXAMPLE.matcher(Files.readString(page))
                .results()
                .map(example -> example.group(1))
                .collect(Collectors.joining());
    }

    private void run(String page, String examples) throws IOException, SQLException {
        Path folder = scratch.resolve(page);
        Files.createDirectories(folder.resolve("lake"));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(GIVEN, "*.csv")) {
            for (Path file : files) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        String earlier = given(page + ".earlier.sql");
        if (!earlier.isEmpty()) {
            runOnNode(folder, Clock.offset(Clock.systemUTC(), Duration.ofDays(-4)), earlier);
        }
        runOnNode(folder, Clock.systemUTC(), given(page + ".sql") + examples);
    }

    private static String given(String script) throws IOException {
        return Files.exists(GIVEN.resolve(script)) ? Files.readString(GIVEN.resolve(script)) : "";
    }

    private static void runOnNode(Path folder, Clock clock, String script) throws IOException, SQLException {
        NodeConfig config = TestNode.config(folder.resolve("data"), folder.resolve("lake"));
        try (Node node = Node.start(config, clock);
                Connection session = TestNode.connect(node.url(), Map.of())) {
            for (String sql : Statements.split(script.replace("file:///tmp/", "file://" + folder + "/"))
                    .all()) {
                assertThatCode(() -> TestNode.execute(session, sql)).as(sql).doesNotThrowAnyException();
            }
        }
    }
}
