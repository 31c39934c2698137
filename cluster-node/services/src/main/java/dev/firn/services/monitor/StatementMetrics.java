package dev.firn.services.monitor;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.services.history.QueryRecord;
import dev.firn.warehouse.fragment.Work;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up the statements that have ended. */
final class StatementMetrics {
    private static final List<String> TYPES = List.of("select", "insert", "update", "delete", "merge", "copy", "other");
    private static final List<String> OUTCOMES = List.of("success", "cancelled", "user_error", "server_error");
    private static final Set<Integer> CANCELLATIONS = numbers(ErrorCode.CANCELLED, ErrorCode.STATEMENT_TIMEOUT);
    private static final Set<Integer> SERVER_ERRORS = numbers(
            ErrorCode.INTERNAL,
            ErrorCode.OUT_OF_MEMORY,
            ErrorCode.DAMAGED_FILE,
            ErrorCode.STORAGE_FAILURE,
            ErrorCode.COMMIT_IN_DOUBT);

    private final Counter ended;
    private final Histogram duration;
    private final Counter partitions;
    private final Counter scannedBytes;
    private final Counter spilledBytes;
    private final Counter lockWait;

    StatementMetrics(PrometheusRegistry registry) {
        ended = counter(registry, "firn_statements_total", "Statements that have ended", "type", "outcome");
        duration = Histogram.builder()
                .name("firn_statement_duration_seconds")
                .help("Time from a statement's arrival to its end")
                .labelNames("type")
                .classicOnly()
                .classicUpperBounds(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000)
                .withoutExemplars()
                .register(registry);
        partitions =
                counter(registry, "firn_partitions_total", "Partitions of the tables that statements read", "outcome");
        scannedBytes = counter(registry, "firn_scanned_bytes_total", "Bytes that statements scanned", "source");
        spilledBytes = counter(registry, "firn_spilled_bytes_total", "Bytes that statements spilled to local disk");
        lockWait = counter(registry, "firn_lock_wait_seconds_total", "Time that statements waited for table locks");
        // A series that first appears with its first event would lose that event to rate().
        for (String type : TYPES) {
            duration.initLabelValues(type);
            OUTCOMES.forEach(outcome -> ended.initLabelValues(type, outcome));
        }
        addWork(Work.NONE, 0);
    }

    void record(QueryRecord query) {
        QueryRecord.Progress progress = query.progress();
        String named = progress.type().toLowerCase(Locale.ROOT);
        String type = TYPES.contains(named) ? named : "other";
        Duration elapsed = Duration.between(query.submission().started(), Objects.requireNonNull(query.ended()));
        ended.labelValues(type, outcome(query.failure())).inc();
        duration.labelValues(type).observe(Math.max(0, elapsed.toNanos()) / 1e9);
        lockWait.inc(progress.blockedNanos() / 1e9);
        addWork(progress.work(), progress.partitionsTotal());
    }

    private void addWork(Work work, long partitionsTotal) {
        partitions.labelValues("scanned").inc(work.partitionsScanned());
        partitions.labelValues("pruned").inc(Math.max(0, partitionsTotal - work.partitionsScanned()));
        scannedBytes.labelValues("cache").inc(work.bytesFromCache());
        scannedBytes.labelValues("object_store").inc(Math.max(0, work.bytesScanned() - work.bytesFromCache()));
        spilledBytes.inc(work.bytesSpilled());
    }

    private static String outcome(QueryRecord.@Nullable Failure failure) {
        if (failure == null) {
            return "success";
        } else if (CANCELLATIONS.contains(failure.code())) {
            return "cancelled";
        }
        return SERVER_ERRORS.contains(failure.code()) ? "server_error" : "user_error";
    }

    private static Set<Integer> numbers(ErrorCode... codes) {
        return Stream.of(codes).map(ErrorCode::number).collect(Collectors.toUnmodifiableSet());
    }

    private static Counter counter(PrometheusRegistry registry, String name, String help, String... labels) {
        return Counter.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }
}
