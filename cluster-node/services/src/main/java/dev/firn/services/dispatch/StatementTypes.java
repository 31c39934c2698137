package dev.firn.services.dispatch;

import dev.firn.services.api.StatementKind;
import dev.firn.sql.command.AccessCommand;
import dev.firn.sql.command.Alter;
import dev.firn.sql.command.Create;
import dev.firn.sql.command.Describe;
import dev.firn.sql.command.Drop;
import dev.firn.sql.command.SessionCommand;
import dev.firn.sql.command.Show;
import dev.firn.sql.command.StageCommand;
import dev.firn.sql.command.StorageCommand;
import dev.firn.sql.command.Truncate;
import dev.firn.sql.command.Undrop;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.Query;
import dev.firn.sql.syntax.Statement;

/** What clients and the query history call a statement. */
final class StatementTypes {
    private StatementTypes() {}

    static StatementKind kind(Statement statement) {
        return switch (statement) {
            case Query _, Statement.Explain _ -> StatementKind.SELECT;
            case Change.Insert _ -> StatementKind.INSERT;
            case Change.Update _ -> StatementKind.UPDATE;
            case Change.Delete _ -> StatementKind.DELETE;
            case Change.Merge _ -> StatementKind.MERGE;
            case Describe _, AccessCommand.DescribeUser _ -> StatementKind.DESCRIBE;
            case Show _, AccessCommand.Listing _ -> StatementKind.SHOW;
            case SessionCommand.Use _, AccessCommand.UseSecondaryRoles _ -> StatementKind.USE;
            case SessionCommand.Begin _, SessionCommand.Commit _, SessionCommand.Rollback _ ->
                StatementKind.TRANSACTION;
            case SessionCommand _ -> StatementKind.ALTER_SESSION;
            case StageCommand.Put _ -> StatementKind.PUT;
            case StageCommand.Get _ -> StatementKind.GET;
            case StageCommand.ListFiles _ -> StatementKind.LIST;
            case StageCommand.Remove _ -> StatementKind.REMOVE;
            case StageCommand.Unload _ -> StatementKind.SELECT;
            case StageCommand.Copy _ -> StatementKind.COPY;
            case Statement.Command _ -> StatementKind.DDL;
        };
    }

    static String queryType(Statement statement) {
        return switch (statement) {
            case Statement.Explain _ -> "EXPLAIN";
            case Create.Table table when table.query() != null -> "CREATE_TABLE_AS_SELECT";
            case Create create -> "CREATE_" + create.header().type();
            case Alter alter -> "ALTER_" + alter.type();
            case StorageCommand.Recover _ -> "CREATE_TABLE";
            case StorageCommand.PurgeHistory _ -> "ALTER_TABLE";
            case StageCommand.Unload _ -> "UNLOAD";
            case Drop _ -> "DROP";
            case AccessCommand.CreatePrincipal create -> "CREATE_" + create.kind();
            case AccessCommand.AlterPrincipal alter -> "ALTER_" + alter.kind();
            case AccessCommand.DropPrincipal drop -> "DROP_" + drop.kind();
            case AccessCommand.AddToken _, AccessCommand.RemoveToken _ -> "ALTER_USER";
            case AccessCommand.GrantRoles grant -> grant.revoke() ? "REVOKE" : "GRANT";
            case AccessCommand.GrantPrivileges grant -> grant.revoke() ? "REVOKE" : "GRANT";
            case Undrop _ -> "RESTORE";
            case Truncate _ -> "TRUNCATE_TABLE";
            case SessionCommand.Begin _ -> "BEGIN_TRANSACTION";
            case SessionCommand.Commit _ -> "COMMIT";
            case SessionCommand.Rollback _ -> "ROLLBACK";
            case SessionCommand.SetVariables _ -> "SET";
            case SessionCommand.UnsetVariables _ -> "UNSET";
            case SessionCommand.AlterAccount _ -> "ALTER_ACCOUNT";
            case StageCommand.Put _, StageCommand.Get _, StageCommand.ListFiles _, StageCommand.Remove _ ->
                kind(statement) + "_FILES";
            default -> kind(statement).name();
        };
    }
}
