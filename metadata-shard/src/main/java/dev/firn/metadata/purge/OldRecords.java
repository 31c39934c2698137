package dev.firn.metadata.purge;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.version.TimeTravel;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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

    /**
     * Dropped objects that can be forgotten, contents before their containers. While a clone from the past of its
     * database could look for one, it stays, so that the clone fails and does not quietly lack it.
     */
    public static List<Long> forgettable(Sql sql, Catalog catalog, Instant now) {
        Set<Long> found = new LinkedHashSet<>();
        Map<Boolean, List<CatalogObject>> byOutOfReach = catalog.subtree(Catalog.ACCOUNT_ID).stream()
                .collect(Collectors.partitioningBy(object -> isOutOfReach(catalog, object, now)));
        List<CatalogObject> candidates = byOutOfReach.getOrDefault(true, List.of());
        Set<String> mentioned =
                candidates.isEmpty() ? Set.of() : numbersIn(byOutOfReach.getOrDefault(false, List.of()));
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
    private static Set<String> numbersIn(List<CatalogObject> objects) {
        return objects.stream()
                .flatMap(object -> Stream.concat(
                        Stream.of(object.properties()),
                        object.columns().stream().map(TableColumn::properties)))
                .flatMap(properties -> properties.entrySet().stream())
                .filter(property -> !property.getKey().equals(Retention.DAYS)
                        && !property.getKey().equals(Retention.MINIMUM_DAYS))
                .map(Map.Entry::getValue)
                .flatMap(NOT_DIGITS::splitAsStream)
                .collect(Collectors.toSet());
    }

    private static boolean isOutOfReach(Catalog catalog, CatalogObject object, Instant now) {
        CatalogObject.Drop drop = object.drop();
        if (drop == null || object.isReachableAt(now.minus(Retention.FAILSAFE))) {
            return false;
        }
        CatalogObject database = database(catalog, object);
        if (object.persistence() == Persistence.TEMPORARY) {
            return true;
        }
        boolean databaseIsGone =
                database.kind() == ObjectKind.DATABASE && !database.isReachableAt(now.minus(Retention.FAILSAFE));
        Catalog atCreation = catalog.at(object.creation().commit());
        if (databaseIsGone && database(atCreation, atCreation.get(object.id())).id() == database.id()) {
            return true;
        }
        return database.kind() == ObjectKind.DATABASE
                && drop.time().plus(KEPT_FOR).isBefore(now);
    }

    /** The object itself, if it lies in no database or its first container has been forgotten. */
    private static CatalogObject database(Catalog catalog, CatalogObject object) {
        return catalog.byId(object.parentId())
                .filter(parent -> parent.kind() != ObjectKind.ACCOUNT)
                .map(parent -> database(catalog, parent))
                .orElse(object);
    }

    private static boolean hasFiles(Sql sql, long id) {
        return sql.number("SELECT 1 FROM table_partitions WHERE table_id = ? LIMIT 1", id)
                        .isPresent()
                || sql.number("SELECT 1 FROM past_needs WHERE table_id = ? LIMIT 1", id)
                        .isPresent();
    }

    /** Within the commit of that number. */
    public static void forget(Sql sql, long commit, long id) {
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
