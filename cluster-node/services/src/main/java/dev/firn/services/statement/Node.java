package dev.firn.services.statement;

import dev.firn.columnar.store.ObjectStore;
import dev.firn.compactor.Maintenance;
import dev.firn.engine.pipeline.Workers;
import dev.firn.metadata.Metadata;
import dev.firn.services.cluster.Peers;
import dev.firn.services.compute.Warehouses;
import dev.firn.services.history.Executions;
import dev.firn.services.insert.SharedInserts;
import dev.firn.services.monitor.NodeMetrics;
import dev.firn.services.reuse.ResultCache;
import dev.firn.services.sequence.SequenceCache;
import dev.firn.services.stage.AllStages;
import dev.firn.warehouse.Warehouse;
import java.time.Clock;

/** The parts of a node that all statements share. */
public record Node(
        Metadata metadata,
        ObjectStore objects,
        Warehouse warehouse,
        Warehouses warehouses,
        Peers peers,
        ResultCache results,
        Workers workers,
        AllStages stages,
        SequenceCache sequences,
        SharedInserts inserts,
        Executions executions,
        Maintenance maintenance,
        NodeMetrics metrics,
        Clock clock) {}
