package dev.firn.services.dispatch;

import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.AccessCommand;
import dev.firn.sql.command.Alter;
import dev.firn.sql.command.Command;
import dev.firn.sql.command.Create;
import dev.firn.sql.command.Describe;
import dev.firn.sql.command.Drop;
import dev.firn.sql.command.SessionCommand;
import dev.firn.sql.command.Show;
import dev.firn.sql.command.StageCommand;
import dev.firn.sql.command.Truncate;
import dev.firn.sql.command.Undrop;

/**
 * The first check of a command. Those listed here find their objects through {@code Names}, which checks privileges, or
 * touch only their own session. Any other needs ACCOUNTADMIN, so a new command is never open by mistake.
 */
final class Clearance {
    private Clearance() {}

    static void check(StatementContext context, Command command) {
        boolean checkedLater = switch (command) {
            case SessionCommand.AlterAccount _ -> false;
            case SessionCommand _, AccessCommand _, StageCommand _ -> true;
            case Create _, Alter _, Drop _, Undrop _, Truncate _, Show _, Describe _ -> true;
            default -> false;
        };
        if (!checkedLater) {
            context.latestRights().requireAdministrator();
        }
    }
}
