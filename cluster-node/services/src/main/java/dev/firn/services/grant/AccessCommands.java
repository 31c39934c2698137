package dev.firn.services.grant;

import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.result.Status;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.AccessCommand;

/** Sends each statement on users, roles and grants to the class that carries it out. */
public final class AccessCommands {
    private AccessCommands() {}

    public static Outcome run(StatementContext context, AccessCommand command) {
        if (!(command instanceof AccessCommand.Listing || command instanceof AccessCommand.UseSecondaryRoles)) {
            context.commitTransaction();
        }
        return switch (command) {
            case AccessCommand.CreatePrincipal create -> Principals.create(context, create);
            case AccessCommand.AlterPrincipal alter -> Principals.alter(context, alter);
            case AccessCommand.DropPrincipal drop -> Principals.drop(context, drop);
            case AccessCommand.AddToken add -> Tokens.add(context, add);
            case AccessCommand.RemoveToken remove -> Tokens.remove(context, remove);
            case AccessCommand.ShowTokens show -> Tokens.show(context, show);
            case AccessCommand.GrantRoles grant -> Principals.grantRoles(context, grant);
            case AccessCommand.GrantPrivileges grant -> Granting.run(context, grant);
            case AccessCommand.ShowGrantsOn show -> GrantListings.on(context, show.on());
            case AccessCommand.ShowGrants show -> GrantListings.show(context, show);
            case AccessCommand.DescribeUser describe -> GrantListings.describeUser(context, describe.name());
            case AccessCommand.UseSecondaryRoles use -> {
                context.session().actAs(context.session().identity().withSecondaryRoles(use.all()));
                yield Status.done(StatementKind.USE);
            }
        };
    }
}
