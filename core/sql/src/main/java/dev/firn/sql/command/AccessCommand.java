package dev.firn.sql.command;

import dev.firn.columnar.type.DataType;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commands on users, roles and grants. A {@code kind} is the words for an object's type, in the singular. */
public sealed interface AccessCommand extends Command {
    /** A property's value is SQL text, unless it was written as a string. An empty one unsets it. */
    record Property(String name, String value, boolean isString, Position position) {}

    record CreatePrincipal(
            String kind, QualifiedName name, boolean orReplace, boolean ifNotExists, List<Property> properties)
            implements AccessCommand {}

    /** No {@code name} means the session's user. */
    record AlterPrincipal(
            String kind,
            @Nullable QualifiedName name,
            boolean ifExists,
            List<Property> properties,
            @Nullable QualifiedName newName)
            implements AccessCommand {}

    record DropPrincipal(String kind, QualifiedName name, boolean ifExists) implements AccessCommand {}

    record AddToken(@Nullable QualifiedName user, String name, List<Property> properties) implements AccessCommand {}

    record RemoveToken(@Nullable QualifiedName user, String name) implements AccessCommand {}

    record GrantRoles(boolean revoke, List<QualifiedName> roles, boolean toUser, List<QualifiedName> grantees)
            implements AccessCommand {}

    /**
     * GRANT or REVOKE of privileges.
     *
     * @param option WITH GRANT OPTION, or GRANT OPTION FOR
     * @param currentGrants COPY or REVOKE, for a change of owner; otherwise empty
     */
    record GrantPrivileges(
            boolean revoke,
            List<String> privileges,
            Securable on,
            List<QualifiedName> grantees,
            boolean option,
            boolean cascade,
            String currentGrants)
            implements AccessCommand {}

    /** One object, or those of a kind within the database or schema {@code name}. The account has no name. */
    record Securable(
            Extent extent,
            String kind,
            String containerKind,
            @Nullable QualifiedName name,
            List<DataType> argumentTypes,
            Position position) {}

    /** Which objects a grant is on. */
    enum Extent {
        ONE,
        ALL,
        FUTURE
    }

    record UseSecondaryRoles(boolean all) implements AccessCommand {}

    /** Those that change nothing. */
    sealed interface Listing extends AccessCommand {}

    record ShowGrantsOn(Securable on) implements Listing {}

    /** {@code direction} is TO, OF or IN. No {@code name} means the session's user. */
    record ShowGrants(
            boolean future,
            String direction,
            String kind,
            @Nullable QualifiedName name) implements Listing {}

    record ShowTokens(@Nullable QualifiedName user) implements Listing {}

    record DescribeUser(QualifiedName name) implements Listing {}
}
