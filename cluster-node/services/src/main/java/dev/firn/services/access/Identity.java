package dev.firn.services.access;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whom a session acts as. What that allows is worked out anew for each statement, so a REVOKE acts at once.
 *
 * @param secondaryRoles whether all the user's roles count, except for making objects
 * @param token the property of the access token that it logged in with, if it did
 * @param limitRoleId the role that this token is restricted to; otherwise 0
 */
public record Identity(
        long userId,
        long roleId,
        String roleName,
        boolean secondaryRoles,
        @Nullable String token,
        long limitRoleId) {
    public static final String DISABLED = "DISABLED";

    public Identity withRole(CatalogObject role) {
        return new Identity(userId, role.id(), role.name(), secondaryRoles, token, limitRoleId);
    }

    public Identity withSecondaryRoles(boolean all) {
        return new Identity(userId, roleId, roleName, all, token, limitRoleId);
    }

    public static boolean isEnabled(CatalogObject user) {
        return user.isLive() && !Boolean.parseBoolean(user.properties().get(DISABLED));
    }

    /** The roles that it may switch to. */
    public Set<Long> availableRoles(Catalog catalog) {
        CatalogObject user = catalog.get(userId);
        if (!isEnabled(user) || (token != null && !user.properties().containsKey(token))) {
            throw ErrorCode.INSUFFICIENT_PRIVILEGES.error(
                    "SQL access control error:\nThe user or access token of this session has been disabled or removed.");
        }
        Set<Long> roles = Roles.closure(catalog, user);
        if (limitRoleId != 0) {
            roles.retainAll(Roles.closure(
                    catalog,
                    roles.contains(limitRoleId) ? catalog.get(limitRoleId) : Roles.system(catalog, Roles.PUBLIC)));
        }
        return roles;
    }

    /** Whether it could have run a statement under the role of that name, and so may see its result. */
    public boolean mayAssume(Catalog catalog, String role) {
        return Roles.find(catalog, role)
                .filter(found -> availableRoles(catalog).contains(found.id()))
                .isPresent();
    }

    /** A role that has been dropped or revoked leaves the session with PUBLIC. */
    public Rights rights(Catalog catalog) {
        Set<Long> available = availableRoles(catalog);
        CatalogObject role = available.contains(roleId) ? catalog.get(roleId) : Roles.system(catalog, Roles.PUBLIC);
        Rights primary = Rights.of(catalog, role);
        return secondaryRoles ? new Rights(catalog, role, available) : primary;
    }
}
