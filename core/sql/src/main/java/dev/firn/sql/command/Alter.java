package dev.firn.sql.command;

import dev.firn.columnar.type.DataType;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.TimeTravel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ALTER or COMMENT ON a named object. {@code argumentTypes} pick one overload of a function. */
public record Alter(ObjectType type, boolean ifExists, QualifiedName name, List<DataType> argumentTypes, Action action)
        implements Command {
    /** What changes. */
    public sealed interface Action {}

    /** An action on a table's columns or keys. */
    public sealed interface ColumnAction extends Action {}

    /** What only a warehouse can be told. */
    public enum WarehouseAction implements Action {
        SUSPEND,
        RESUME,
        RESUME_IF_SUSPENDED,
        ABORT_ALL_QUERIES
    }

    public record Rename(QualifiedName newName) implements Action {}

    /** An action on a table's clustering. */
    public sealed interface ClusteringAction extends Action {}

    /** The key's expressions as they were written; none to drop it. */
    public record ClusterBy(List<String> expressions) implements ClusteringAction {}

    public record SetReclustering(boolean resumed) implements ClusteringAction {}

    public record Recluster() implements ClusteringAction {}

    public record Swap(QualifiedName other) implements Action {}

    public record Configure(Settings settings) implements Action {}

    public record Compact() implements Action {}

    public record Restore(TimeTravel point) implements Action {}

    public record AddColumns(boolean ifNotExists, List<ColumnDefinition> columns, List<Constraint> constraints)
            implements ColumnAction {}

    public record DropColumns(boolean ifExists, List<String> columns) implements ColumnAction {}

    public record RenameColumn(String column, String newName) implements ColumnAction {}

    public record AlterColumns(List<ColumnChange> changes) implements ColumnAction {}

    public record AddConstraint(Constraint constraint) implements ColumnAction {}

    /** Picks a key by its name, or else by its kind and columns. */
    public record DropConstraint(@Nullable String name, Constraint.@Nullable Kind kind, List<String> columns)
            implements ColumnAction {}

    public record RenameConstraint(String name, String newName) implements ColumnAction {}

    /** One change to one column. */
    public sealed interface ColumnChange {
        String column();
    }

    public record SetType(String column, DataType type) implements ColumnChange {}

    public record SetNullable(String column, boolean nullable) implements ColumnChange {}

    public record SetDefault(String column, @Nullable String text) implements ColumnChange {}

    public record SetComment(String column, @Nullable String comment) implements ColumnChange {}
}
