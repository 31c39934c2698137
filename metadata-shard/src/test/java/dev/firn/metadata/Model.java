package dev.firn.metadata;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.ObjectKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog, Time Travel and the bill should be, worked out the slow way: a full list of partitions for every
 * version, and a look at every file each time that something could expire.
 */
final class Model {
    static final class Thing {
        final long id;
        final ObjectKind kind;
        final boolean permanent;
        final int createdStep;
        final List<Version> versions = new ArrayList<>();

        @Nullable
        Thing parent;

        String name;
        List<Integer> columns = List.of(0);

        @Nullable
        Integer days;

        @Nullable
        Dropped dropped;
        /** Nothing up to this time needs to be readable. */
        Instant horizon = Instant.MIN;

        Thing(long id, ObjectKind kind, boolean permanent, int createdStep, @Nullable Thing parent, String name) {
            this.id = id;
            this.kind = kind;
            this.permanent = permanent;
            this.createdStep = createdStep;
            this.parent = parent;
            this.name = name;
        }

        Thing parent() {
            return Objects.requireNonNull(parent);
        }

        List<PartitionVersion> partitions() {
            return versions.getLast().partitions;
        }

        Version versionAt(int step) {
            return versions.stream()
                    .filter(version -> version.step <= step)
                    .toList()
                    .getLast();
        }

        /** Whether it is live, with the file in its current version. */
        boolean uses(StoredFile file) {
            return dropped == null
                    && partitions().stream()
                            .anyMatch(partition -> partition.files().contains(file));
        }

        boolean isWithin(Thing container) {
            return id == container.id || (parent != null && parent.isWithin(container));
        }
    }

    static final class Version {
        final int step;
        final List<PartitionVersion> partitions;

        @Nullable
        Instant superseded;

        boolean expired;

        Version(int step, List<PartitionVersion> partitions) {
            this.step = step;
            this.partitions = List.copyOf(partitions);
        }
    }

    record Dropped(int step, Instant time, int days, boolean failsafe) {}

    record Place(Thing thing, Thing parent, String name, List<Integer> columns) {}

    /** A committed statement, and where everything live stood after it. */
    record Step(String statementId, Instant time, List<Place> places) {}

    private static final class FileState {
        Thing owner;
        final Set<Thing> givingFailsafe = new HashSet<>();

        @Nullable
        Instant needEnded;

        FileState(Thing owner) {
            this.owner = owner;
        }
    }

    final Thing account = new Thing(Catalog.ACCOUNT_ID, ObjectKind.ACCOUNT, true, 0, null, "ACCOUNT");
    final List<Thing> things = new ArrayList<>();
    final List<Step> steps = new ArrayList<>();
    int minimumDays;
    private final Map<StoredFile, FileState> files = new HashMap<>();
    private Instant now;

    Model(Instant now) {
        this.now = now;
    }

    List<Thing> tables() {
        return things.stream().filter(thing -> thing.kind == ObjectKind.TABLE).toList();
    }

    Optional<Thing> named(Thing parent, String name) {
        return things.stream()
                .filter(thing -> thing.dropped == null && thing.parent().id == parent.id && thing.name.equals(name))
                .findAny();
    }

    int days(Thing thing) {
        if (thing.dropped != null) {
            return thing.dropped.days();
        }
        Thing setter = thing;
        while (setter.days == null && setter.parent != null) {
            setter = setter.parent;
        }
        int days = Objects.requireNonNullElse(setter.days, 1);
        return thing.permanent ? Math.max(days, minimumDays) : Math.min(days, 1);
    }

    boolean isGone(Thing thing) {
        return thing.dropped != null && hasRunOut(thing, thing.dropped.time());
    }

    /** Whether the thing's retention, counted from that time, is over. */
    boolean hasRunOut(Thing thing, Instant since) {
        return !since.plus(Duration.ofDays(days(thing))).isAfter(now);
    }

    Thing create(long id, ObjectKind kind, Thing parent, String name, boolean permanent) {
        Thing thing = new Thing(id, kind, permanent && parent.permanent, steps.size(), parent, name);
        thing.versions.add(new Version(steps.size(), List.of()));
        things.add(thing);
        return thing;
    }

    void setPartitions(Thing table, List<PartitionVersion> partitions) {
        table.versions.getLast().superseded = now;
        table.versions.add(new Version(steps.size(), partitions));
        for (PartitionVersion partition : partitions) {
            for (StoredFile file : partition.files()) {
                FileState state = files.computeIfAbsent(file, _ -> new FileState(table));
                state.needEnded = null;
                state.givingFailsafe.addAll(table.permanent ? Set.of(table) : Set.of());
            }
        }
    }

    void drop(Thing root) {
        int days = days(root);
        for (Thing thing : things) {
            if (thing.dropped == null && thing.isWithin(root)) {
                thing.dropped = new Dropped(
                        steps.size(), now, thing.permanent ? Math.max(days, minimumDays) : days, thing.permanent);
            }
        }
    }

