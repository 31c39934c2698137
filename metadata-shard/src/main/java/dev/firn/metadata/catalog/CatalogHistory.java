package dev.firn.metadata.catalog;

import com.github.benmanes.caffeine.cache.Interner;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every version of every object. One thread at a time adds to it, in commit order, while any number read: what they
 * ask about earlier commits is not disturbed.
 */
public final class CatalogHistory {
    /** What must be unique among live objects. */
    record Name(long parentId, ObjectKind namespace, String name, long sessionId) {
        static Name of(CatalogObject object) {
            return new Name(
                    object.parentId(),
                    object.kind().namespace(),
                    object.name(),
                    object.creation().sessionId());
        }
    }

    private record Version(
            long commit, CatalogObject object, @Nullable Version earlier) {}

    private final Map<Long, Version> newest = new ConcurrentHashMap<>();
    private final Map<Name, NavigableSet<Long>> everNamed = new ConcurrentHashMap<>();
    private final Map<Long, NavigableSet<Long>> everChildren = new ConcurrentHashMap<>();

    /** Clones and later versions mostly repeat these, which are the bulk of an object. */
    private static final Interner<List<TableColumn>> COLUMNS = Interner.newWeakInterner();

    private static final Interner<Map<String, String>> PROPERTIES = Interner.newWeakInterner();

    public void add(long commit, CatalogObject version) {
        CatalogObject object = new CatalogObject(
                version.id(),
                version.kind(),
                version.parentId(),
                version.name(),
                version.creation(),
                COLUMNS.intern(version.columns()),
                version.nextColumnId(),
                PROPERTIES.intern(version.properties()),
                version.drop());
        newest.compute(object.id(), (_, earlier) -> new Version(commit, object, earlier));
        everNamed
                .computeIfAbsent(Name.of(object), _ -> new ConcurrentSkipListSet<>())
                .add(object.id());
        everChildren
                .computeIfAbsent(object.parentId(), _ -> new ConcurrentSkipListSet<>())
                .add(object.id());
    }

    /** Removes every version of an object that nothing can reach any more. */
    public void forget(long id) {
        for (Version version = newest.get(id); version != null; version = version.earlier()) {
            everNamed.computeIfPresent(Name.of(version.object()), (_, ids) -> without(ids, id));
            everChildren.computeIfPresent(version.object().parentId(), (_, ids) -> without(ids, id));
        }
        newest.remove(id);
    }

    private static @Nullable NavigableSet<Long> without(NavigableSet<Long> ids, long id) {
        ids.remove(id);
        return ids.isEmpty() ? null : ids;
    }

    /** The catalog at a commit up to which this history is complete. */
    public Catalog at(long commit) {
        return new Catalog(List.of(this), commit);
    }

    @Nullable
    CatalogObject object(long id, long commit) {
        Version version = newest.get(id);
        while (version != null && version.commit() > commit) {
            version = version.earlier();
        }
        return version == null ? null : version.object();
    }

    Stream<CatalogObject> versions(long id) {
        return Stream.iterate(newest.get(id), Objects::nonNull, Version::earlier)
                .map(Version::object);
    }

    /** The objects that ever had the name, newest first. */
    Set<Long> everNamed(Name name) {
        return everNamed.getOrDefault(name, Collections.emptyNavigableSet()).descendingSet();
    }

    Set<Long> everChildren(long parentId) {
        return everChildren.getOrDefault(parentId, Collections.emptyNavigableSet());
    }

    Set<Long> ids() {
        return newest.keySet();
    }
}
