package dev.firn.sql.parser;

import static dev.firn.sql.parser.ParseTrees.keyword;
import static dev.firn.sql.parser.ParseTrees.position;
import static dev.firn.sql.parser.Readers.each;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.sql.command.ColumnDefinition;
import dev.firn.sql.command.Constraint;
import dev.firn.sql.command.Create;
import dev.firn.sql.command.ObjectType;
import dev.firn.sql.command.Option;
import dev.firn.sql.command.Settings;
import dev.firn.sql.grammar.SqlParser;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads CREATE, and the columns, keys and options that other commands share with it. */
final class DefinitionReader {
    private final Readers readers;
    private final Names names;

    DefinitionReader(Readers readers) {
        this.readers = readers;
        this.names = readers.names();
    }

    static ObjectType type(Token word) {
        return keyword(word).equals("FILE") ? ObjectType.FILE_FORMAT : ObjectType.valueOf(keyword(word));
    }

    Create create(SqlParser.CreateContext tree) {
        if (tree.createContainer() != null) {
            SqlParser.CreateContainerContext container = tree.createContainer();
            Create.Header header =
                    header(tree, container.start, container.newName(), createOptions(container.createOption()));
            return container.cloneSource() == null
                    ? new Create.Container(header)
                    : cloneOf(header, container.cloneSource());
        } else if (tree.createTable() != null) {
            SqlParser.CreateTableContext table = tree.createTable();
            return table(header(tree, table.start, table.newName(), createOptions(table.createOption())), table);
        } else if (tree.createFileObject() != null) {
            SqlParser.CreateFileObjectContext object = tree.createFileObject();
            return new Create.FileObject(header(tree, object.type, object.newName(), options(object.option())));
        } else if (tree.createView() != null) {
            SqlParser.CreateViewContext view = tree.createView();
            return new Create.View(
                    header(tree, view.start, view.newName(), createOptions(view.createOption())),
                    columns(view.columnDefinitions()),
                    ParseTrees.text(view.query()));
        } else if (tree.createWarehouse() != null) {
            SqlParser.CreateWarehouseContext warehouse = tree.createWarehouse();
            return new Create.Warehouse(
                    header(tree, warehouse.start, warehouse.newName(), options(warehouse.option())));
        } else if (tree.createFunction() != null) {
            SqlParser.CreateFunctionContext function = tree.createFunction();
            List<Option> options = options(function.option());
            if (function.copyGrants != null) {
                options.add(copyGrants(function.copyGrants));
            }
            return function(header(tree, function.start, function.newName(), options), function);
        }
        SqlParser.CreateSequenceContext sequence = tree.createSequence();
        List<Option> options = sequenceOptions(sequence.sequenceOption());
        options.addAll(options(sequence.option()));
        return new Create.Sequence(header(tree, sequence.start, sequence.newName(), options));
    }

    private Create.Header header(
            SqlParser.CreateContext tree, Token type, SqlParser.NewNameContext name, List<Option> options) {
        if (tree.replace != null && name.ifNotExists() != null) {
            throw position(name).error(ErrorCode.SYNTAX, "options IF NOT EXISTS and OR REPLACE are incompatible.");
        }
        Create.Lifetime lifetime = tree.lifetime == null
                ? Create.Lifetime.PERMANENT
                : keyword(tree.lifetime).equals("TRANSIENT") ? Create.Lifetime.TRANSIENT : Create.Lifetime.TEMPORARY;
        return new Create.Header(
                type(type),
                names.object(name.objectName()),
                tree.replace != null,
                name.ifNotExists() != null,
                lifetime,
                options);
    }

    private Create cloneOf(Create.Header header, SqlParser.CloneSourceContext tree) {
        return new Create.Clone(
                header,
                names.object(tree.objectName()),
                readers.from().timeTravel(tree.timeTravel()),
                tree.skip != null);
    }

    private Create table(Create.Header header, SqlParser.CreateTableContext tree) {
        if (tree.cloneSource() != null) {
            return cloneOf(header, tree.cloneSource());
        } else if (tree.template != null) {
            return new Create.TableFromTemplate(header, readers.queries().query(tree.template));
        } else if (tree.like != null) {
            return new Create.TableLike(header, names.object(tree.like));
        }
        Query query = tree.query() == null ? null : readers.queries().query(tree.query());
        SqlParser.TableElementsContext elements = tree.tableElements();
        if (elements == null) {
            return new Create.Table(header, List.of(), List.of(), query);
        }
        List<Constraint> constraints = inlineConstraints(elements.columnDefinition());
        constraints.addAll(each(elements.tableConstraint(), this::constraint));
        return new Create.Table(header, each(elements.columnDefinition(), this::column), constraints, query);
    }

