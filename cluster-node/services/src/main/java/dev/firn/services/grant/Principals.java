package dev.firn.services.grant;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.services.access.Identity;
import dev.firn.services.access.Membership;
import dev.firn.services.access.NewObjects;
import dev.firn.services.access.Privilege;
import dev.firn.services.access.Rights;
import dev.firn.services.access.Roles;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.result.Status;
import dev.firn.services.security.UserProperties;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.AccessCommand;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP for users and roles, and the granting of roles. */
final class Principals {
    private Principals() {}

    static Outcome create(StatementContext context, AccessCommand.CreatePrincipal create) {
        ObjectKind kind = ObjectKind.valueOf(create.kind());
        String name = create.name().last();
        context.names().parentOfNew(kind, create.name());
        Map<String, String> properties = UserProperties.checked(kind, create.properties());
        properties.values().removeIf(String::isEmpty);
        boolean created = context.change((change, names) -> {
            ObjectSpec spec = ObjectSpec.of(
                            kind, names.parentOfNew(kind, create.name()).id(), name)
                    .withProperties(properties);
            Optional<CatalogObject> occupant = change.draft().occupant(spec);
            if (occupant.isPresent() && create.ifNotExists()) {
                return false;
            } else if (occupant.isPresent() && create.orReplace()) {
                drop(context, change.draft(), names.rights(), occupant.get());
            }
            requireOwnLoginName(
                    change.catalog(),
                    NewObjects.adopt(change.draft(), change.draft().create(spec), names.rights(), null));
            return true;
        });
        return Status.of(
                StatementKind.DDL,
                created
                        ? kind.title() + " " + name + " successfully created."
                        : name + " already exists, statement succeeded.");
    }

    static Outcome alter(StatementContext context, AccessCommand.AlterPrincipal alter) {
        ObjectKind kind = ObjectKind.valueOf(alter.kind());
        QualifiedName newName = alter.newName();
        if (newName != null && kind == ObjectKind.USER) {
            throw newName.position().unsupported("renaming a user; set its LOGIN_NAME");
        } else if (alter.ifExists()
                && alter.name() != null
                && context.names().find(kind, alter.name()).isEmpty()) {
            return Status.done(StatementKind.DDL);
        }
        boolean personal =
                alter.properties().stream().allMatch(property -> UserProperties.PERSONAL.contains(property.name()));
        Function<Names, CatalogObject> target = names -> kind == ObjectKind.USER
                ? user(context, names, alter.name(), personal)
                : names.get(
                        kind,
                        Objects.requireNonNullElse(
                                alter.name(), simple(context.session().role())));
        // Refuses before a password is hashed.
        var _ = target.apply(context.names());
        Map<String, String> properties = UserProperties.checked(kind, alter.properties());
        return context.change((change, names) -> {
            CatalogObject principal = target.apply(names);
            if (newName != null) {
                requireCustom(names.rights(), principal);
                change.draft()
                        .rename(principal.id(), names.parentOfNew(kind, newName).id(), newName.last());
            } else if (principal.id() == context.session().identity().userId()
                    && "TRUE".equals(properties.get(Identity.DISABLED))) {
                throw names.rights().refusal(principal, "A session cannot disable its own user.");
            }
            properties.forEach(
                    (name, value) -> change.draft().setProperty(principal.id(), name, value.isEmpty() ? null : value));
            requireOwnLoginName(change.catalog(), change.catalog().get(principal.id()));
            return Status.done(StatementKind.DDL);
        });
    }

    /**
     * A user to change. {@code personal} changes are open to the user too. A session that came by an access token changes
     * none, since it could give itself a way in that outlasts the token and escapes its role.
     */
    static CatalogObject user(StatementContext context, Names names, @Nullable QualifiedName name, boolean personal) {
        Identity identity = context.session().identity();
        CatalogObject own = names.catalog().get(identity.userId());
        if (name != null && !name.parts().equals(List.of(own.name()))) {
            return names.get(ObjectKind.USER, name);
        } else if (identity.token() != null) {
            throw names.rights()
                    .refusal(own, "A session that logged in with an access token cannot change its own user.");
        }
        return personal ? own : names.rights().require(Privilege.OWNERSHIP, own);
    }

    /** A user to read about: the session's own, or one that its roles can see. */
    static CatalogObject visibleUser(StatementContext context, @Nullable QualifiedName name) {
        CatalogObject own =
                context.names().catalog().get(context.session().identity().userId());
        return name == null || name.parts().equals(List.of(own.name()))
                ? own
                : context.names().visible(ObjectKind.USER, name);
    }

