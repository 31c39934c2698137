package dev.firn.services.monitor;

import dev.firn.columnar.meter.Meter;
import dev.firn.engine.memory.MemoryBudget;
import dev.firn.services.history.Executions;
import dev.firn.services.history.QueryRecord;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** A node's metrics. Those that are read when asked for are set up by the first scrape, so that starting stays quick. */
public final class NodeMetrics {
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final StatementMetrics statements = new StatementMetrics(registry);
    private final List<Consumer<PrometheusRegistry>> unregistered = new ArrayList<>();

    public NodeMetrics() {
        add(NodeMetrics::registerMeters);
        add(JvmMetrics.builder()::register);
    }

    public synchronized void add(Consumer<PrometheusRegistry> metrics) {
        unregistered.add(metrics);
    }

    /** Adds the gauges of what statements are using. */
    public void watch(Executions executions, MemoryBudget memory, Path localFolder) {
        add(target -> {
            gauge(
                    target,
                    "firn_statements_running",
                    "Statements that have arrived and not ended",
                    executions.running()::size);
            gauge(
                    target,
                    "firn_statements_blocked",
                    "Statements waiting for a table lock",
                    () -> executions.running().stream()
                            .filter(each -> each.tally().progress().state() == QueryRecord.State.BLOCKED)
                            .count());
            gauge(target, "firn_query_memory_used_bytes", "Memory held by queries", memory::used);
            gauge(target, "firn_query_memory_limit_bytes", "Memory that queries may hold", memory::limit);
            gauge(
                    target,
                    "firn_disk_free_bytes",
                    "Free space for the data folder",
                    localFolder.toFile()::getUsableSpace);
            gauge(
                    target,
                    "firn_disk_size_bytes",
                    "Size of the data folder's disk",
                    localFolder.toFile()::getTotalSpace);
        });
    }

    public void record(QueryRecord ended) {
        statements.record(ended);
    }

    /** In Prometheus's text format. One scrape runs at a time, since anyone may ask. */
    public synchronized byte[] scrape() {
        while (!unregistered.isEmpty()) {
            unregistered.removeLast().accept(registry);
        }
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, registry.scrape());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return text.toByteArray();
    }

    private static void registerMeters(PrometheusRegistry registry) {
        for (Meter meter : Meter.values()) {
            String name = "firn_" + meter.name().toLowerCase(Locale.ROOT);
            if (name.endsWith("_total")) {
                double divisor = name.contains("_milliseconds") ? 1000 : 1;
                CounterWithCallback.builder()
                        .name(name.replace("_milliseconds", "_seconds"))
                        .help(meter.description())
                        .callback(callback -> callback.call(meter.value() / divisor))
                        .register(registry);
            } else {
                gauge(registry, name, meter.description(), meter::value);
            }
        }
    }

    private static void gauge(PrometheusRegistry registry, String name, String help, LongSupplier value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .callback(callback -> callback.call((double) value.getAsLong()))
                .register(registry);
    }
}
