package dev.firn.services.grant;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.services.access.Grant;
import dev.firn.services.access.Privilege;
import dev.firn.services.access.Rights;
import dev.firn.services.access.Roles;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.definition.FunctionDefinition;
import dev.firn.services.result.Status;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.AccessCommand;
import dev.firn.sql.command.AccessCommand.Extent;
import dev.firn.sql.command.AccessCommand.Securable;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One GRANT or REVOKE of privileges. */
final class Granting {
    private final AccessCommand.GrantPrivileges command;
    private final CatalogDraft draft;
    private final Rights rights;
    private final CatalogObject grantee;
    private final Instant time;
    private final boolean manages;

    private Granting(
            AccessCommand.GrantPrivileges command,
            CatalogDraft draft,
            Names names,
            QualifiedName grantee,
            Instant time) {
        this.command = command;
        this.draft = draft;
        this.rights = names.rights();
        this.grantee = Principals.grantee(names, ObjectKind.ROLE, grantee);
        this.time = time;
        this.manages = rights.hasOnAccount(Privilege.MANAGE_GRANTS);
    }

    static Outcome run(StatementContext context, AccessCommand.GrantPrivileges command) {
        return context.change((change, names) -> command.grantees().stream()
                .map(grantee -> new Granting(command, change.draft(), names, grantee, context.startTime()).run(names))
                .toList()
                .getLast());
    }

    private Outcome run(Names names) {
        Securable on = command.on();
        CatalogObject named = resolve(names, on);
        ObjectKind kind = on.extent() == Extent.ONE ? named.kind() : kind(on.kind(), on.position());
        List<Privilege> privileges = privileges(kind);
        if (on.extent() != Extent.ONE && !holds(named, kind)) {
            throw on.position().error(ErrorCode.SYNTAX, "A " + named.kind() + " holds no " + on.kind() + ".");
        } else if (on.extent() == Extent.FUTURE) {
            rights.requireOnAccount(Privilege.MANAGE_GRANTS);
            privileges.forEach(privilege -> future(named, kind, privilege));
            return Status.done(StatementKind.DDL);
        }
        List<CatalogObject> objects = on.extent() == Extent.ONE
                ? List.of(named)
                : names.catalog().subtree(named.id()).stream()
                        .filter(object -> object.kind() == kind
                                && object.isLive()
                                && object.persistence() != Persistence.TEMPORARY)
                        .filter(rights::seesWithContainers)
                        .toList();
        for (CatalogObject object : objects) {
            for (Privilege privilege : privileges) {
                change(draft.catalog().get(object.id()), privilege);
            }
        }
        return on.extent() == Extent.ONE
                ? Status.done(StatementKind.DDL)
                : Status.of(
                        StatementKind.DDL, "Statement executed successfully. " + objects.size() + " objects affected.");
    }

    private static boolean holds(CatalogObject container, ObjectKind kind) {
        return Privilege.allOn(ObjectKind.SCHEMA).stream()
                        .anyMatch(privilege -> privilege.name().equals("CREATE_" + kind))
                || (kind == ObjectKind.SCHEMA && container.kind() == ObjectKind.DATABASE);
    }

    /** The object, or the container of those that are meant. */
    static CatalogObject resolve(Names names, Securable on) {
        QualifiedName name = on.name();
        if (name == null || isSystemDatabase(on)) {
            return names.catalog().get(Catalog.ACCOUNT_ID);
        }
        ObjectKind kind = kind(on.extent() == Extent.ONE ? on.kind() : on.containerKind(), on.position());
        return kind == ObjectKind.TABLE
                ? names.visibleRelation(name)
                : names.visible(
                        kind,
                        kind == ObjectKind.FUNCTION ? FunctionDefinition.signature(name, on.argumentTypes()) : name);
    }

    private static boolean isSystemDatabase(Securable on) {
        return on.extent() == Extent.ONE
                && on.kind().equals("DATABASE")
                && on.name() != null
                && on.name().toString().equals(Names.SYSTEM_DATABASE);
    }

    private static ObjectKind kind(String words, Position position) {
        return Stream.of(ObjectKind.values())
                .filter(kind -> kind.name().equals(words.replace(' ', '_')))
                .findAny()
                .orElseThrow(() -> position.unsupported("grants on " + words));
    }

    private List<Privilege> privileges(ObjectKind kind) {
        List<Privilege> all =
                isSystemDatabase(command.on()) ? List.of(Privilege.IMPORTED_PRIVILEGES) : Privilege.allOn(kind);
        List<Privilege> privileges = new ArrayList<>();
        for (String words : command.privileges()) {
            if (words.equals("ALL") || words.equals("ALL PRIVILEGES")) {
                privileges.addAll(all);
            } else if (words.equals("OWNERSHIP")
                    && kind != ObjectKind.ACCOUNT
                    && command.privileges().size() == 1) {
                privileges.add(Privilege.OWNERSHIP);
            } else {
                privileges.add(all.stream()
                        .filter(privilege -> privilege.words().equals(words))
                        .findAny()
                        .orElseThrow(() -> command.on()
                                .position()
                                .error(
                                        ErrorCode.INVALID_VALUE,
                                        words + " cannot be granted here. The privileges are "
                                                + all.stream()
                                                        .map(Privilege::words)
                                                        .toList()
                                                + (kind == ObjectKind.ACCOUNT ? "." : ", and OWNERSHIP by itself."))));
            }
        }
        return privileges;
    }

