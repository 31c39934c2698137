package dev.firn.ops;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** Other people's programs that tests run. */
final class Programs {
    private Programs() {}

    /** Skips the test when the program is not installed, except in CI, where that is a failure. */
    static Path find(String... names) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent() || System.getenv("CI") != null, names[0] + " is not installed");
        return found.orElseThrow(() -> new AssertionError(names[0] + " is not installed"));
    }

    /** Repeats a check until it holds, for at most that long. */
    static void eventually(Duration patience, Check check) throws Exception {
        for (long end = System.nanoTime() + patience.toNanos(); ; Thread.sleep(100)) {
            try {
                check.run();
                return;
            } catch (AssertionError | Exception failure) {
                if (System.nanoTime() - end > 0) {
                    throw failure;
                }
            }
        }
    }

    /** Something that throws until it holds. */
    interface Check {
        void run() throws Exception;
    }
}
