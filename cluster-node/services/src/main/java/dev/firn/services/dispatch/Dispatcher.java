package dev.firn.services.dispatch;

import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.control.SessionCommands;
import dev.firn.services.control.UseCommand;
import dev.firn.services.ddl.Alterations;
import dev.firn.services.ddl.Clones;
import dev.firn.services.ddl.Containers;
import dev.firn.services.ddl.Drops;
import dev.firn.services.ddl.FileObjects;
import dev.firn.services.ddl.StorageCommands;
import dev.firn.services.ddl.StoredCode;
import dev.firn.services.ddl.Tables;
import dev.firn.services.ddl.WarehouseCommands;
import dev.firn.services.dml.Explanations;
import dev.firn.services.dml.Queries;
import dev.firn.services.dml.RowChanges;
import dev.firn.services.grant.AccessCommands;
import dev.firn.services.load.CopyCommand;
import dev.firn.services.load.StageCommands;
import dev.firn.services.load.UnloadCommand;
import dev.firn.services.result.Status;
import dev.firn.services.show.Descriptions;
import dev.firn.services.show.Listings;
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
import dev.firn.sql.command.StorageCommand;
import dev.firn.sql.command.Truncate;
import dev.firn.sql.command.Undrop;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.Query;
import dev.firn.sql.syntax.Statement;

/** Sends each statement to the class that carries it out. */
final class Dispatcher {
    private Dispatcher() {}

    static Outcome execute(StatementContext context, Statement statement) {
        return switch (statement) {
            case Query query -> Queries.run(context, query);
            case Change change -> RowChanges.run(context, change, StatementTypes.kind(change));
            case Statement.Explain explain -> Explanations.run(context, explain);
            case Statement.Command command -> command(context, (Command) command);
        };
    }

    private static Outcome command(StatementContext context, Command command) {
        Clearance.check(context, command);
        if (command instanceof Create
                || command instanceof Alter
                || command instanceof Drop
                || command instanceof Undrop) {
            context.commitTransaction();
        }
        return switch (command) {
            case Create.Container container -> Containers.create(context, container);
            case Create.Table table -> Tables.create(context, table);
            case Create.TableLike like -> Tables.createLike(context, like);
            case Create.TableFromTemplate template -> FileObjects.createTable(context, template);
            case Create.FileObject object -> FileObjects.create(context, object);
            case Create.Clone clone -> Clones.create(context, clone);
            case Create.View view -> StoredCode.createView(context, view);
            case Create.SqlFunction function -> StoredCode.createFunction(context, function);
            case Create.Sequence sequence -> StoredCode.createSequence(context, sequence);
            case Create.Warehouse warehouse -> WarehouseCommands.create(context, warehouse);
            case Alter alter -> Alterations.alter(context, alter);
            case Drop drop -> Drops.drop(context, drop);
            case Undrop undrop -> Drops.undrop(context, undrop);
            case StorageCommand storage -> StorageCommands.run(context, storage);
            case Truncate truncate -> RowChanges.truncate(context, truncate);
            case AccessCommand access -> AccessCommands.run(context, access);
            case Show show -> Listings.show(context, show);
            case Describe describe -> Descriptions.describe(context, describe);
            case SessionCommand.Use use -> UseCommand.run(context, use);
            case SessionCommand.AlterSession alter -> SessionCommands.alterSession(context, alter.settings());
            case SessionCommand.AlterAccount alter -> Alterations.alterAccount(context, alter.settings());
            case SessionCommand.SetVariables set -> SessionCommands.set(context, set);
            case SessionCommand.UnsetVariables unset -> SessionCommands.unset(context, unset);
            case SessionCommand.Begin begin -> SessionCommands.begin(context, begin);
            case SessionCommand.Commit _ -> SessionCommands.commit(context);
            case SessionCommand.Rollback _ -> SessionCommands.rollback(context);
            case StageCommand.Put put -> StageCommands.put(context, put);
            case StageCommand.Get get -> StageCommands.get(context, get);
            case StageCommand.ListFiles list -> StageCommands.list(context, list);
            case StageCommand.Remove remove -> StageCommands.remove(context, remove);
            case StageCommand.Unload unload -> UnloadCommand.run(context, unload);
            case StageCommand.Copy copy -> CopyCommand.run(context, copy);
        };
    }

    /** Changes nothing. */
    static Outcome describe(StatementContext context, Statement statement) {
        StatementKind kind = StatementTypes.kind(statement);
        return switch (statement) {
            case Query query -> Queries.describe(context, query);
            case Change change -> RowChanges.describe(context, change, kind);
            case Statement.Explain _, Show _, Describe _, AccessCommand.Listing _, StageCommand.ListFiles _ ->
                new Outcome.Description(kind, ((Outcome.Rows) execute(context, statement)).columns(), 0, false);
            default -> new Outcome.Description(kind, Status.columns(), 0, false);
        };
    }
}
