package dev.firn.metadata.catalog;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.CatalogHistory.Name;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The named objects as they stood at one commit. It answers from memory, to any thread. */
public final class Catalog {
    /** The root object, which holds databases, users and the account's parameters. */
    public static final long ACCOUNT_ID = 1;
    /** In place of a session's id: sees no temporary object. */
    public static final long NO_SESSION = 0;

    /** The committed history, with a draft's changes before it. */
    private final List<CatalogHistory> layers;

    private final long commit;

    Catalog(List<CatalogHistory> layers, long commit) {
        this.layers = layers;
        this.commit = commit;
    }

    public long commit() {
        return commit;
    }

    /** The catalog as it was at an earlier commit. */
    public Catalog at(long earlierCommit) {
        return new Catalog(layers, Math.min(commit, earlierCommit));
    }

    /** The catalog of the next commit, if that makes these changes. */
    Catalog followedBy(CatalogHistory changes) {
        return new Catalog(Stream.concat(Stream.of(changes), layers.stream()).toList(), commit + 1);
    }

    /** The object, live or dropped, unless it had not been made yet. */
    public Optional<CatalogObject> byId(long id) {
        for (CatalogHistory layer : layers) {
            CatalogObject object = layer.object(id, commit);
            if (object != null) {
                return Optional.of(object);
            }
        }
        return Optional.empty();
    }

    /** Every known version of an object, later ones than this commit's too. */
    public Stream<CatalogObject> versions(long id) {
        return layers.stream().flatMap(layer -> layer.versions(id));
    }

    /** An object that is known to have been made, live or dropped, or the user's error if it has been forgotten. */
    public CatalogObject get(long id) {
        return byId(id).orElseThrow(
                        () -> ErrorCode.OBJECT_NOT_FOUND.error("Object " + id + " was dropped and purged."));
    }

    /** The object, or the user's error if it has been dropped. */
    public CatalogObject live(long id) {
        CatalogObject object = get(id);
        if (!object.isLive()) {
            throw object.kind().notFound(qualifiedName(object));
        }
        return object;
    }

    /**
     * The live object of that name. The session's temporary object hides a lasting one. Tables and views share their
     * names, so asking for either may find the other.
     */
    public Optional<CatalogObject> find(long parentId, ObjectKind kind, String name, long sessionId) {
        return findExactly(new Name(parentId, kind.namespace(), name, sessionId))
                .or(() -> findExactly(new Name(parentId, kind.namespace(), name, NO_SESSION)));
    }

    Optional<CatalogObject> findExactly(Name name) {
        for (CatalogHistory layer : layers) {
            for (long id : layer.everNamed(name)) {
                Optional<CatalogObject> found = byId(id).filter(
                                object -> object.isLive() && Name.of(object).equals(name));
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    /** The live children of one kind that the session sees, by name. */
    public List<CatalogObject> list(long parentId, ObjectKind kind, long sessionId) {
        return children(parentId)
                .filter(child -> child.kind() == kind && child.isLive())
                .filter(child -> child.persistence() != Persistence.TEMPORARY
                        || child.creation().sessionId() == sessionId)
                .sorted(Comparator.comparing(CatalogObject::name))
                .toList();
    }

    /** The dropped children of one kind that can still be undropped, the latest drop first. */
    public List<CatalogObject> listDropped(long parentId, ObjectKind kind, Instant now) {
        return children(parentId)
                .filter(child -> child.kind() == kind && !child.isLive() && child.isReachableAt(now))
                .sorted(Comparator.comparingLong(
                        child -> -Objects.requireNonNull(child.drop()).commit()))
                .toList();
    }

    /** All children, the dropped and the temporary too, oldest first. */
    public Stream<CatalogObject> children(long parentId) {
        return layers.stream()
                .flatMap(layer -> layer.everChildren(parentId).stream())
                .distinct()
                .sorted()
                .flatMap(id -> byId(id).stream())
                .filter(child -> child.parentId() == parentId);
    }

    /** The object and everything under it, dropped or not, containers before their contents. */
    public List<CatalogObject> subtree(long id) {
        List<CatalogObject> found = new ArrayList<>(List.of(get(id)));
        for (int next = 0; next < found.size(); next++) {
            children(found.get(next).id()).forEachOrdered(found::add);
        }
        return found;
    }

    /** A parameter's value for an object: its own, or else that of its nearest container that sets it. */
    public Optional<String> inherited(CatalogObject object, String property) {
        return Optional.ofNullable(object.properties().get(property))
                .or(() -> byId(object.parentId()).flatMap(parent -> inherited(parent, property)));
    }

    /** The name with those of its schema and database, for messages. */
    public String qualifiedName(CatalogObject object) {
        return object.parentId() <= ACCOUNT_ID
                ? object.name()
                : qualifiedName(get(object.parentId())) + "." + object.name();
    }
}
