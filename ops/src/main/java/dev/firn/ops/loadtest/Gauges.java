package dev.firn.ops.loadtest;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** What the nodes use over time, from their {@code /metrics}. */
final class Gauges {
    private static final double MEGABYTE = 1 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** A shorter test would be mostly pauses. */
    private static final int LEAST_SECONDS_BETWEEN_COLLECTIONS = 30;

    private static final int COLLECTIONS = 10;

    private final Target target;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<Reading> readings = new ArrayList<>();

    enum Gauge {
        HEAP("Heap after a full collection, MB"),
        NATIVE("Resident beyond heap and cache, MB"),
        THREADS("Threads"),
        FILES("Open files"),
        QUEUED("Statements queued");

        private final String label;

        Gauge(String label) {
            this.label = label;
        }

        String label() {
            return label;
        }

        private double read(List<String> metrics) {
            return switch (this) {
                case HEAP -> sum(metrics, "jvm_memory_pool_collection_used_bytes", "Old") / MEGABYTE;
                case NATIVE ->
                    (sum(metrics, "process_resident_memory_bytes", "")
                                    - sum(metrics, "jvm_memory_committed_bytes", "\"heap\"")
                                    - sum(metrics, "firn_warehouse_cache_bytes", ""))
                            / MEGABYTE;
                case THREADS -> sum(metrics, "jvm_threads_current", "");
                case FILES -> sum(metrics, "process_open_fds", "");
                case QUEUED -> sum(metrics, "firn_statements_queued", "");
            };
        }

        private static double sum(List<String> metrics, String name, String label) {
            return metrics.stream()
                    .filter(line ->
                            (line.startsWith(name + " ") || line.startsWith(name + "{")) && line.contains(label))
                    .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                    .sum();
        }
    }

    record Reading(int node, Gauge gauge, double time, double value) {}

    Gauges(Target target) {
        this.target = target;
    }

    int nodes() {
        return target.urls().size();
    }

    /** Fails soon if a node is not there, where the driver would go on trying for minutes. */
    void requireReachable() throws IOException, InterruptedException {
        for (URI url : target.urls()) {
            try {
                scrape(url);
            } catch (IOException e) {
                throw new IOException("No Firn node answers at " + url + ".", e);
            }
        }
    }

    /** A node that does not answer leaves a gap. */
    void sample(double time) {
        for (int node = 0; node < nodes(); node++) {
            try {
                List<String> metrics = scrape(target.urls().get(node));
                for (Gauge gauge : Gauge.values()) {
                    add(new Reading(node, gauge, time, gauge.read(metrics)));
                }
            } catch (IOException e) {
                System.err.println("No metrics from " + target.urls().get(node) + ": " + e);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                return;
            }
        }
    }

    private List<String> scrape(URI node) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(node.resolve("/metrics"))
                .timeout(PATIENCE)
                .build();
        HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException("HTTP status " + response.statusCode());
        }
        return response.body().lines().toList();
    }

    /** What is live in a heap shows only after a full collection, so nodes that the test started are asked for some. */
    void collectGarbageDuring(Schedule schedule, ScheduledExecutorService timer) {
        long interval = Math.max(LEAST_SECONDS_BETWEEN_COLLECTIONS, schedule.seconds() / COLLECTIONS);
        var _ = timer.scheduleAtFixedRate(
                this::collectGarbage, Math.max(0, schedule.warmUp() - 5), interval, TimeUnit.SECONDS);
    }

    private void collectGarbage() {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        try {
            for (long pid : target.pids()) {
                new ProcessBuilder(jcmd, Long.toString(pid), "GC.run")
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor();
            }
        } catch (IOException e) {
            System.err.println("Could not ask for a garbage collection: " + e.getMessage());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void add(Reading reading) {
        readings.add(reading);
    }

    synchronized List<Reading> of(Gauge gauge, int node) {
        return readings.stream()
                .filter(reading -> reading.gauge() == gauge && reading.node() == node)
                .toList();
    }
}