    static Outcome drop(StatementContext context, AccessCommand.DropPrincipal drop) {
        ObjectKind kind = ObjectKind.valueOf(drop.kind());
        return context.change((change, names) -> {
            Optional<CatalogObject> principal = names.get(kind, drop.name(), drop.ifExists());
            principal.ifPresent(found -> drop(context, change.draft(), names.rights(), found));
            String name = drop.name().last();
            return Status.of(
                    StatementKind.DDL,
                    principal.isPresent()
                            ? name + " successfully dropped."
                            : "Drop statement executed successfully (" + name + " already dropped).");
        });
    }

    private static void drop(StatementContext context, CatalogDraft draft, Rights rights, CatalogObject principal) {
        rights.require(Privilege.OWNERSHIP, principal);
        requireCustom(rights, principal);
        if (principal.id() == rights.role().id()
                || principal.id() == context.session().identity().userId()) {
            throw rights.refusal(principal, "A session cannot drop its own user or current role.");
        } else if (principal.kind() == ObjectKind.ROLE) {
            draft.setProperty(
                    principal.id(), Roles.HEIR, Long.toString(rights.role().id()));
        }
        draft.drop(principal.id());
    }

    static Outcome grantRoles(StatementContext context, AccessCommand.GrantRoles grant) {
        return context.change((change, names) -> {
            for (QualifiedName name : grant.grantees()) {
                for (QualifiedName role : grant.roles()) {
                    CatalogObject grantee = grantee(names, grant.toUser() ? ObjectKind.USER : ObjectKind.ROLE, name);
                    setMembership(
                            context,
                            change.draft(),
                            names.rights(),
                            names.visible(ObjectKind.ROLE, role),
                            grantee,
                            !grant.revoke());
                }
            }
            return Status.done(StatementKind.DDL);
        });
    }

    private static void setMembership(
            StatementContext context,
            CatalogDraft draft,
            Rights rights,
            CatalogObject role,
            CatalogObject grantee,
            boolean wanted) {
        if (!rights.hasOnAccount(Privilege.MANAGE_GRANTS)) {
            rights.require(Privilege.OWNERSHIP, role);
        }
        Optional<Membership> held = Membership.of(draft.catalog(), grantee).stream()
                .filter(own -> own.roleId() == role.id())
                .findAny();
        if (held.isPresent() == wanted || role.name().equals(Roles.PUBLIC)) {
            return;
        } else if (isSystem(grantee)
                && held.filter(own -> own.grantorId() == role.id() && isSystem(role))
                        .isPresent()) {
            throw rights.refusal(role, "The hierarchy of the system roles is fixed.");
        } else if (!wanted
                && role.name().equals(Roles.ACCOUNTADMIN)
                && grantee.id() == context.session().identity().userId()) {
            throw rights.refusal(role, "Another administrator must revoke it.");
        } else if (wanted
                && !grantee.name().equals(Roles.PUBLIC)
                && Roles.closure(draft.catalog(), role).contains(grantee.id())) {
            throw ErrorCode.BAD_ARGUMENT.error("SQL compilation error:\nThis grant would make a cycle of roles.");
        }
        Membership membership = new Membership(role.id(), rights.role().id(), context.startTime());
        draft.setProperty(grantee.id(), Membership.key(role.id()), wanted ? membership.value() : null);
    }

    /** Anyone can name a user or role to grant something to. */
    static CatalogObject grantee(Names names, ObjectKind kind, QualifiedName name) {
        return names.catalog()
                .find(names.parent(kind, name).id(), kind, name.last(), Catalog.NO_SESSION)
                .orElseThrow(() -> kind.notFound(name.last()));
    }

    static boolean isSystem(CatalogObject principal) {
        return principal.kind() == ObjectKind.ROLE && Roles.SYSTEM.contains(principal.name());
    }

    static void requireCustom(Rights rights, CatalogObject principal) {
        if (isSystem(principal)) {
            throw rights.refusal(principal, "It is a system role.");
        }
    }

    private static void requireOwnLoginName(Catalog catalog, CatalogObject principal) {
        String name = UserProperties.loginName(principal);
        if (principal.kind() == ObjectKind.USER
                && catalog.list(Catalog.ACCOUNT_ID, ObjectKind.USER, Catalog.NO_SESSION).stream()
                        .anyMatch(other -> other.id() != principal.id()
                                && UserProperties.loginName(other).equals(name))) {
            throw ErrorCode.ALREADY_EXISTS.error(
                    "SQL compilation error:\nAnother user has the login name '" + name + "'.");
        }
    }

    static QualifiedName simple(String name) {
        return new QualifiedName(List.of(name), Position.START);
    }
}
