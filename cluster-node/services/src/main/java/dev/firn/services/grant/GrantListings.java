package dev.firn.services.grant;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.services.access.HeldPrivilege;
import dev.firn.services.access.Identity;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.result.Report;
import dev.firn.services.security.KeyPairs;
import dev.firn.services.security.UserProperties;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.AccessCommand;
import dev.firn.sql.syntax.QualifiedName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** SHOW GRANTS in its forms, and DESCRIBE USER. */
final class GrantListings {
    private GrantListings() {}

    static Outcome on(StatementContext context, AccessCommand.Securable on) {
        if (on.extent() != AccessCommand.Extent.ONE) {
            throw on.position().error(ErrorCode.SYNTAX, "SHOW GRANTS ON names one object.");
        }
        Names names = context.names();
        CatalogObject object = Granting.resolve(names, on);
        List<HeldPrivilege> held = HeldPrivilege.on(names.catalog(), object);
        if (object.kind() == ObjectKind.ROLE) {
            held.addAll(members(names.catalog(), object));
        }
        return privileges(names.catalog(), held);
    }

    static Outcome show(StatementContext context, AccessCommand.ShowGrants show) {
        Names names = context.names();
        Catalog catalog = names.catalog();
        ObjectKind kind = ObjectKind.valueOf(show.kind());
        if (kind == ObjectKind.USER) {
            return roles(catalog, HeldPrivilege.memberships(catalog, Principals.visibleUser(context, show.name())));
        }
        CatalogObject named = names.visible(kind, Objects.requireNonNull(show.name()));
        if (show.direction().equals("OF")) {
            return roles(catalog, members(catalog, named));
        } else if (show.direction().equals("IN")) {
            return future(catalog, HeldPrivilege.granted(catalog, named, true));
        }
        List<HeldPrivilege> held = catalog.subtree(Catalog.ACCOUNT_ID).stream()
                .filter(object -> object.isLive()
                        && object.persistence() != Persistence.TEMPORARY
                        && names.rights().seesWithContainers(object))
                .flatMap(object -> (show.future()
                                ? HeldPrivilege.granted(catalog, object, true)
                                : HeldPrivilege.on(catalog, object))
                        .stream())
                .filter(row -> row.grantee().id() == named.id())
                .toList();
        return show.future()
                ? future(catalog, held)
                : privileges(
                        catalog,
                        Stream.concat(held.stream(), HeldPrivilege.memberships(catalog, named).stream())
                                .toList());
    }

    private static List<HeldPrivilege> members(Catalog catalog, CatalogObject role) {
        return catalog.children(Catalog.ACCOUNT_ID)
                .filter(CatalogObject::isLive)
                .flatMap(grantee -> HeldPrivilege.memberships(catalog, grantee).stream())
                .filter(row -> row.object().id() == role.id())
                .toList();
    }

    private static Report<HeldPrivilege> timed() {
        return new Report<HeldPrivilege>().time("created_on", row -> row.grant().time());
    }

    private static Outcome privileges(Catalog catalog, List<HeldPrivilege> rows) {
        return timed().text("privilege", row -> row.grant().privilege().words())
                .text("granted_on", row -> row.object().kind().name())
                .text("name", row -> catalog.qualifiedName(row.object()))
                .text("granted_to", row -> row.grantee().kind().name())
                .text("grantee_name", row -> row.grantee().name())
                .text("grant_option", row -> Boolean.toString(row.grant().withOption()))
                .text("granted_by", row -> catalog.get(row.grant().grantorId()).name())
                .outcome(StatementKind.SHOW, rows);
    }

    private static Outcome roles(Catalog catalog, List<HeldPrivilege> rows) {
        return timed().text("role", row -> row.object().name())
                .text("granted_to", row -> row.grantee().kind().name())
                .text("grantee_name", row -> row.grantee().name())
                .text("granted_by", row -> catalog.get(row.grant().grantorId()).name())
                .outcome(StatementKind.SHOW, rows);
    }

    private static Outcome future(Catalog catalog, List<HeldPrivilege> rows) {
        return timed().text("privilege", row -> row.grant().privilege().words())
                .text("grant_on", row -> String.valueOf(row.grant().futureKind()))
                .text(
                        "name",
                        row -> catalog.qualifiedName(row.object()) + ".<"
                                + row.grant().futureKind() + ">")
                .fixed("grant_to", "ROLE")
                .text("grantee_name", row -> row.grantee().name())
                .text("grant_option", row -> Boolean.toString(row.grant().withOption()))
                .outcome(StatementKind.SHOW, rows);
    }

    static Outcome describeUser(StatementContext context, QualifiedName name) {
        CatalogObject user = Principals.visibleUser(context, name);
        Map<String, String> stored = user.properties();
        Map<String, String> shown = new LinkedHashMap<>();
        shown.put("NAME", user.name());
        shown.put(UserProperties.LOGIN_NAME, UserProperties.loginName(user));
        shown.put(UserProperties.PASSWORD, stored.containsKey(UserProperties.PASSWORD_HASH) ? "********" : "null");
        shown.put(Identity.DISABLED, Boolean.toString(!Identity.isEnabled(user)));
        List<String> plain = List.of(
                UserProperties.TYPE,
                UserProperties.DEFAULT_WAREHOUSE,
                UserProperties.DEFAULT_NAMESPACE,
                UserProperties.DEFAULT_ROLE,
                UserProperties.DEFAULT_SECONDARY_ROLES);
        Stream.concat(UserProperties.DESCRIPTIVE.stream(), plain.stream())
                .forEach(key -> shown.put(key, stored.getOrDefault(key, "null")));
        for (String key : UserProperties.PUBLIC_KEYS) {
            String value = stored.get(key);
            shown.put(key, String.valueOf(value));
            shown.put(key + "_FP", value == null ? "null" : KeyPairs.fingerprint(value));
        }
        return new Report<Map.Entry<String, String>>()
                .text("property", Map.Entry::getKey)
                .text("value", Map.Entry::getValue)
                .outcome(StatementKind.DESCRIBE, List.copyOf(shown.entrySet()));
    }
}
