package dev.firn.services.access;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a new object its owner and first grants. */
public final class NewObjects {
    private NewObjects() {}

    /**
     * The creator owns it, and it gets its container's future grants.
     *
     * @param grantsFrom for COPY GRANTS, the object whose grants it gets instead
     */
    public static CatalogObject adopt(
            CatalogDraft draft, CatalogObject object, Rights creator, @Nullable CatalogObject grantsFrom) {
        Map<String, String> properties = new HashMap<>();
        properties.put(Roles.OWNER, Long.toString(creator.role().id()));
        if (grantsFrom != null) {
            Grant.on(grantsFrom).forEach(grant -> properties.put(grant.key(), grant.value()));
        } else if (object.persistence() != Persistence.TEMPORARY) {
            for (Grant future : futureGrants(draft.catalog(), object)) {
                if (future.privilege() == Privilege.OWNERSHIP) {
                    properties.put(Roles.OWNER, Long.toString(future.roleId()));
                } else {
                    properties.put(Grant.key(null, future.privilege(), future.roleId()), future.value());
                }
            }
        }
        // A clone begins with the properties of its source.
        Grant.on(object).forEach(grant -> draft.setProperty(object.id(), grant.key(), null));
        properties.forEach((name, value) -> draft.setProperty(object.id(), name, value));
        return draft.catalog().get(object.id());
    }

    /**
     * What lies in a cloned container keeps its owner and grants. Views and functions pass to the cloner, unless the
     * cloner has their owner's rights anyway: they would otherwise run with those rights on tables of the cloner's making.
     */
    public static void adoptContents(CatalogDraft draft, CatalogObject clone, Rights cloner) {
        for (CatalogObject object : draft.catalog().subtree(clone.id())) {
            if (runsAsOwner(object.kind()) && !cloner.owns(object)) {
                draft.setProperty(
                        object.id(), Roles.OWNER, Long.toString(cloner.role().id()));
            }
        }
    }

    /** Whether a property holds an object's owner or one of its grants. */
    public static boolean isOfAccess(String property) {
        return property.equals(Roles.OWNER) || Grant.isKey(property);
    }

    private static boolean runsAsOwner(ObjectKind kind) {
        return kind == ObjectKind.VIEW || kind == ObjectKind.FUNCTION;
    }

    /** A schema's future grants for a kind replace its database's. */
    private static List<Grant> futureGrants(Catalog catalog, CatalogObject object) {
        for (long id = object.parentId();
                id > Catalog.ACCOUNT_ID;
                id = catalog.get(id).parentId()) {
            List<Grant> grants = Grant.on(catalog.get(id)).stream()
                    .filter(grant -> grant.futureKind() == object.kind()
                            && catalog.get(grant.roleId()).isLive())
                    .toList();
            if (!grants.isEmpty()) {
                return grants;
            }
        }
        return List.of();
    }
}
