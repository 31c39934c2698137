package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.metadata.Model.Thing;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.transaction.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The simulation's rewrites, purges and recoveries, and the long queries that purge must wait for. */
final class UpkeepActions {
    /** A rewrite that has been planned and written, and races whatever happens until its commit. */
    private record Planned(Metadata node, Thing table, List<PartitionVersion> inputs, TableDelta output) {}

    private record Reader(Metadata node, Snapshot snapshot, List<PartitionVersion> partitions) {}

    private final Simulation simulation;
    private final Model model;
    private final Comparisons comparisons;
    private final ObjectStore objects;
    private final Random random;
    private final List<Planned> planned = new ArrayList<>();
    private final List<Reader> readers = new ArrayList<>();

    UpkeepActions(Simulation simulation, Model model, Comparisons comparisons, ObjectStore objects, Random random) {
        this.simulation = simulation;
        this.model = model;
        this.comparisons = comparisons;
        this.objects = objects;
        this.random = random;
    }

    void act(Metadata node, Thing table) {
        switch (random.nextInt(12)) {
            case 0, 1, 2 -> plan(node, table);
            case 3, 4, 5 -> commitRewrite();
            case 6 -> startOrEndQuery(node, table);
            case 7 -> giveUpHistory(node, simulation.pick(model.tables()));
            case 8 -> recover(node, table.parent());
            default -> purge(node);
        }
    }

    void crashed(Metadata node) {
        planned.removeIf(rewrite -> rewrite.node().equals(node));
        readers.removeIf(reader -> reader.node().equals(node));
    }

    private void plan(Metadata node, Thing table) {
        List<PartitionVersion> partitions = table.partitions();
        if (!partitions.isEmpty()) {
            int from = random.nextInt(partitions.size());
            List<PartitionVersion> inputs =
                    partitions.subList(from, Math.min(partitions.size(), from + 1 + random.nextInt(3)));
            TableDelta output = new FakeWriter(node, objects).merge(inputs);
            comparisons.remember(output);
            planned.add(new Planned(node, table, inputs, output));
        }
    }

    private void commitRewrite() {
        if (planned.isEmpty()) {
            return;
        }
        Planned rewrite = planned.removeLast();
        Thing table = rewrite.table();
        simulation.attempt(
                table.dropped == null
                        && table.partitions().containsAll(rewrite.inputs())
                        && !simulation.isLocked(table),
                origin -> rewrite.node().change(origin, change -> {
                    change.rewrite(table.id, "COMPACT", rewrite.inputs(), rewrite.output());
                    return origin;
                }),
                () -> {
                    List<PartitionVersion> partitions = new ArrayList<>(table.partitions());
                    partitions.set(
                            partitions.indexOf(rewrite.inputs().getFirst()),
                            rewrite.output().added().getFirst());
                    partitions.removeAll(rewrite.inputs());
                    model.setPartitions(table, partitions);
                });
    }

    private void startOrEndQuery(Metadata node, Thing table) {
        if (readers.isEmpty()) {
            readers.add(new Reader(node, node.snapshot(), table.partitions()));
        } else {
            readers.removeFirst().snapshot().close();
        }
    }

    private void giveUpHistory(Metadata node, Thing table) {
        if (table.parent().dropped == null && !model.isGone(table)) {
            simulation.attempt(
                    true,
                    origin -> node.change(origin, change -> {
                        change.giveUpHistory(table.id);
                        return origin;
                    }),
                    () -> model.giveUpHistory(table));
        }
    }

    private void recover(Metadata node, Thing schema) {
        String name = "RECOVERED" + model.steps.size();
        model.tables().stream().filter(model::isInFailsafe).findFirst().ifPresent(lost -> {
            ObjectSpec spec =
                    ObjectSpec.of(ObjectKind.TABLE, schema.id, name).withProperties(Map.of(Retention.DAYS, "1"));
            CatalogObject source = node.catalog().get(lost.id);
            simulation.attempt(
                    true, origin -> node.change(origin, change -> change.recover(List.of(source), spec, null)), () -> {
                        Thing recovered = simulation.created(spec, schema);
                        recovered.days = 1;
                        recovered.columns = lost.columns;
                        model.setPartitions(recovered, lost.partitions());
                    });
        });
    }

    private void purge(Metadata node) {
        simulation.keepUp();
        boolean finished = simulation.underFaults(() -> {
                    node.purge().run();
                    node.forgetOldRecords(simulation.now());
                })
                == null;
        for (Reader reader : readers) {
            reader.partitions().forEach(partition -> comparisons.stored(partition.files()));
        }
        if (finished && readers.isEmpty()) {
            assertThat(model.unbilled())
                    .as("files due for purge")
                    .noneMatch(file -> objects.get(file.key()).isPresent());
        }
    }
}
