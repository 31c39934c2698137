package dev.firn.services.show;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.services.access.Identity;
import dev.firn.services.access.Membership;
import dev.firn.services.access.Rights;
import dev.firn.services.api.Outcome;
import dev.firn.services.result.Report;
import dev.firn.services.security.UserProperties;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** SHOW USERS and SHOW ROLES. */
final class PrincipalListings {
    private PrincipalListings() {}

    static Outcome users(Selection selection) {
        Report<CatalogObject> report = new Report<CatalogObject>()
                .text("name", CatalogObject::name)
                .time("created_on", user -> user.creation().time())
                .text("login_name", UserProperties::loginName);
        UserProperties.DESCRIPTIVE.forEach(name -> property(report, name));
        report.text("disabled", user -> Boolean.toString(!Identity.isEnabled(user)));
        List.of(
                        UserProperties.DEFAULT_WAREHOUSE,
                        UserProperties.DEFAULT_NAMESPACE,
                        UserProperties.DEFAULT_ROLE,
                        UserProperties.TYPE)
                .forEach(name -> property(report, name));
        report.text("owner", selection::owner)
                .text(
                        "has_password",
                        user -> Boolean.toString(user.properties().containsKey(UserProperties.PASSWORD_HASH)))
                .text(
                        "has_rsa_public_key",
                        user -> Boolean.toString(
                                UserProperties.PUBLIC_KEYS.stream().anyMatch(user.properties()::containsKey)));
        long own = selection.context().session().identity().userId();
        return listing(selection, report, ObjectKind.USER, Set.of(own));
    }

    static Outcome roles(Selection selection) {
        Rights rights = selection.context().rights();
        Identity identity = selection.context().session().identity();
        Catalog catalog = selection.catalog();
        String preferred = catalog.get(identity.userId()).properties().get(UserProperties.DEFAULT_ROLE);
        Report<CatalogObject> report = ObjectListings.named()
                .text("is_default", role -> ContainerListings.yesNo(role.name().equals(preferred)))
                .text(
                        "is_current",
                        role -> ContainerListings.yesNo(
                                role.id() == rights.role().id()))
                .text(
                        "is_inherited",
                        role -> ContainerListings.yesNo(
                                role.id() != rights.role().id()
                                        && rights.roleIds().contains(role.id())))
                .number("assigned_to_users", role -> members(catalog, ObjectKind.USER, role))
                .number("granted_to_roles", role -> members(catalog, ObjectKind.ROLE, role))
                .number("granted_roles", role -> Membership.of(catalog, role).size())
                .text("owner", selection::owner)
                .text("comment", Selection::comment);
        return listing(selection, report, ObjectKind.ROLE, identity.availableRoles(catalog));
    }

    private static long members(Catalog catalog, ObjectKind kind, CatalogObject role) {
        return catalog.list(Catalog.ACCOUNT_ID, kind, Catalog.NO_SESSION).stream()
                .filter(grantee -> grantee.properties().containsKey(Membership.key(role.id())))
                .count();
    }

    private static void property(Report<CatalogObject> report, String name) {
        report.text(name.toLowerCase(Locale.ROOT), user -> user.properties().get(name));
    }

    private static Outcome listing(Selection selection, Report<CatalogObject> report, ObjectKind kind, Set<Long> own) {
        Rights rights = selection.context().rights();
        List<CatalogObject> rows = selection.catalog().list(Catalog.ACCOUNT_ID, kind, Catalog.NO_SESSION).stream()
                .filter(principal -> own.contains(principal.id()) || rights.sees(principal))
                .toList();
        return selection.outcome(report, rows, CatalogObject::name);
    }
}
