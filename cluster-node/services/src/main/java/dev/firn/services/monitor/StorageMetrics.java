package dev.firn.services.monitor;

import dev.firn.metadata.Metadata;
import dev.firn.metadata.accounting.TableStorage;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The account's bytes by stage, which every node reports alike. Adding them up reads all the metadata, so it happens
 * beside the scrape, at most once a minute: a slow or absent metadata store must not take the other metrics with it.
 */
public final class StorageMetrics {
    private static final Logger LOG = LoggerFactory.getLogger(StorageMetrics.class);
    private static final Duration FRESH_FOR = Duration.ofMinutes(1);
    private static final Map<String, ToLongFunction<TableStorage>> STAGES = Map.of(
            "active", TableStorage::active,
            "time_travel", TableStorage::timeTravel,
            "retained_for_clone", TableStorage::retainedForClone,
            "failsafe", TableStorage::failsafe);

    private record Figures(Map<String, Long> bytesByStage, long purgeBacklog) {}

    private final Metadata metadata;
    private final Clock clock;
    private @Nullable Thread reader;
    private Instant staleAt = Instant.MIN;
    private volatile @Nullable Figures figures;

    public StorageMetrics(Metadata metadata, Clock clock) {
        this.metadata = metadata;
        this.clock = clock;
    }

    public void register(PrometheusRegistry registry) {
        GaugeWithCallback.builder()
                .name("firn_stored_bytes")
                .help("Bytes in the object store, for the whole cluster")
                .labelNames("stage")
                .callback(callback -> latest().ifPresent(known ->
                        known.bytesByStage().forEach((stage, bytes) -> callback.call(bytes.doubleValue(), stage))))
                .register(registry);
        GaugeWithCallback.builder()
                .name("firn_purge_backlog_files")
                .help("Files that are due for purging and still stored, for the whole cluster")
                .callback(callback -> latest().ifPresent(known -> callback.call((double) known.purgeBacklog())))
                .register(registry);
    }

    private synchronized Optional<Figures> latest() {
        if (clock.instant().isAfter(staleAt) && (reader == null || !reader.isAlive())) {
            staleAt = clock.instant().plus(FRESH_FOR);
            reader = Thread.ofPlatform().name("firn-storage-metrics").daemon().start(this::read);
        }
        return Optional.ofNullable(figures);
    }

    private void read() {
        try {
            List<TableStorage> tables = metadata.storage();
            Map<String, Long> bytes = new HashMap<>();
            STAGES.forEach((stage, part) ->
                    bytes.put(stage, tables.stream().mapToLong(part).sum()));
            figures = new Figures(bytes, metadata.purge().backlog());
        } catch (RuntimeException failure) {
            figures = null;
            LOG.warn("The storage metrics could not be read", failure);
        }
    }
}
