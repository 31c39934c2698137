package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.type.DataType;
import dev.firn.metadata.Model.Place;
import dev.firn.metadata.Model.Step;
import dev.firn.metadata.Model.Thing;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.metadata.version.TimePoint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a random history on two nodes, under faults, beside the {@link Model}. */
final class Simulation {
    private static final Set<ErrorCode> FAULTS = Set.of(ErrorCode.STORAGE_FAILURE, ErrorCode.COMMIT_IN_DOUBT);
    private static final int STEPS_BETWEEN_FULL_CHECKS = 40;

    /** An open transaction, with what the model expects of it. */
    private static final class Open {
        final Metadata node;
        final Transaction transaction;
        final Set<Thing> locks = new HashSet<>();
        final Map<Thing, List<TableDelta>> writes = new LinkedHashMap<>();
        final Map<Thing, Set<Integer>> columnsWritten = new HashMap<>();

        Open(Metadata node) {
            this.node = node;
            this.transaction = node.begin();
        }

        List<PartitionVersion> view(Thing table) {
            List<PartitionVersion> partitions = new ArrayList<>(table.partitions());
            for (TableDelta delta : writes.getOrDefault(table, List.of())) {
                for (TableDelta.Change change : delta.changed()) {
                    if (change.after() == null) {
                        partitions.remove(change.before());
                    } else {
                        partitions.set(partitions.indexOf(change.before()), change.after());
                    }
                }
                partitions.addAll(delta.added());
            }
            return partitions;
        }
    }

    private final MetadataStore store;
    private final MovableClock clock = new MovableClock();
    private final MemoryObjects objects = new MemoryObjects();
    private final Random random;
    private final Faults faults;
    private final UpkeepActions upkeep;
    private final Model model = new Model(clock.instant());
    private final Comparisons comparisons = new Comparisons(model, objects);
    private final List<Metadata> nodes = new ArrayList<>();
    private final List<Open> open = new ArrayList<>();

    Simulation(MetadataStore store, long seed) {
        this.store = store;
        this.random = new Random(seed);
        this.faults = new Faults(store, MetadataTestBase.KIT, seed);
        this.upkeep = new UpkeepActions(this, model, comparisons, objects, random);
    }

    void run(int steps) {
        try (faults) {
            nodes.addAll(List.of(start(0), start(1)));
            for (int step = 1; step <= steps; step++) {
                act();
                comparisons.catalogAndBill(pick(nodes));
                any(ObjectKind.TABLE).ifPresent(table -> comparisons.present(pick(nodes), table));
                if (step % STEPS_BETWEEN_FULL_CHECKS == 0 || step == steps) {
                    faults.deliverDelayed();
                    live(ObjectKind.TABLE).forEach(table -> comparisons.history(pick(nodes), table));
                }
            }
            dropAllAndAge();
            nodes.forEach(Metadata::close);
        }
    }

    /** Nothing may be left but the account. The restarts give up the files that no commit named. */
    private void dropAllAndAge() {
        IntStream.range(0, nodes.size()).forEach(this::crash);
        Metadata node = nodes.getFirst();
        node.change(MetadataTestBase.origin(), change -> {
            live(ObjectKind.DATABASE).forEach(database -> change.draft().drop(database.id));
            return change;
        });
        clock.advance(Duration.ofDays(120));
        keepUp();
        node.purge().run();
        node.forgetOldRecords(clock.instant());
        assertThat(objects.list(NodeLease.FILES)).isEmpty();
        assertThat(node.catalog().subtree(Catalog.ACCOUNT_ID)).hasSize(1);
        for (String table : List.of(
                "files", "partition_versions", "partition_files", "table_partitions", "past_needs", "table_horizons")) {
            assertThat(store.read(sql -> sql.number("SELECT COUNT(*) FROM " + table))
                            .orElseThrow())
                    .as(table)
                    .isZero();
        }
    }

