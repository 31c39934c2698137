package dev.firn.services.access;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The system roles, the hierarchy of roles, and who owns what. */
public final class Roles {
    public static final String ACCOUNTADMIN = "ACCOUNTADMIN";
    public static final String PUBLIC = "PUBLIC";
    public static final List<String> SYSTEM = List.of(ACCOUNTADMIN, "SECURITYADMIN", "USERADMIN", "SYSADMIN", PUBLIC);

    /** The id of an object's owner. What Firn made itself has none, and belongs to ACCOUNTADMIN. */
    public static final String OWNER = "OWNER ROLE";
    /** On a dropped role: the role that dropped it, which owns what it owned. */
    public static final String HEIR = "HEIR ROLE";

    private Roles() {}

    public static Optional<CatalogObject> find(Catalog catalog, String name) {
        return catalog.find(Catalog.ACCOUNT_ID, ObjectKind.ROLE, name, Catalog.NO_SESSION);
    }

    public static CatalogObject system(Catalog catalog, String name) {
        return find(catalog, name).orElseThrow();
    }

    public static CatalogObject owner(Catalog catalog, CatalogObject object) {
        String id = object.properties().get(OWNER);
        CatalogObject role = id == null ? system(catalog, ACCOUNTADMIN) : catalog.get(Long.parseLong(id));
        while (!role.isLive()) {
            role = catalog.get(
                    Long.parseLong(Objects.requireNonNull(role.properties().get(HEIR))));
        }
        return role;
    }

    /** The ids of all the roles that a user or role has: itself if it is one, those below it, and PUBLIC. */
    public static Set<Long> closure(Catalog catalog, CatalogObject principal) {
        Set<Long> roles = new LinkedHashSet<>();
        Deque<CatalogObject> waiting = new ArrayDeque<>(List.of(principal, system(catalog, PUBLIC)));
        while (!waiting.isEmpty()) {
            CatalogObject next = waiting.pop();
            if (next.kind() != ObjectKind.ROLE || roles.add(next.id())) {
                Membership.of(catalog, next).forEach(membership -> waiting.add(catalog.get(membership.roleId())));
            }
        }
        return roles;
    }

    public static void createSystemRoles(CatalogDraft draft) {
        SYSTEM.forEach(name -> draft.create(ObjectSpec.of(ObjectKind.ROLE, Catalog.ACCOUNT_ID, name)));
        Map.of("SYSADMIN", ACCOUNTADMIN, "SECURITYADMIN", ACCOUNTADMIN, "USERADMIN", "SECURITYADMIN")
                .forEach((role, above) -> enrol(draft, system(draft.catalog(), above), role));
        Map.of(
                        Privilege.CREATE_DATABASE, "SYSADMIN",
                        Privilege.CREATE_WAREHOUSE, "SYSADMIN",
                        Privilege.CREATE_USER, "USERADMIN",
                        Privilege.CREATE_ROLE, "USERADMIN",
                        Privilege.MANAGE_GRANTS, "SECURITYADMIN")
                .forEach((privilege, role) -> allow(draft, Catalog.ACCOUNT_ID, privilege, role));
    }

    /** A grant of a system role, made by Firn itself. */
    public static void enrol(CatalogDraft draft, CatalogObject grantee, String systemRole) {
        CatalogObject role = system(draft.catalog(), systemRole);
        Membership membership =
                new Membership(role.id(), role.id(), grantee.creation().time());
        draft.setProperty(grantee.id(), Membership.key(role.id()), membership.value());
    }

    /** A grant to a system role, made by Firn itself. */
    public static void allow(CatalogDraft draft, long objectId, Privilege privilege, String systemRole) {
        CatalogObject role = system(draft.catalog(), systemRole);
        Grant grant = new Grant(
                null,
                privilege,
                role.id(),
                system(draft.catalog(), ACCOUNTADMIN).id(),
                false,
                role.creation().time());
        draft.setProperty(objectId, grant.key(), grant.value());
    }
}
