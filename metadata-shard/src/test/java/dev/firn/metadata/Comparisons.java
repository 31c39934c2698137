package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.Model.Step;
import dev.firn.metadata.Model.Thing;
import dev.firn.metadata.accounting.DropForecast;
import dev.firn.metadata.accounting.TableStorage;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.table.TableSummary;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.TableView;
import dev.firn.metadata.version.TimePoint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Holds a node's answers against the {@link Model}'s. */
final class Comparisons {
    private static final int SOUGHT = 25;
    private static final long NOBODY = 0;

    private final Model model;
    private final ObjectStore objects;
    private final Map<String, FileStats> stats = new HashMap<>();

    Comparisons(Model model, ObjectStore objects) {
        this.model = model;
        this.objects = objects;
    }

    void remember(TableDelta delta) {
        stats.putAll(delta.newFiles());
    }

    void catalogAndBill(Metadata node) {
        Catalog catalog = node.catalog();
        List<Thing> remembered = model.things.stream()
                .filter(thing -> !model.isGone(thing) || catalog.byId(thing.id).isPresent())
                .toList();
        assertThat(catalog.subtree(Catalog.ACCOUNT_ID)).hasSize(remembered.size() + 1);
        for (Thing thing : remembered) {
            CatalogObject real = catalog.get(thing.id);
            assertThat(List.of(
                            real.parentId(),
                            real.name(),
                            real.isLive(),
                            real.persistence() == Persistence.PERMANENT,
                            Retention.days(catalog, real),
                            real.columns().stream().map(TableColumn::id).toList()))
                    .as("object %d", thing.id)
                    .isEqualTo(List.of(
                            thing.parent().id,
                            thing.name,
                            thing.dropped == null,
                            thing.permanent,
                            model.days(thing),
                            thing.columns));
        }
        Map<String, Long> bill = new TreeMap<>();
        for (TableStorage row : node.storage()) {
            long id = row.table().id();
            bill.putAll(Map.of(
                    id + " active",
                    row.active(),
                    id + " time travel",
                    row.timeTravel(),
                    id + " clone",
                    row.retainedForClone(),
                    id + " failsafe",
                    row.failsafe()));
        }
        bill.values().removeIf(bytes -> bytes == 0);
        assertThat(bill).as("the bill").isEqualTo(model.bill());
        stored(model.billed());
    }

    void stored(List<StoredFile> files) {
        assertThat(files)
                .as("files that are needed")
                .allMatch(file -> objects.get(file.key()).isPresent());
    }

    void forecast(Metadata node, Thing doomed) {
        Map<Long, Long> bytesByHolder = new HashMap<>();
        model.needs().forEach((file, needers) -> {
            if (needers.stream().anyMatch(table -> table.dropped == null && table.isWithin(doomed))) {
                long holder = needers.stream()
                        .filter(table -> !table.isWithin(doomed) && table.uses(file))
                        .mapToLong(table -> table.id)
                        .min()
                        .orElse(NOBODY);
                bytesByHolder.merge(holder, file.bytes(), Long::sum);
            }
        });
        DropForecast forecast = node.forecastDrop(doomed.id);
        assertThat(forecast.freedBytes()).isEqualTo(Objects.requireNonNullElse(bytesByHolder.remove(NOBODY), 0L));
        assertThat(forecast.held().stream()
                        .collect(Collectors.toMap(held -> held.table().id(), DropForecast.Held::bytes)))
                .isEqualTo(bytesByHolder);
    }

    void present(Metadata node, Thing table) {
        try (Snapshot snapshot = node.snapshot()) {
            contents(snapshot.read(snapshot.catalog().get(table.id)), table.partitions());
        }
    }

    /** Tries each version of a table from the statement that made it, and from just before the one that ended it. */
    void history(Metadata node, Thing table) {
        try (Snapshot snapshot = node.snapshot()) {
            for (Model.Version version : table.versions) {
                travel(snapshot, table, version.step, false);
                travel(snapshot, table, version.step, true);
            }
        }
    }

    private void travel(Snapshot snapshot, Thing table, int step, boolean before) {
        Step named = model.steps.get(step);
        int reached = before ? step - 1 : step;
        TimePoint point = step % 2 == 0
                ? new TimePoint.Statement(named.statementId(), before)
                : new TimePoint.Time(named.time(), before);
        TableView view;
        try {
            view = snapshot.read(snapshot.catalog().get(table.id), point);
        } catch (FirnException e) {
            assertThat(isOutOfReach(table, step, reached) || isOptional(table, step, reached))
                    .as("%s at %s", e.getMessage(), point)
                    .isTrue();
            return;
        }
        assertThat(isOutOfReach(table, step, reached))
                .as("table %d was read at %s", table.id, point)
                .isFalse();
        contents(view, table.versionAt(reached).partitions);
    }

    /** Whether travel that names one step, to reach the state after another, must fail. */
    boolean isOutOfReach(Thing thing, int named, int reached) {
        return reached < thing.createdStep
                || model.hasRunOut(thing, model.steps.get(named).time())
                || thing.versionAt(reached).expired;
    }

    /** After retention is raised, a version that is still whole may be refused at times that had already expired. */
    boolean isOptional(Thing thing, int named, int reached) {
        return !isOutOfReach(thing, named, reached)
                && !model.steps.get(named).time().isAfter(thing.horizon);
    }

    private void contents(TableView view, List<PartitionVersion> expected) {
        assertThat(view.partitions()).isEqualTo(expected);
        assertThat(view.prune(FakeWriter.whereEquals(0, SOUGHT)))
                .isEqualTo(expected.stream()
                        .filter(partition -> bounds(partition)
                                .intersect(Bounds.between(SOUGHT, SOUGHT))
                                .mayHaveValue())
                        .toList());
        TableSummary summary = view.summary();
        assertThat(summary.rows())
                .isEqualTo(
                        expected.stream().mapToLong(PartitionVersion::liveRows).sum());
        assertThat(summary.columns().getFirst().bounds())
                .isEqualTo(expected.stream().map(this::bounds).reduce(Bounds.EMPTY, Bounds::union));
    }

    private Bounds bounds(PartitionVersion partition) {
        return Objects.requireNonNull(stats.get(partition.fileOf(0).key()))
                .columns()
                .getFirst()
                .bounds();
    }
}