    private void crash(int node) {
        open.removeIf(transaction -> transaction.node.equals(nodes.get(node)));
        upkeep.crashed(nodes.get(node));
        nodes.set(node, start(node));
    }

    void keepUp() {
        nodes.forEach(Metadata::keepUp);
    }

    boolean isLocked(Thing table) {
        return isLockedByAnother(table, null);
    }

    private Metadata start(int node) {
        Metadata.Patience patience = new Metadata.Patience(Duration.ofSeconds(2), Duration.ZERO);
        return new Metadata(
                MetadataTestBase.KIT.system(), faults, objects, clock, "node-" + node, patience, faults::directory);
    }

    private void act() {
        int dice = random.nextInt(130);
        if (dice < 6) {
            pass(Duration.ofHours(12L * (1 + random.nextInt(random.nextBoolean() ? 2 : 16))));
            keepUp();
            return;
        }
        pass(Duration.ofMillis(1));
        ObjectKind kind = pick(
                List.of(ObjectKind.DATABASE, ObjectKind.SCHEMA, ObjectKind.TABLE, ObjectKind.TABLE, ObjectKind.TABLE));
        if (dice < 14 || live(ObjectKind.TABLE).isEmpty()) {
            create(
                    live(ObjectKind.DATABASE).isEmpty()
                            ? ObjectKind.DATABASE
                            : live(ObjectKind.SCHEMA).isEmpty() ? ObjectKind.SCHEMA : kind);
        } else if (dice < 50) {
            write(any(ObjectKind.TABLE).orElseThrow());
        } else if (dice < 56) {
            List.copyOf(open).stream().findFirst().ifPresent(random.nextInt(4) == 0 ? this::rollback : this::commit);
        } else if (dice < 57) {
            crash(random.nextInt(nodes.size()));
        } else if (dice >= 100) {
            upkeep.act(pick(nodes), any(ObjectKind.TABLE).orElseThrow());
        } else {
            Thing thing = any(kind).orElseThrow();
            switch (random.nextInt(14)) {
                case 0, 1, 2 -> setRetention(random.nextInt(5) == 0 ? model.account : thing);
                case 3, 4, 5 -> cloneOf(thing);
                case 6, 7 -> drop(thing);
                case 8, 9 -> undrop();
                case 10 -> rename(thing);
                case 11 -> swap(thing, any(kind).orElseThrow());
                case 12 -> alterColumns(any(ObjectKind.TABLE).orElseThrow());
                default -> restore(any(ObjectKind.TABLE).orElseThrow());
            }
        }
    }

    Instant now() {
        return clock.instant();
    }

    private void pass(Duration time) {
        clock.advance(time);
        model.passTime(clock.instant());
    }

    private void create(ObjectKind kind) {
        Thing parent = anyParent(kind);
        ObjectSpec spec = spec(kind, parent).withColumns(List.of(TableColumn.of("K", DataType.INTEGER)));
        edit(model.named(parent, spec.name()).isEmpty(), draft -> draft.create(spec), () -> created(spec, parent));
    }

    Thing created(ObjectSpec spec, Thing parent) {
        long id = pick(nodes)
                .catalog()
                .find(parent.id, spec.kind(), spec.name(), Catalog.NO_SESSION)
                .orElseThrow()
                .id();
        return model.create(id, spec.kind(), parent, spec.name(), spec.persistence() == Persistence.PERMANENT);
    }

    private void write(Thing table) {
        boolean joins = !open.isEmpty() && random.nextInt(3) == 0;
        Open session = joins ? pick(open) : new Open(pick(nodes));
        if (!joins) {
            open.add(session);
        }
        boolean locks = random.nextInt(5) < 3;
        boolean blocked = locks && isLockedByAnother(table, session);
        ErrorCode error = underFaults(() -> writeIn(session, table, locks));
        if (error != null && FAULTS.contains(error)) {
            rollback(session);
            return;
        }
        assertThat(error).isEqualTo(blocked ? ErrorCode.LOCK_TIMEOUT : null);
        if (!joins && random.nextInt(4) > 0) {
            commit(session);
        }
    }

