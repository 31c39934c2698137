package dev.firn.server.script;

import java.time.Duration;
import java.util.Set;

/** One thing that a script does. */
sealed interface Step {
    record Run(int line, String sql, Expectation expected, boolean blocks, Set<Mode> uncheckedIn) implements Step {}

    record Connect(String name) implements Step {}

    record Await(String connection) implements Step {}

    record WriteFile(String name, String content) implements Step {}

    record Sleep(Duration time) implements Step {}
}
