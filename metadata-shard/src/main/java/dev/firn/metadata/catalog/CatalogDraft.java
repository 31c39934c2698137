package dev.firn.metadata.catalog;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.metadata.catalog.CatalogHistory.Name;
import dev.firn.metadata.catalog.CatalogObject.Creation;
import dev.firn.metadata.catalog.CatalogObject.Drop;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The changes that one commit makes to the catalog, each checked against the catalog as the earlier ones left it. An
 * operation on an object that has been dropped raises the user's error.
 */
public final class CatalogDraft {
    private final CatalogHistory changes = new CatalogHistory();
    private final Catalog catalog;
    private final Instant time;
    private final long sessionId;
    private final long leaseId;
    private final LongSupplier newIds;

    public CatalogDraft(Catalog latest, Instant time, long sessionId, long leaseId, LongSupplier newIds) {
        this.catalog = latest.followedBy(changes);
        this.time = time;
        this.sessionId = sessionId;
        this.leaseId = leaseId;
        this.newIds = newIds;
    }

    /** The catalog with the changes so far. */
    public Catalog catalog() {
        return catalog;
    }

    public List<CatalogObject> changed() {
        return changes.ids().stream().sorted().map(catalog::get).toList();
    }

    /** The live object that stands in the way of creating that one: what OR REPLACE drops and IF NOT EXISTS finds. */
    public Optional<CatalogObject> occupant(ObjectSpec spec) {
        return catalog.findExactly(new Name(spec.parentId(), spec.kind().namespace(), spec.name(), owner(spec)));
    }

    /** What an object made from that would be. Everything in a transient container is transient. */
    public Persistence persistence(ObjectSpec spec) {
        return spec.persistence() == Persistence.PERMANENT && spec.kind() != ObjectKind.ACCOUNT
                ? catalog.get(spec.parentId()).persistence()
                : spec.persistence();
    }

    public CatalogObject create(ObjectSpec spec) {
        long id = newIds.getAsLong();
        return create(id, spec, id, 0);
    }

    /** Makes an object in the source's clone group. Its columns keep their ids, since it will share files. */
    public CatalogObject createClone(ObjectSpec spec, CatalogObject source) {
        return create(newIds.getAsLong(), spec, source.creation().cloneGroupId(), source.nextColumnId());
    }

    private CatalogObject create(long id, ObjectSpec spec, long cloneGroupId, int nextColumnId) {
        Creation creation = new Creation(catalog.commit(), time, persistence(spec), cloneGroupId, owner(spec), leaseId);
        return place(new CatalogObject(
                        id,
                        spec.kind(),
                        spec.parentId(),
                        spec.name(),
                        creation,
                        List.of(),
                        nextColumnId,
                        spec.properties(),
                        null)
                .withColumns(spec.columns()));
    }

    /** Sets one property, or unsets it for a null value. */
    public CatalogObject setProperty(long id, String property, @Nullable String value) {
        return put(catalog.live(id).withProperty(property, value));
    }

    /** Replaces the list of columns: to add, drop, rename or alter some. A type may only widen. */
    public CatalogObject setColumns(long id, List<TableColumn> columns) {
        CatalogObject table = catalog.live(id);
        if (columns.isEmpty()) {
            throw ErrorCode.BAD_ARGUMENT.error("SQL compilation error:\ncannot drop all of a table's columns");
        }
        Map<Integer, DataType> types =
                table.columns().stream().collect(Collectors.toMap(TableColumn::id, TableColumn::type));
        columns.forEach(column -> requireWidening(column, types.getOrDefault(column.id(), column.type())));
        return put(table.withColumns(columns));
    }

