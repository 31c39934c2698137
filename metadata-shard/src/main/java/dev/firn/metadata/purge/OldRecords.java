package dev.firn.metadata.purge;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.version.Horizon;
import dev.firn.metadata.version.TimeTravel;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Removes the records of objects and commits that nothing can reach any more. */
public final class OldRecords {
    /** The longest retention and Fail-safe, and a little. */
    private static final Duration KEPT_FOR = Duration.ofDays(98);

    private static final int MOST_OBJECTS = 2000;
    private static final Pattern NOT_DIGITS = Pattern.compile("[^0-9]+");

    private OldRecords() {}

    /** Dropped objects that were out of reach at that time and can be forgotten, contents before their containers. */
    public static List<Long> forgettable(Sql sql, Catalog catalog, Instant time) {
        long oldestSnapshot = NodeLease.oldestOfAll(sql);
        Set<Long> found = new LinkedHashSet<>();
        Map<Boolean, List<CatalogObject>> byOutOfReach = catalog.subtree(Catalog.ACCOUNT_ID).stream()
                .collect(Collectors.partitioningBy(object -> isOutOfReach(catalog, object, time, oldestSnapshot)));
        List<CatalogObject> candidates = byOutOfReach.getOrDefault(true, List.of());
        Set<String> mentioned = candidates.isEmpty()
                ? Set.of()
                : byOutOfReach.getOrDefault(false, List.of()).stream()
                        .flatMap(object -> catalog.versions(object.id()))
                        .flatMap(OldRecords::idsIn)
                        .collect(Collectors.toSet());
        for (CatalogObject object : candidates.reversed()) {
            if (found.size() < MOST_OBJECTS
                    && !mentioned.contains(Long.toString(object.id()))
                    && catalog.children(object.id()).allMatch(child -> found.contains(child.id()))
                    && !hasFiles(sql, object.id())) {
                found.add(object.id());
            }
        }
        return List.copyOf(found);
    }

    /** A default names its sequence by id, and a key its table. Any number in a property is taken to be such an id. */
    private static Stream<String> idsIn(CatalogObject version) {
        Stream<String> numbers = Stream.concat(
                        Stream.of(version.properties()),
                        version.columns().stream().map(TableColumn::properties))
                .flatMap(properties -> properties.entrySet().stream())
                .filter(property -> !property.getKey().equals(Retention.DAYS)
                        && !property.getKey().equals(Retention.MINIMUM_DAYS))
                .map(Map.Entry::getValue)
                .flatMap(NOT_DIGITS::splitAsStream);
        return Stream.concat(Stream.of(Long.toString(version.parentId())), numbers);
    }

    private static boolean isOutOfReach(Catalog catalog, CatalogObject object, Instant time, long oldestSnapshot) {
        CatalogObject.Drop drop = object.drop();
        Duration failsafe = object.persistence() == Persistence.PERMANENT ? Retention.FAILSAFE : Duration.ZERO;
        if (drop == null || drop.commit() > oldestSnapshot || object.isReachableAt(time.minus(failsafe))) {
            return false;
        }
        // Users, roles and warehouses are few, and stay.
        return (object.kind() == ObjectKind.DATABASE || object.parentId() != Catalog.ACCOUNT_ID)
                && clonedWith(catalog, object)
                        .allMatch(container ->
                                !Retention.windowStart(catalog, container, time).isBefore(drop.time()));
    }

    /** The schemas and databases whose clones from the past could hold the object. */
    private static Stream<CatalogObject> clonedWith(Catalog catalog, CatalogObject object) {
        return catalog.versions(object.id())
                .filter(version -> version.persistence() != Persistence.TEMPORARY)
                .map(CatalogObject::parentId)
                .distinct()
                .filter(parentId -> parentId != Catalog.ACCOUNT_ID)
                .flatMap(parentId -> catalog.byId(parentId).stream())
                .flatMap(parent -> Stream.concat(Stream.of(parent), clonedWith(catalog, parent)));
    }

    private static boolean hasFiles(Sql sql, long id) {
        return sql.number("SELECT 1 FROM table_partitions WHERE table_id = ? LIMIT 1", id)
                        .isPresent()
                || sql.number("SELECT 1 FROM past_needs WHERE table_id = ? LIMIT 1", id)
                        .isPresent();
    }

    /** Within the commit of that number, for the objects that {@link #forgettable} gave. */
    public static void forget(Sql sql, Catalog catalog, long commit, List<Long> ids) {
        // A longer retention must not let a container be cloned from when it held one, since the clone would lack it.
        Map<Long, Long> earliestByContainer = new HashMap<>();
        for (long id : ids) {
            catalog.byId(id)
                    .ifPresent(object -> clonedWith(catalog, object)
                            .forEach(container -> earliestByContainer.merge(
                                    container.id(),
                                    Objects.requireNonNull(object.drop()).commit(),
                                    Math::max)));
        }
        earliestByContainer.forEach((container, earliest) -> new Horizon(earliest, 0).advance(sql, container));
        ids.forEach(id -> remove(sql, commit, id));
    }

    private static void remove(Sql sql, long commit, long id) {
        sql.update("DELETE FROM catalog_objects WHERE id = ?", id);
        sql.update("INSERT INTO catalog_objects VALUES (?, ?, NULL)", commit, id);
        sql.update("DELETE FROM sequence_values WHERE object_id = ?", id);
        for (String table : List.of("commit_statements", "loaded_files", "load_history", "table_horizons")) {
            sql.update("DELETE FROM " + table + " WHERE table_id = ?", id);
        }
    }

    /** Keeps each table's last change and last change of content, since caches know its versions by them. */
    public static int trimCommits(Sql sql, Instant now) {
        long before = TimeTravel.lastCommitBy(sql, now.minus(KEPT_FOR));
        int removed = sql.update(
                "DELETE FROM commits WHERE committed_at < ? AND commit_number < ?", now.minus(KEPT_FOR), before);
        if (removed > 0) {
            sql.update("DELETE FROM catalog_objects WHERE added < ? AND definition IS NULL", before);
            sql.update("""
                    DELETE FROM commit_statements WHERE commit_number < ? AND (table_id = 0 OR EXISTS (
                        SELECT 1 FROM commit_statements later WHERE later.table_id = commit_statements.table_id
                        AND later.commit_number > commit_statements.commit_number
                        AND (later.rewrite IS NULL OR commit_statements.rewrite IS NOT NULL)))""", before);
        }
        // The lease check refuses whatever was begun under a lease that is no longer held.
        return removed
                + sql.update("DELETE FROM commits WHERE committed_at IS NULL AND id < ?", NodeLease.firstLivingId(sql));
    }
}
