package dev.firn.ops.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.Stream;

/** Watches a process's resident memory, without mapped files such as Firn's cache. Only Linux tells it. */
final class PeakMemory implements AutoCloseable {
    private static final int POLL_MILLIS = 100;

    private final Path status;
    private final LongAccumulator peak = new LongAccumulator(Math::max, 0);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    PeakMemory(ProcessHandle process) {
        status = Path.of("/proc", Long.toString(process.pid()), "status");
        sample();
        var _ = timer.scheduleWithFixedDelay(this::sample, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** 0 where it is not known. */
    double megabytes() {
        return peak.get() * 1024 / 1e6;
    }

    private void sample() {
        try (Stream<String> lines = Files.lines(status)) {
            lines.filter(line -> line.startsWith("RssAnon:"))
                    .forEach(line -> peak.accumulate(Long.parseLong(line.replaceAll("\\D", ""))));
        } catch (IOException _) {
            // The figure is left out.
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