    private static void requireWidening(TableColumn column, DataType old) {
        DataType type = column.type();
        if (type.kind() != old.kind() || type.scale() != old.scale() || type.precision() < old.precision()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "SQL compilation error:\ncannot change column %s from type %s to %s: only its length or precision can grow."
                            .formatted(column.name(), old, type));
        }
    }

    /** Renames an object, and moves it if the parent is another. */
    public CatalogObject rename(long id, long parentId, String name) {
        Expiry.requireSafeMove(catalog, catalog.live(id), parentId);
        return place(catalog.live(id).withPlace(parentId, name));
    }

    /** Exchanges the names and places of two objects of one kind. */
    public void swap(long firstId, long secondId) {
        CatalogObject first = catalog.live(firstId);
        CatalogObject second = catalog.live(secondId);
        if (first.kind() != second.kind()
                || first.creation().sessionId() != second.creation().sessionId()) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "SQL compilation error:\ncannot swap '%s' with '%s': both must be of one kind, and temporary or not alike."
                            .formatted(first.name(), second.name()));
        }
        Expiry.requireSafeMove(catalog, first, second.parentId());
        Expiry.requireSafeMove(catalog, second, first.parentId());
        put(first.withPlace(second.parentId(), second.name()));
        put(second.withPlace(first.parentId(), first.name()));
    }

    /** Drops an object and what is live under it, which takes on the object's retention. */
    public void drop(long id) {
        CatalogObject root = catalog.live(id);
        for (CatalogObject object : catalog.subtree(id)) {
            if (object.isLive()) {
                put(object.withDrop(
                        new Drop(catalog.commit(), time, Retention.daysAfterDrop(catalog, object, root), id)));
            }
        }
    }

    /** Revives the most recently dropped object of that name. */
    public CatalogObject undrop(long parentId, ObjectKind kind, String name) {
        return undrop(catalog.listDropped(parentId, kind, time).stream()
                .filter(object -> object.name().equals(name))
                .findFirst()
                .orElseThrow(() -> notRestorable(kind, name))
                .id());
    }

    /** Revives a dropped object, and those that were dropped with it. An expiry that has passed is removed. */
    public CatalogObject undrop(long id) {
        CatalogObject root = catalog.get(id);
        Drop drop = root.drop();
        if (drop == null) {
            throw alreadyExists(root);
        }
        if (!root.isReachableAt(time)) {
            throw notRestorable(root.kind(), root.name());
        }
        for (CatalogObject object : catalog.subtree(id)) {
            Drop own = object.drop();
            if (own != null
                    && own.commit() == drop.commit()
                    && own.rootId() == drop.rootId()
                    && object.isReachableAt(time)) {
                place(object.withDrop(null)
                        .withProperty(
                                Expiry.PROPERTY,
                                Expiry.isDue(object, time)
                                        ? null
                                        : object.properties().get(Expiry.PROPERTY)));
            }
        }
        return catalog.get(id);
    }

    /** Ends the time in which a dropped object can be undropped. */
    public void abandon(long id) {
        CatalogObject object = catalog.get(id);
        Drop drop = object.drop();
        if (drop != null && object.isReachableAt(time)) {
            put(object.withDrop(new Drop(drop.commit(), time, 0, drop.rootId())));
        }
    }

    private long owner(ObjectSpec spec) {
        return spec.persistence() == Persistence.TEMPORARY ? sessionId : Catalog.NO_SESSION;
    }

    private CatalogObject place(CatalogObject object) {
        if (object.kind() != ObjectKind.ACCOUNT) {
            catalog.live(object.parentId());
        }
        if (catalog.findExactly(Name.of(object)).isPresent()) {
            throw alreadyExists(object);
        }
        return put(object);
    }

    private CatalogObject put(CatalogObject object) {
        Retention.validate(object);
        CatalogObject stored = Expiry.fixed(object, time);
        changes.add(catalog.commit(), stored);
        return stored;
    }

    private static FirnException alreadyExists(CatalogObject object) {
        return ErrorCode.ALREADY_EXISTS.error("SQL compilation error:\nObject '" + object.name() + "' already exists.");
    }

    private static FirnException notRestorable(ObjectKind kind, String name) {
        return ErrorCode.OBJECT_NOT_FOUND.error(kind.title() + " " + name + " did not exist or was purged.");
    }
}