    private boolean isLockedByAnother(Thing table, @Nullable Open session) {
        return open.stream().anyMatch(other -> !other.equals(session) && other.locks.contains(table));
    }

    private void writeIn(Open session, Thing table, boolean locks) {
        CatalogObject real = session.node.catalog().get(table.id);
        if (locks) {
            MetadataTestBase.lock(session.transaction, real);
            session.locks.add(table);
        }
        try (Snapshot snapshot = session.transaction.snapshot()) {
            List<PartitionVersion> seen = session.view(table);
            assertThat(snapshot.read(real).partitions()).containsExactlyInAnyOrderElementsOf(seen);
            assertThat(snapshot.read(real).summary().rows())
                    .isEqualTo(
                            seen.stream().mapToLong(PartitionVersion::liveRows).sum());
            FakeWriter writer = new FakeWriter(session.node, objects);
            int action = locks && !seen.isEmpty() ? random.nextInt(8) : -1;
            TableDelta delta = switch (action) {
                case 0, 1, 2 -> writer.deleteRow(pick(seen));
                case 3, 4, 5 -> writer.update(pick(seen), random.nextInt(50));
                case 6 -> writer.deleteAll(pick(seen));
                default -> writer.insert(random.nextInt(50), 1 + random.nextInt(2));
            };
            comparisons.remember(delta);
            boolean overwrites = action == 7;
            session.transaction.write(
                    MetadataTestBase.origin(),
                    snapshot,
                    real,
                    new TableWrite(delta, RowCounts.NONE, overwrites, List.of()));
            List<TableDelta.Change> changed = overwrites
                    ? seen.stream().map(old -> new TableDelta.Change(old, null)).toList()
                    : delta.changed();
            session.writes
                    .computeIfAbsent(table, _ -> new ArrayList<>())
                    .add(new TableDelta(delta.added(), changed, Map.of()));
            session.columnsWritten.computeIfAbsent(table, _ -> new HashSet<>()).addAll(table.columns);
        }
    }

    private void commit(Open session) {
        if (session.writes.isEmpty()) {
            rollback(session);
            return;
        }
        open.remove(session);
        boolean legal = session.columnsWritten.entrySet().stream()
                .allMatch(written -> written.getKey().dropped == null
                        && written.getKey().columns.containsAll(written.getValue()));
        attempt(
                legal,
                session.transaction::commit,
                () -> session.writes.keySet().forEach(table -> model.setPartitions(table, session.view(table))));
    }

    private void rollback(Open session) {
        open.remove(session);
        assertThat(underFaults(session.transaction::rollback)).isNull();
    }

    private void setRetention(Thing thing) {
        Integer days = pick(List.of(
                        Optional.<Integer>empty(), Optional.of(0), Optional.of(1), Optional.of(3), Optional.of(6)))
                .orElse(null);
        String value = days == null ? null : days.toString();
        if (thing.kind == ObjectKind.ACCOUNT && random.nextBoolean()) {
            edit(
                    true,
                    draft -> draft.setProperty(thing.id, Retention.MINIMUM_DAYS, value),
                    () -> model.minimumDays = Objects.requireNonNullElse(days, 0));
        } else {
            edit(
                    thing.permanent || days == null || days <= 1,
                    draft -> draft.setProperty(thing.id, Retention.DAYS, value),
                    () -> thing.days = days);
        }
    }

