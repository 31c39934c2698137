package dev.firn.services.statement;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.registry.NearNames;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.services.access.Privilege;
import dev.firn.services.access.Rights;
import dev.firn.services.definition.FunctionDefinition;
import dev.firn.services.session.Place;
import dev.firn.sql.command.ObjectType;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds objects by the names that a statement gives them, and checks the privilege that it needs on them: OWNERSHIP,
 * unless the caller names another. An object on which the roles have no privilege at all seems not to exist. A missing
 * container is always an error.
 */
public record Names(Rights rights, long sessionId, Place place) {
    public static final String SYSTEM_DATABASE = "SNOWFLAKE";
    public static final String ACCOUNT_USAGE = "ACCOUNT_USAGE";
    public static final String INFORMATION_SCHEMA = "INFORMATION_SCHEMA";

    public Catalog catalog() {
        return rights.catalog();
    }

    public static ObjectKind kind(ObjectType type) {
        return ObjectKind.valueOf(type.name());
    }

    /** The name with its database and schema, as far as that kind has them. */
    public static List<String> qualify(Place place, ObjectKind kind, QualifiedName name) {
        int depth = kind.isTopLevel() ? 1 : kind == ObjectKind.SCHEMA ? 2 : 3;
        int missing = depth - name.parts().size();
        if (missing < 0) {
            throw name.position().error(ErrorCode.SYNTAX, "The name '" + name + "' has too many parts.");
        }
        List<String> path = new ArrayList<>(depth);
        if (missing > 0) {
            path.add(required(place.database(), ErrorCode.NO_CURRENT_DATABASE, "database", name));
        }
        if (missing > 1) {
            path.add(required(place.schema(), ErrorCode.NO_CURRENT_SCHEMA, "schema", name));
        }
        path.addAll(name.parts());
        return path;
    }

    private static String required(@Nullable String current, ErrorCode code, String level, QualifiedName name) {
        if (current == null) {
            throw code.error(
                    "Cannot resolve '%s'. This session does not have a current %s. Call 'USE %s', or use a qualified name."
                            .formatted(name, level, level.toUpperCase(Locale.ROOT)));
        }
        return current;
    }

    /** Whether the path leads into what Firn provides, which is not in the catalog and cannot be changed. */
    public static boolean isSystem(List<String> path) {
        return path.getFirst().equals(SYSTEM_DATABASE)
                || (path.size() > 1 && path.get(1).equals(INFORMATION_SCHEMA));
    }

    /** Every database has one, though the catalog does not hold it. */
    public static CatalogObject informationSchema(CatalogObject database) {
        return new CatalogObject(
                0,
                ObjectKind.SCHEMA,
                database.id(),
                INFORMATION_SCHEMA,
                database.creation(),
                List.of(),
                0,
                Map.of(),
                null);
    }

    /** The account, database or schema in which the name belongs. */
    public CatalogObject parent(ObjectKind kind, QualifiedName name) {
        List<String> path = qualify(place, kind, name);
        if (path.size() > 1 && isSystem(path.subList(0, path.size() - 1))) {
            throw name.position()
                    .error(
                            ErrorCode.INSUFFICIENT_PRIVILEGES,
                            "'" + name + "' lies in a system schema, which is read-only.");
        }
        CatalogObject parent = catalog().get(Catalog.ACCOUNT_ID);
        for (int level = 0; level < path.size() - 1; level++) {
            parent = child(parent, level == 0 ? ObjectKind.DATABASE : ObjectKind.SCHEMA, path.get(level));
        }
        return parent;
    }

    /** Where a new or renamed object goes. */
    public CatalogObject parentOfNew(ObjectKind kind, QualifiedName name) {
        return parentOfNew(kind, name, false);
    }