    void undrop(Thing root) {
        int step = Objects.requireNonNull(root.dropped).step();
        for (Thing thing : things) {
            if (thing.dropped != null && thing.dropped.step() == step && thing.isWithin(root) && !isGone(thing)) {
                thing.dropped = null;
            }
        }
    }

    void giveUpHistory(Thing table) {
        table.horizon = now;
        table.versions.forEach(version -> version.expired |= version.superseded != null);
        if (table.dropped != null) {
            table.dropped = new Dropped(table.dropped.step(), now, 0, false);
        }
        files.forEach(
                (file, state) -> state.givingFailsafe.removeIf(giver -> giver.id == table.id && !table.uses(file)));
    }

    boolean isInFailsafe(Thing table) {
        Dropped dropped = table.dropped;
        return dropped != null
                && dropped.failsafe()
                && isGone(table)
                && !hasRunOut(table, dropped.time().plus(Duration.ofDays(7)));
    }

    /** The files that some table has used, and that are on nobody's bill now. */
    Set<StoredFile> unbilled() {
        Map<StoredFile, Set<Thing>> needs = needs();
        return files.entrySet().stream()
                .filter(file -> line(file.getKey(), file.getValue(), needs.getOrDefault(file.getKey(), Set.of()))
                        .isEmpty())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    List<StoredFile> billed() {
        Set<StoredFile> unbilled = unbilled();
        return files.keySet().stream().filter(file -> !unbilled.contains(file)).toList();
    }

    void endStep(String statementId) {
        steps.add(new Step(
                statementId,
                now,
                things.stream()
                        .filter(thing -> thing.dropped == null)
                        .map(thing -> new Place(thing, thing.parent(), thing.name, thing.columns))
                        .toList()));
        expire();
    }

    /** Stops at each moment at which something expires. */
    void passTime(Instant until) {
        while (now.isBefore(until)) {
            now = tables().stream()
                    .flatMap(table -> table.versions.stream()
                            .flatMap(version -> endOf(table, version).stream())
                            .map(end -> end.plus(Duration.ofDays(days(table)))))
                    .filter(time -> time.isAfter(now) && time.isBefore(until))
                    .min(Comparator.naturalOrder())
                    .orElse(until);
            expire();
        }
    }

    private static Optional<Instant> endOf(Thing table, Version version) {
        return Optional.ofNullable(version.superseded)
                .or(() -> Optional.ofNullable(table.dropped).map(Dropped::time));
    }

    private void expire() {
        for (Thing table : tables()) {
            table.horizon = Collections.max(List.of(table.horizon, now.minus(Duration.ofDays(days(table)))));
            table.versions.forEach(version -> version.expired |=
                    endOf(table, version).filter(end -> hasRunOut(table, end)).isPresent());
        }
        Map<StoredFile, Set<Thing>> needs = needs();
        files.forEach((file, state) -> {
            Set<Thing> needers = needs.get(file);
            if (needers == null) {
                state.needEnded = Objects.requireNonNullElse(state.needEnded, now);
            } else if (isGone(state.owner)) {
                state.owner = Collections.min(needers, Comparator.comparingLong(table -> table.id));
            }
        });
    }

    Map<StoredFile, Set<Thing>> needs() {
        Map<StoredFile, Set<Thing>> needs = new HashMap<>();
        for (Thing table : tables()) {
            table.versions.stream()
                    .filter(version -> !version.expired)
                    .flatMap(version -> version.partitions.stream())
                    .flatMap(partition -> partition.files().stream())
                    .forEach(file ->
                            needs.computeIfAbsent(file, _ -> new HashSet<>()).add(table));
        }
        return needs;
    }

    /** Bytes under keys such as "12 failsafe". */
    Map<String, Long> bill() {
        Map<StoredFile, Set<Thing>> needs = needs();
        Map<String, Long> bill = new TreeMap<>();
        files.forEach((file, state) -> line(file, state, needs.getOrDefault(file, Set.of()))
                .ifPresent(line -> bill.merge(state.owner.id + " " + line, file.bytes(), Long::sum)));
        return bill;
    }

    private Optional<String> line(StoredFile file, FileState state, Set<Thing> needers) {
        Thing owner = state.owner;
        if (owner.uses(file)) {
            return Optional.of("active");
        }
        if (needers.contains(owner) && (owner.dropped == null || needers.size() == 1)) {
            return Optional.of("time travel");
        }
        if (state.needEnded == null) {
            return Optional.of("clone");
        }
        return Optional.of("failsafe")
                .filter(_ -> !state.givingFailsafe.isEmpty()
                        && Objects.requireNonNull(state.needEnded)
                                .plus(Duration.ofDays(7))
                                .isAfter(now));
    }
}