    private void cloneOf(Thing source) {
        Thing parent = anyParent(source.kind);
        ObjectSpec spec = spec(source.kind, parent);
        boolean travels = random.nextBoolean();
        int step = travels ? recentStep() : model.steps.size() - 1;
        Step then = model.steps.get(step);
        List<Place> places = placesUnder(then, source);
        if (places.isEmpty()
                || (travels && places.stream().anyMatch(place -> comparisons.isOptional(place.thing(), step, step)))) {
            return;
        }
        Optional<Thing> replaced = model.named(parent, spec.name());
        boolean readable = !travels
                || places.stream()
                        .map(Place::thing)
                        .filter(thing -> thing.id == source.id || thing.kind == ObjectKind.TABLE)
                        .noneMatch(thing -> comparisons.isOutOfReach(thing, step, step));
        TimePoint point = travels ? new TimePoint.Statement(then.statementId(), false) : null;
        attempt(
                readable && (source.permanent || !parent.permanent || spec.persistence() == Persistence.TRANSIENT),
                origin -> pick(nodes).change(origin, change -> {
                    replaced.ifPresent(old -> change.draft().drop(old.id));
                    return change.cloneObject(source.id, spec, point, false);
                }),
                () -> {
                    replaced.ifPresent(model::drop);
                    copy(places.getFirst(), step, spec, parent);
                });
    }

    private static List<Place> placesUnder(Step step, Thing root) {
        return Stream.concat(
                        step.places().stream().filter(place -> place.thing().id == root.id),
                        step.places().stream()
                                .filter(place -> place.parent().id == root.id)
                                .flatMap(place -> placesUnder(step, place.thing()).stream()))
                .toList();
    }

    private void copy(Place place, int step, ObjectSpec spec, Thing parent) {
        Thing source = place.thing();
        Thing clone = created(spec, parent);
        clone.columns = place.columns();
        clone.days = source.days == null || clone.permanent ? source.days : Integer.valueOf(Math.min(source.days, 1));
        model.setPartitions(clone, source.versionAt(step).partitions);
        for (Place child : model.steps.get(step).places()) {
            if (child.parent().id == source.id) {
                Persistence persistence = child.thing().permanent ? Persistence.PERMANENT : Persistence.TRANSIENT;
                copy(
                        child,
                        step,
                        ObjectSpec.of(child.thing().kind, clone.id, child.name())
                                .withPersistence(persistence),
                        clone);
            }
        }
    }

    private void restore(Thing table) {
        int step = recentStep();
        if (isLocked(table) || comparisons.isOptional(table, step, step - 1)) {
            return;
        }
        TimePoint point = new TimePoint.Time(model.steps.get(step).time(), true);
        attempt(
                !comparisons.isOutOfReach(table, step, step - 1),
                origin -> {
                    Metadata node = pick(nodes);
                    try (Transaction transaction = node.begin()) {
                        MetadataTestBase.lock(transaction, node.catalog().get(table.id));
                        transaction.commit(origin, change -> {
                            change.restore(table.id, point);
                            return point;
                        });
                    }
                },
                () -> model.setPartitions(table, table.versionAt(step - 1).partitions));
    }

    private void drop(Thing thing) {
        comparisons.forecast(pick(nodes), thing);
        edit(true, draft -> draft.drop(thing.id), () -> model.drop(thing));
    }

    private void undrop() {
        List<Thing> dropped = model.things.stream()
                .filter(thing -> thing.dropped != null && thing.parent().dropped == null)
                .sorted(Comparator.comparingInt(
                        thing -> -Objects.requireNonNull(thing.dropped).step()))
                .toList();
        if (dropped.isEmpty()) {
            return;
        }
        Thing named = pick(dropped.subList(0, Math.min(4, dropped.size())));
        Optional<Thing> latest = dropped.stream()
                .filter(thing ->
                        thing.parent().id == named.parent().id && thing.name.equals(named.name) && !model.isGone(thing))
                .findFirst();
        edit(
                latest.isPresent() && model.named(named.parent(), named.name).isEmpty(),
                draft -> draft.undrop(named.parent().id, named.kind, named.name),
                () -> model.undrop(latest.orElseThrow()));
    }