    /** Only the primary role counts, since it will be the owner. A temporary table takes no more than USAGE. */
    public CatalogObject parentOfNew(ObjectKind kind, QualifiedName name, boolean temporary) {
        CatalogObject parent = parent(kind, name);
        Rights primary = rights.primaryOnly();
        if (parent.id() != Catalog.ACCOUNT_ID) {
            primary.require(Privilege.USAGE, parent);
        }
        if (!temporary || kind != ObjectKind.TABLE) {
            primary.require(Privilege.toCreate(kind), parent);
        }
        if (kind.hasRetention() && isSystem(qualify(place, kind, name))) {
            throw ErrorCode.ALREADY_EXISTS.error(
                    "SQL compilation error:\nObject '" + name.last() + "' already exists.");
        }
        return parent;
    }

    /** A table and a view share their names, so this may find either. */
    public Optional<CatalogObject> find(ObjectKind kind, QualifiedName name) {
        return catalog()
                .find(parent(kind, name).id(), kind, name.last(), sessionId)
                .filter(rights::sees);
    }

    /** A table or a view. */
    public CatalogObject relation(QualifiedName name) {
        return rights.require(Privilege.OWNERSHIP, visibleRelation(name));
    }

    public CatalogObject visibleRelation(QualifiedName name) {
        return child(parent(ObjectKind.TABLE, name), ObjectKind.TABLE, name.last());
    }

    /** An object of exactly that kind. */
    public CatalogObject get(ObjectKind kind, QualifiedName name) {
        return get(kind, name, Privilege.OWNERSHIP);
    }

    public CatalogObject get(ObjectKind kind, QualifiedName name, Privilege needed) {
        return rights.require(needed, visible(kind, name));
    }

    /** For reading an object's description, which any privilege on it allows. */
    public CatalogObject visible(ObjectKind kind, QualifiedName name) {
        CatalogObject object = child(parent(kind, name), kind, name.last());
        if (object.kind() != kind) {
            throw ErrorCode.OBJECT_NOT_FOUND.error("SQL compilation error:\nObject '%s' is a %s, not a %s."
                    .formatted(object.name(), word(object.kind()), word(kind)));
        }
        return object;
    }

    /** For a statement that may say IF EXISTS. */
    public Optional<CatalogObject> get(ObjectKind kind, QualifiedName name, boolean mayBeMissing) {
        return mayBeMissing && find(kind, name).isEmpty() ? Optional.empty() : Optional.of(get(kind, name));
    }

    /** The names of an object's containers, and its own. */
    public List<String> path(CatalogObject object) {
        List<String> path = new ArrayList<>(3);
        for (CatalogObject level = object;
                level.id() != Catalog.ACCOUNT_ID;
                level = catalog().get(level.parentId())) {
            path.addFirst(level.name());
        }
        return path;
    }

    /** The name under which the catalog knows the object: a function's includes the types of its parameters. */
    public static QualifiedName withSignature(ObjectType type, QualifiedName name, List<DataType> argumentTypes) {
        return type == ObjectType.FUNCTION ? FunctionDefinition.signature(name, argumentTypes) : name;
    }

    /** The column of that name, or the user's error. */
    public static TableColumn column(List<TableColumn> columns, String name) {
        return columns.stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow(() -> ErrorCode.INVALID_IDENTIFIER.error("SQL compilation error:\ninvalid identifier '"
                        + name + "'."
                        + NearNames.hint(
                                name, columns.stream().map(TableColumn::name).toList())));
    }

    private CatalogObject child(CatalogObject parent, ObjectKind kind, String name) {
        return catalog()
                .find(parent.id(), kind, name, sessionId)
                .filter(rights::sees)
                .orElseThrow(() -> {
                    List<String> path = path(parent);
                    path.add(name);
                    FirnException missing = kind.notFound(String.join(".", path));
                    List<String> others = catalog().list(parent.id(), kind, sessionId).stream()
                            .filter(rights::sees)
                            .map(CatalogObject::name)
                            .toList();
                    return missing.code().error(missing.getMessage() + NearNames.hint(name, others));
                });
    }

    private static String word(ObjectKind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
