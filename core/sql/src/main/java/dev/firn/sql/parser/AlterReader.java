package dev.firn.sql.parser;

import static dev.firn.sql.parser.ParseTrees.keyword;
import static dev.firn.sql.parser.ParseTrees.position;
import static dev.firn.sql.parser.Readers.each;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.sql.command.Alter;
import dev.firn.sql.command.Constraint;
import dev.firn.sql.command.ObjectType;
import dev.firn.sql.command.Option;
import dev.firn.sql.command.Settings;
import dev.firn.sql.grammar.SqlParser;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.TimeTravel;
import java.util.List;

/** Reads ALTER of a named object, and COMMENT ON, which is another way to write it. */
final class AlterReader {
    private final Readers readers;
    private final Names names;
    private final DefinitionReader definitions;

    AlterReader(Readers readers) {
        this.readers = readers;
        this.names = readers.names();
        this.definitions = new DefinitionReader(readers);
    }

    Alter alter(SqlParser.AlterContext tree) {
        return new Alter(
                DefinitionReader.type(tree.objectType().start),
                tree.ifExists() != null,
                names.object(tree.target),
                definitions.argumentTypes(tree.argumentTypes()),
                action(tree));
    }

    Alter warehouse(SqlParser.AlterWarehouseContext tree) {
        Alter.WarehouseAction action =
                tree.ifSuspended == null ? Alter.WarehouseAction.RESUME : Alter.WarehouseAction.RESUME_IF_SUSPENDED;
        if (tree.suspend != null || tree.abort != null) {
            action = tree.abort == null ? Alter.WarehouseAction.SUSPEND : Alter.WarehouseAction.ABORT_ALL_QUERIES;
        }
        return new Alter(
                ObjectType.WAREHOUSE, tree.ifExists() != null, names.object(tree.objectName()), List.of(), action);
    }

    Alter comment(SqlParser.CommentOnContext tree) {
        QualifiedName name = names.object(tree.objectName());
        String comment = Literals.string(tree.STRING().getSymbol());
        boolean ifExists = tree.ifExists() != null;
        if (tree.objectType() != null) {
            Settings settings = new Settings(List.of(Option.of("COMMENT", comment, position(tree))), List.of());
            return new Alter(
                    DefinitionReader.type(tree.objectType().start),
                    ifExists,
                    name,
                    definitions.argumentTypes(tree.argumentTypes()),
                    new Alter.Configure(settings));
        } else if (name.isSimple()) {
            throw name.position().error(ErrorCode.SYNTAX, "Name the column with its table, as in T.C.");
        }
        return new Alter(
                ObjectType.TABLE,
                ifExists,
                new QualifiedName(name.qualifier(), name.position()),
                List.of(),
                new Alter.AlterColumns(List.of(new Alter.SetComment(name.last(), comment))));
    }

    private Alter.Action action(SqlParser.AlterContext tree) {
        if (tree.renamed != null) {
            return new Alter.Rename(names.object(tree.renamed));
        } else if (tree.swapped != null) {
            return new Alter.Swap(names.object(tree.swapped));
        } else if (tree.compact != null) {
            return new Alter.Compact();
        } else if (tree.clusterBy() != null) {
            return new Alter.ClusterBy(each(tree.clusterBy().expression(), ParseTrees::text));
        } else if (tree.clustering != null) {
            return switch (keyword(tree.clustering)) {
                case "DROP" -> new Alter.ClusterBy(List.of());
                case "RECLUSTER" -> new Alter.Recluster();
                default -> new Alter.SetReclustering(keyword(tree.clustering).equals("RESUME"));
            };
        } else if (tree.settings() != null) {
            return new Alter.Configure(definitions.settings(tree.settings()));
        }
        TimeTravel point = readers.from().timeTravel(tree.timeTravel());
        return point == null ? columnAction(tree.columnAction()) : new Alter.Restore(point);
    }

    private Alter.ColumnAction columnAction(SqlParser.ColumnActionContext action) {
        return switch (action) {
            case SqlParser.AddConstraintContext tree ->
                new Alter.AddConstraint(definitions.constraint(tree.tableConstraint()));
            case SqlParser.AddColumnsContext tree -> {
                List<SqlParser.ColumnDefinitionContext> columns = tree.columnDefinitions() == null
                        ? tree.columnDefinition()
                        : tree.columnDefinitions().columnDefinition();
                yield new Alter.AddColumns(
                        tree.ifNotExists() != null,
                        each(columns, definitions::column),
                        definitions.inlineConstraints(columns));
            }
            case SqlParser.DropConstraintContext tree ->
                tree.key == null
                        ? new Alter.DropConstraint(names.name(tree.name()), null, List.of())
                        : new Alter.DropConstraint(
                                null, Constraint.Kind.valueOf(keyword(tree.key)), names.list(tree.nameList()));
            case SqlParser.DropColumnsContext tree ->
                new Alter.DropColumns(tree.ifExists() != null, each(tree.name(), names::name));
            case SqlParser.RenamePartContext tree ->
                tree.constraint == null
                        ? new Alter.RenameColumn(names.name(tree.name(0)), names.name(tree.name(1)))
                        : new Alter.RenameConstraint(names.name(tree.name(0)), names.name(tree.name(1)));
            case SqlParser.AlterColumnsContext tree ->
                new Alter.AlterColumns(each(tree.columnChanges().columnChange(), this::columnChange));
            default -> throw new IllegalArgumentException(action.getText());
        };
    }

    private Alter.ColumnChange columnChange(SqlParser.ColumnChangeContext tree) {
        String column = names.name(tree.name());
        if (tree.notNull != null) {
            return new Alter.SetNullable(column, tree.dropped != null);
        } else if (tree.noDefault != null || tree.expression() != null) {
            return new Alter.SetDefault(column, tree.noDefault != null ? null : ParseTrees.text(tree.expression()));
        } else if (tree.dataType() != null) {
            return new Alter.SetType(column, definitions.dataType(tree.dataType()));
        }
        return new Alter.SetComment(
                column,
                tree.STRING() == null ? null : Literals.string(tree.STRING().getSymbol()));
    }
}
