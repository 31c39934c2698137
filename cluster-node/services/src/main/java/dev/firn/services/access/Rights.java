package dev.firn.services.access;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import java.util.Locale;
import java.util.Set;

/**
 * What a set of roles may do. Every check of a privilege ends here.
 *
 * @param role the primary role, which owns what is made
 */
public record Rights(Catalog catalog, CatalogObject role, Set<Long> roleIds) {
    public static Rights of(Catalog catalog, CatalogObject role) {
        return new Rights(catalog, role, Roles.closure(catalog, role));
    }

    /** Those with which the body of a view or function runs. */
    public Rights ofOwner(CatalogObject object) {
        return of(catalog, Roles.owner(catalog, object));
    }

    public Rights primaryOnly() {
        return of(catalog, role);
    }

    public boolean includes(String roleName) {
        return Roles.find(catalog, roleName)
                .filter(found -> roleIds.contains(found.id()))
                .isPresent();
    }

    public boolean owns(CatalogObject object) {
        return roleIds.contains(Roles.owner(catalog, object).id());
    }

    /** On the object itself, whatever its containers allow. */
    public boolean has(Privilege privilege, CatalogObject object) {
        return owns(object)
                || roleIds.stream().anyMatch(id -> object.properties().containsKey(Grant.key(null, privilege, id)));
    }

    public boolean hasOnAccount(Privilege privilege) {
        return has(privilege, catalog.get(Catalog.ACCOUNT_ID));
    }

    /** Whether the object is known to exist: with any privilege on it, or to those who manage grants. */
    public boolean sees(CatalogObject object) {
        return object.id() == Catalog.ACCOUNT_ID
                || owns(object)
                || Privilege.allOn(object.kind()).stream().anyMatch(privilege -> has(privilege, object))
                || (object.kind() == ObjectKind.ROLE && roleIds.contains(object.id()))
                || hasOnAccount(Privilege.MANAGE_GRANTS);
    }

    public boolean seesWithContainers(CatalogObject object) {
        return sees(object)
                && (object.id() == Catalog.ACCOUNT_ID || seesWithContainers(catalog.get(object.parentId())));
    }

    /** Whether other users' statements, locks and transactions are in view. */
    public boolean seesAllUsers() {
        return hasOnAccount(Privilege.MONITOR);
    }

    /** Gives the object if the privilege is held on it, and USAGE on its schema and database. */
    public CatalogObject require(Privilege privilege, CatalogObject object) {
        if (object.parentId() > Catalog.ACCOUNT_ID) {
            require(Privilege.USAGE, catalog.get(object.parentId()));
        }
        if (!has(privilege, object)) {
            throw refusal(object, "Role " + role.name() + " lacks " + privilege.words() + ".");
        }
        return object;
    }

    public void requireOnAccount(Privilege privilege) {
        require(privilege, catalog.get(Catalog.ACCOUNT_ID));
    }

    public void requireAdministrator() {
        if (!includes(Roles.ACCOUNTADMIN)) {
            throw refusal(catalog.get(Catalog.ACCOUNT_ID), "This needs the role " + Roles.ACCOUNTADMIN + ".");
        }
    }

    public FirnException refusal(CatalogObject object, String reason) {
        String name = object.id() == Catalog.ACCOUNT_ID ? "" : " '" + catalog.qualifiedName(object) + "'";
        return ErrorCode.INSUFFICIENT_PRIVILEGES.error(
                "SQL access control error:\nInsufficient privileges to operate on "
                        + object.kind().title().toLowerCase(Locale.ROOT) + name + ". " + reason);
    }
}