    private Create function(Create.Header header, SqlParser.CreateFunctionContext tree) {
        List<ColumnDefinition> results = tree.results != null
                ? columns(tree.results)
                : List.of(new ColumnDefinition(
                        header.name().last(), dataType(tree.dataType()), true, null, null, null, position(tree)));
        return new Create.SqlFunction(
                header,
                columns(tree.parameters),
                tree.results != null,
                results,
                Literals.string(tree.STRING().getSymbol()));
    }

    private List<ColumnDefinition> columns(SqlParser.@Nullable ColumnDefinitionsContext tree) {
        return tree == null ? List.of() : each(tree.columnDefinition(), this::column);
    }

    ColumnDefinition column(SqlParser.ColumnDefinitionContext tree) {
        boolean nullable = true;
        String defaultText = null;
        List<Option> identity = null;
        String comment = null;
        for (SqlParser.ColumnOptionContext option : tree.columnOption()) {
            if (option.nullable != null) {
                nullable = option.not == null;
            } else if (option.expression() != null) {
                defaultText = ParseTrees.text(option.expression());
            } else if (option.STRING() != null) {
                comment = Literals.string(option.STRING().getSymbol());
            } else if (option.identity != null) {
                identity = sequenceOptions(option.sequenceOption());
                if (!option.signedInteger().isEmpty()) {
                    identity.add(Option.of("START", option.signedInteger(0).getText(), position(option)));
                    identity.add(Option.of("INCREMENT", option.signedInteger(1).getText(), position(option)));
                }
            }
        }
        if (defaultText != null && identity != null) {
            throw position(tree).error(ErrorCode.SYNTAX, "A column cannot have both DEFAULT and AUTOINCREMENT.");
        }
        DataType type = tree.dataType() == null ? null : dataType(tree.dataType());
        return new ColumnDefinition(
                names.name(tree.name()), type, nullable, defaultText, identity, comment, position(tree));
    }

    List<Constraint> inlineConstraints(List<SqlParser.ColumnDefinitionContext> columns) {
        List<Constraint> constraints = new ArrayList<>();
        for (SqlParser.ColumnDefinitionContext column : columns) {
            for (SqlParser.ColumnOptionContext option : column.columnOption()) {
                if (option.key != null || option.references() != null) {
                    constraints.add(constraint(
                            option.name(), option.key, List.of(names.name(column.name())), option.references()));
                }
            }
        }
        return constraints;
    }

    Constraint constraint(SqlParser.TableConstraintContext tree) {
        return constraint(tree.name(), tree.key, names.list(tree.nameList()), tree.references());
    }

    private Constraint constraint(
            SqlParser.@Nullable NameContext name,
            @Nullable Token key,
            List<String> columns,
            SqlParser.@Nullable ReferencesContext parent) {
        return new Constraint(
                name == null ? null : names.name(name),
                key == null ? Constraint.Kind.FOREIGN : Constraint.Kind.valueOf(keyword(key)),
                columns,
                parent == null ? null : names.object(parent.objectName()),
                parent == null ? List.of() : names.list(parent.nameList()));
    }

    DataType dataType(SqlParser.DataTypeContext tree) {
        return Types.read(tree, readers.options());
    }

    List<DataType> argumentTypes(SqlParser.@Nullable ArgumentTypesContext tree) {
        return tree == null ? List.of() : each(tree.dataType(), this::dataType);
    }

    Settings settings(SqlParser.SettingsContext tree) {
        return new Settings(options(tree.option()), each(tree.name(), name -> keyword(name.start)));
    }

    List<Option> options(List<SqlParser.OptionContext> trees) {
        return each(
                trees,
                tree -> new Option(
                        keyword(tree.start),
                        each(tree.scalar(), this::scalar),
                        options(tree.option()),
                        position(tree)));
    }

    String scalar(SqlParser.ScalarContext tree) {
        if (tree.STRING() != null) {
            return Literals.string(tree.start);
        }
        return tree.pathKey().size() != 1 ? tree.getText() : names.name(tree);
    }

    private List<Option> createOptions(List<SqlParser.CreateOptionContext> trees) {
        List<Option> options = new ArrayList<>();
        for (SqlParser.CreateOptionContext tree : trees) {
            if (tree.clusterBy() != null) {
                options.add(new Option(
                        Create.CLUSTER_BY,
                        each(tree.clusterBy().expression(), ParseTrees::text),
                        List.of(),
                        position(tree)));
            } else if (tree.option() != null) {
                options.addAll(options(List.of(tree.option())));
            } else {
                options.add(copyGrants(tree.start));
            }
        }
        return options;
    }

    private static Option copyGrants(Token start) {
        return Option.of(Create.COPY_GRANTS, "TRUE", position(start));
    }

    private static List<Option> sequenceOptions(List<SqlParser.SequenceOptionContext> trees) {
        return trees.stream()
                .filter(tree -> tree.key != null)
                .map(tree -> Option.of(keyword(tree.key), tree.signedInteger().getText(), position(tree)))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
