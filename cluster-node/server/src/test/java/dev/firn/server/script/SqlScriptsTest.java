package dev.firn.server.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SqlScriptsTest {
    private static final Path SCRIPTS = Path.of("src/test/sql");
    /** The scripts that reach every kind of exchange. The others run on a cluster only when asked to. */
    private static final Pattern SPREAD_TOPICS =
            Pattern.compile("(queries|sorting|windows|subqueries|optimiser|changes|loading)/");

    @TestFactory
    Stream<DynamicTest> scripts() throws IOException {
        Pattern filter = Pattern.compile(System.getProperty("scripts", ""));
        List<String> names;
        try (Stream<Path> files = Files.walk(SCRIPTS)) {
            names = files.map(file -> SCRIPTS.relativize(file).toString())
                    .filter(name ->
                            name.endsWith(".sql") && filter.matcher(name).find())
                    .sorted()
                    .toList();
        }
        assertThat(names).as("scripts that match '%s'", filter).isNotEmpty();

        return names.stream()
                .flatMap(name -> modes(name).stream()
                        .map(mode -> DynamicTest.dynamicTest(name + " [" + mode + "]", () -> run(name, mode))));
    }

    private static Set<Mode> modes(String name) {
        String usual =
                "default,tiny,unpruned,spill" + (SPREAD_TOPICS.matcher(name).lookingAt() ? ",cluster" : "");
        return Mode.parse(System.getProperty("modes", usual));
    }

    private static void run(String name, Mode mode) throws Exception {
        String text = Files.readString(SCRIPTS.resolve(name));
        assumeTrue(new Script(name, text).runsIn(mode), "The script skips this mode");
        List<String> failures = ScriptRun.run(name, text, mode);
        if (!failures.isEmpty()) {
            AssertionError error = new AssertionError(failures.size() + " failed\n" + String.join("\n\n", failures));
            error.setStackTrace(new StackTraceElement[0]);
            throw error;
        }
    }
}
