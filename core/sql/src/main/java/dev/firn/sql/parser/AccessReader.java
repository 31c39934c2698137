package dev.firn.sql.parser;

import static dev.firn.sql.parser.ParseTrees.keyword;
import static dev.firn.sql.parser.ParseTrees.position;
import static dev.firn.sql.parser.Readers.each;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.sql.command.AccessCommand;
import dev.firn.sql.command.AccessCommand.Extent;
import dev.firn.sql.command.AccessCommand.Property;
import dev.firn.sql.grammar.SqlParser;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Reads commands on users, roles and grants. */
final class AccessReader {
    private final Readers readers;
    private final Names names;

    AccessReader(Readers readers) {
        this.readers = readers;
        this.names = readers.names();
    }

    AccessCommand command(SqlParser.AccessContext command) {
        return switch (command.getChild(0)) {
            case SqlParser.CreatePrincipalContext tree ->
                new AccessCommand.CreatePrincipal(
                        keyword(tree.kind),
                        names.object(tree.newName().objectName()),
                        tree.replace != null,
                        tree.newName().ifNotExists() != null,
                        each(tree.property(), this::property));
            case SqlParser.AlterPrincipalContext tree -> {
                List<Property> properties = each(tree.property(), this::property);
                tree.name().forEach(name -> properties.add(new Property(names.name(name), "", true, position(name))));
                yield new AccessCommand.AlterPrincipal(
                        keyword(tree.kind),
                        optional(tree.target),
                        tree.ifExists() != null,
                        properties,
                        optional(tree.renamed));
            }
            case SqlParser.DropPrincipalContext tree ->
                new AccessCommand.DropPrincipal(
                        keyword(tree.kind), names.object(tree.objectName()), tree.ifExists() != null);
            case SqlParser.AccessTokenContext tree
            when tree.add == null ->
                new AccessCommand.RemoveToken(optional(tree.objectName()), names.name(tree.name()));
            case SqlParser.AccessTokenContext tree ->
                new AccessCommand.AddToken(
                        optional(tree.objectName()), names.name(tree.name()), each(tree.property(), this::property));
            case SqlParser.GrantContext tree -> grant(tree);
            case SqlParser.ShowAccessContext tree -> show(tree);
            default -> new AccessCommand.UseSecondaryRoles(command.secondaryRoles().all != null);
        };
    }

    private Property property(SqlParser.PropertyContext tree) {
        ParseTree value = tree.getChild(2);
        String name = keyword(tree.start);
        if (tree.qualifiedName() != null) {
            return new Property(name, value.getText(), false, position(tree));
        } else if (tree.literal() == null) {
            return new Property(
                    name,
                    tree.STRING() == null ? "" : Literals.string(tree.STRING().getSymbol()),
                    true,
                    position(tree));
        } else if (tree.literal().STRING() != null) {
            return new Property(name, Literals.string(tree.literal().start), true, position(tree));
        }
        boolean isNull = value.getText().equalsIgnoreCase("NULL");
        return new Property(name, isNull ? "" : value.getText(), isNull, position(tree));
    }

    private AccessCommand grant(SqlParser.GrantContext tree) {
        boolean revoke = tree.revoke != null;
        boolean ofRoles = !tree.roles.isEmpty();
        boolean ending = tree.withOption != null || tree.current != null;
        if ((revoke && ending)
                || (!revoke && tree.cascade != null)
                || (ofRoles && (ending || tree.optionOnly != null))) {
            throw position(tree)
                    .error(ErrorCode.SYNTAX, "These options do not go with this kind of " + keyword(tree.start) + ".");
        }
        List<QualifiedName> grantees = each(tree.grantees, names::object);
        if (ofRoles) {
            return new AccessCommand.GrantRoles(revoke, each(tree.roles, names::object), tree.user != null, grantees);
        } else if (tree.user != null) {
            throw position(tree.user).unsupported("privileges granted to a user and not to a role");
        }
        return new AccessCommand.GrantPrivileges(
                revoke,
                each(tree.privilege(), AccessReader::words),
                securable(tree.securable()),
                grantees,
                tree.withOption != null || tree.optionOnly != null,
                tree.cascade != null,
                tree.current == null ? "" : keyword(tree.current));
    }

    private AccessCommand.Securable securable(SqlParser.SecurableContext tree) {
        Extent extent = tree.all != null ? Extent.ALL : tree.future != null ? Extent.FUTURE : Extent.ONE;
        String kind =
                tree.objectName() == null ? "ACCOUNT" : tree.kindWords() == null ? "TABLE" : words(tree.kindWords());
        return new AccessCommand.Securable(
                extent,
                extent == Extent.ONE ? kind : kind.replaceFirst("S$", ""),
                tree.container == null ? "" : keyword(tree.container),
                optional(tree.objectName()),
                new DefinitionReader(readers).argumentTypes(tree.argumentTypes()),
                position(tree));
    }

    private AccessCommand show(SqlParser.ShowAccessContext tree) {
        if (tree.described != null) {
            return new AccessCommand.DescribeUser(names.object(tree.objectName()));
        } else if (tree.tokens != null) {
            return new AccessCommand.ShowTokens(optional(tree.objectName()));
        } else if (tree.securable() != null) {
            return new AccessCommand.ShowGrantsOn(securable(tree.securable()));
        }
        return tree.direction == null
                ? new AccessCommand.ShowGrants(false, "TO", "USER", null)
                : new AccessCommand.ShowGrants(
                        tree.future != null, keyword(tree.direction), keyword(tree.kind), optional(tree.objectName()));
    }

    private @Nullable QualifiedName optional(SqlParser.@Nullable ObjectNameContext tree) {
        return tree == null ? null : names.object(tree);
    }

    private static String words(ParserRuleContext tree) {
        return String.join(" ", each(tree.children, ParseTree::getText)).toUpperCase(Locale.ROOT);
    }
}