    private void future(CatalogObject container, ObjectKind kind, Privilege privilege) {
        if (privilege == Privilege.OWNERSHIP && !command.revoke()) {
            Grant.on(container).stream()
                    .filter(other -> other.futureKind() == kind && other.privilege() == privilege)
                    .forEach(other -> draft.setProperty(container.id(), other.key(), null));
        }
        Grant grant = new Grant(
                kind, privilege, grantee.id(), rights.role().id(), command.option() && !command.revoke(), time);
        boolean exists = container.properties().containsKey(grant.key());
        boolean stays = !command.revoke() || (command.option() && exists);
        draft.setProperty(container.id(), grant.key(), stays ? grant.value() : null);
    }

    private void change(CatalogObject object, Privilege privilege) {
        if (privilege == Privilege.OWNERSHIP) {
            transfer(object);
            return;
        }
        long grantor = grantor(object, privilege);
        Optional<Grant> existing = grants(object, privilege)
                .filter(grant -> grant.roleId() == grantee.id())
                .findAny();
        if (command.revoke()) {
            // One who only has the grant option takes back only what they gave.
            existing.filter(grant ->
                            manages || rights.owns(object) || rights.roleIds().contains(grant.grantorId()))
                    .ifPresent(grant -> revoke(object.id(), grant, command.option()));
        } else if (existing.isEmpty() || (command.option() && !existing.get().withOption())) {
            Grant grant = new Grant(
                    null,
                    privilege,
                    grantee.id(),
                    existing.map(Grant::grantorId).orElse(grantor),
                    command.option(),
                    time);
            draft.setProperty(object.id(), grant.key(), grant.value());
        }
    }

    /** The role by whose authority the privilege changes hands. */
    private long grantor(CatalogObject object, Privilege privilege) {
        if (manages || rights.owns(object)) {
            return Roles.owner(draft.catalog(), object).id();
        }
        return grants(object, privilege)
                .filter(grant -> grant.withOption() && rights.roleIds().contains(grant.roleId()))
                .findFirst()
                .orElseThrow(() -> rights.refusal(object, "It takes OWNERSHIP, MANAGE GRANTS or the grant option."))
                .roleId();
    }

    private void revoke(long objectId, Grant grant, boolean optionOnly) {
        Grant kept = new Grant(null, grant.privilege(), grant.roleId(), grant.grantorId(), false, grant.time());
        CatalogObject object = draft.setProperty(objectId, grant.key(), optionOnly ? kept.value() : null);
        if (!grant.withOption() || Roles.owner(draft.catalog(), object).id() == grant.roleId()) {
            return;
        }
        for (Grant dependent : grants(object, grant.privilege())
                .filter(other -> other.grantorId() == grant.roleId())
                .toList()) {
            if (!command.cascade()) {
                throw ErrorCode.BAD_ARGUMENT.error("SQL compilation error:\nRole " + grantee.name() + " has granted "
                        + grant.privilege().words() + " on to other roles. Add CASCADE to revoke those grants too.");
            }
            revoke(objectId, dependent, false);
        }
    }

    private void transfer(CatalogObject object) {
        Principals.requireCustom(rights, object);
        if (command.revoke()) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "SQL compilation error:\nOWNERSHIP cannot be revoked. Grant it to another role.");
        } else if (!manages) {
            rights.require(Privilege.OWNERSHIP, object);
            // Otherwise one could write a view, hand it to a stronger role, and read through it.
            if (!rights.roleIds().contains(grantee.id())) {
                throw rights.refusal(
                        object, "Without MANAGE GRANTS, ownership passes only to a role below the current one.");
            }
        }
        List<Grant> grants = Grant.on(object).stream()
                .filter(grant -> grant.futureKind() == null
                        && draft.catalog().get(grant.roleId()).isLive())
                .toList();
        if (!grants.isEmpty() && command.currentGrants().isEmpty()) {
            throw ErrorCode.BAD_ARGUMENT.error("SQL execution error:\n'" + object.name()
                    + "' has grants to other roles. Add COPY CURRENT GRANTS or REVOKE CURRENT GRANTS.");
        } else if (command.currentGrants().equals("REVOKE")) {
            grants.forEach(grant -> draft.setProperty(object.id(), grant.key(), null));
        }
        draft.setProperty(object.id(), Roles.OWNER, Long.toString(grantee.id()));
    }

    private Stream<Grant> grants(CatalogObject object, Privilege privilege) {
        return Grant.on(object).stream()
                .filter(grant -> grant.futureKind() == null
                        && grant.privilege() == privilege
                        && draft.catalog().get(grant.roleId()).isLive());
    }
}
