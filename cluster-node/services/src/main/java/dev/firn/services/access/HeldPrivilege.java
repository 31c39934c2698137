package dev.firn.services.access;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import java.util.ArrayList;
import java.util.List;

/** A row of the listings of grants: a grant, an ownership or a membership, with the object that it is on. */
public record HeldPrivilege(CatalogObject object, Grant grant, CatalogObject grantee) {
    /** Its ownership, and then its grants, without the future ones. */
    public static List<HeldPrivilege> on(Catalog catalog, CatalogObject object) {
        List<HeldPrivilege> held = new ArrayList<>();
        CatalogObject owner = Roles.owner(catalog, object);
        if (object.id() != Catalog.ACCOUNT_ID) {
            held.add(new HeldPrivilege(
                    object,
                    new Grant(
                            null,
                            Privilege.OWNERSHIP,
                            owner.id(),
                            owner.id(),
                            true,
                            object.creation().time()),
                    owner));
        }
        held.addAll(granted(catalog, object, false));
        return held;
    }

    public static List<HeldPrivilege> granted(Catalog catalog, CatalogObject object, boolean future) {
        return Grant.on(object).stream()
                .filter(grant -> (grant.futureKind() != null) == future)
                .map(grant -> new HeldPrivilege(object, grant, catalog.get(grant.roleId())))
                .filter(held -> held.grantee().isLive())
                .toList();
    }

    /** The roles granted to a user or role, each as USAGE on that role. */
    public static List<HeldPrivilege> memberships(Catalog catalog, CatalogObject grantee) {
        return Membership.of(catalog, grantee).stream()
                .map(held -> new HeldPrivilege(
                        catalog.get(held.roleId()),
                        new Grant(null, Privilege.USAGE, grantee.id(), held.grantorId(), false, held.time()),
                        grantee))
                .toList();
    }
}