    private void rename(Thing thing) {
        Thing parent = anyParent(thing.kind);
        String name = spec(thing.kind, parent).name();
        edit(model.named(parent, name).isEmpty(), draft -> draft.rename(thing.id, parent.id, name), () -> {
            thing.parent = parent;
            thing.name = name;
        });
    }

    private void swap(Thing first, Thing second) {
        Place old = new Place(first, first.parent(), first.name, first.columns);
        edit(true, draft -> draft.swap(first.id, second.id), () -> {
            first.parent = second.parent;
            first.name = second.name;
            second.parent = old.parent();
            second.name = old.name();
        });
    }

    /** Adds a column, or drops the last one added. */
    private void alterColumns(Thing table) {
        CatalogObject real = pick(nodes).catalog().get(table.id);
        List<TableColumn> columns = new ArrayList<>(real.columns());
        List<Integer> ids = new ArrayList<>(table.columns);
        if (ids.size() > 1 && random.nextBoolean()) {
            columns.removeLast();
            ids.removeLast();
        } else {
            columns.add(TableColumn.of("C" + real.nextColumnId(), DataType.INTEGER));
            ids.add(real.nextColumnId());
        }
        edit(true, draft -> draft.setColumns(table.id, columns), () -> table.columns = ids);
    }

    private void edit(boolean legal, Consumer<CatalogDraft> work, Runnable inModel) {
        attempt(
                legal,
                origin -> pick(nodes).change(origin, change -> {
                    work.accept(change.draft());
                    return origin;
                }),
                inModel);
    }

    /** What was acknowledged is there once, what was refused is not, and only faults stop a legal statement. */
    void attempt(boolean legal, Consumer<Origin> statement, Runnable inModel) {
        Origin origin = MetadataTestBase.origin();
        ErrorCode error = underFaults(() -> statement.accept(origin));
        long commits = store.read(sql -> sql.number(
                        "SELECT COUNT(DISTINCT commit_number) FROM commit_statements WHERE statement_id = ?",
                        origin.statementId()))
                .orElseThrow();
        if (error != ErrorCode.COMMIT_IN_DOUBT) {
            assertThat(commits).as("commits of a statement that gave %s", error).isEqualTo(error == null ? 1 : 0);
        }
        if (commits > 0 || error == null || !FAULTS.contains(error)) {
            assertThat(commits).as("commits of a statement that gave %s", error).isEqualTo(legal ? 1 : 0);
        }
        if (commits > 0) {
            inModel.run();
            model.endStep(origin.statementId());
        }
    }

    @Nullable
    ErrorCode underFaults(Runnable call) {
        faults.enableInStore(true);
        try {
            call.run();
            return null;
        } catch (FirnException e) {
            return e.code();
        } finally {
            faults.enableInStore(false);
            nodes.forEach(Metadata::settleEnded);
        }
    }

    private ObjectSpec spec(ObjectKind kind, Thing parent) {
        return ObjectSpec.of(kind, parent.id, kind.name() + random.nextInt(kind == ObjectKind.TABLE ? 4 : 2))
                .withPersistence(random.nextInt(5) == 0 ? Persistence.TRANSIENT : Persistence.PERMANENT);
    }

    private int recentStep() {
        return model.steps.size() - 1 - random.nextInt(Math.min(model.steps.size(), 20));
    }

    private Thing anyParent(ObjectKind kind) {
        return kind == ObjectKind.DATABASE
                ? model.account
                : pick(live(kind == ObjectKind.TABLE ? ObjectKind.SCHEMA : ObjectKind.DATABASE));
    }

    private List<Thing> live(ObjectKind kind) {
        return model.things.stream()
                .filter(thing -> thing.kind == kind && thing.dropped == null)
                .toList();
    }

    private Optional<Thing> any(ObjectKind kind) {
        return Optional.of(live(kind)).filter(things -> !things.isEmpty()).map(this::pick);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
