package dev.firn.services.show;

import dev.firn.services.api.Outcome;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Constraint;
import dev.firn.sql.command.Show;

/** Sends each SHOW to the class that lists its subject. */
public final class Listings {
    private Listings() {}

    public static Outcome show(StatementContext context, Show show) {
        Selection selection = new Selection(context, show);
        return switch (show.subject()) {
            case "DATABASES" -> ContainerListings.databases(selection);
            case "SCHEMAS" -> ContainerListings.schemas(selection);
            case "TABLES" -> ObjectListings.tables(selection);
            case "VIEWS" -> ObjectListings.views(selection);
            case "OBJECTS" -> ObjectListings.objects(selection);
            case "SEQUENCES" -> ObjectListings.sequences(selection);
            case "USER FUNCTIONS" -> FunctionListings.functions(selection, false);
            case "FUNCTIONS" -> FunctionListings.functions(selection, true);
            case "PROCEDURES", "USER PROCEDURES" -> FunctionListings.procedures(selection);
            case "INDEXES" -> FunctionListings.indexes(selection);
            case "STAGES" -> FileListings.stages(selection);
            case "FILE FORMATS" -> FileListings.formats(selection);
            case "COLUMNS" -> ColumnListings.columns(selection);
            case "PRIMARY KEYS" -> ColumnListings.keys(selection, Constraint.Kind.PRIMARY);
            case "UNIQUE KEYS" -> ColumnListings.keys(selection, Constraint.Kind.UNIQUE);
            case "IMPORTED KEYS" -> ColumnListings.foreignKeys(selection, false);
            case "EXPORTED KEYS" -> ColumnListings.foreignKeys(selection, true);
            case "PARAMETERS" -> SessionListings.parameters(selection);
            case "VARIABLES" -> SessionListings.variables(selection);
            case "WAREHOUSES" -> ClusterListings.warehouses(selection);
            case "NODES" -> ClusterListings.nodes(selection);
            case "USERS" -> PrincipalListings.users(selection);
            case "ROLES" -> PrincipalListings.roles(selection);
            case "LOCKS" -> SessionListings.locks(selection);
            case "TRANSACTIONS" -> SessionListings.transactions(selection);
            default -> throw show.position().unsupported("SHOW " + show.subject());
        };
    }
}
