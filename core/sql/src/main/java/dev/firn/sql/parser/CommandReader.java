package dev.firn.sql.parser;

import static dev.firn.sql.parser.ParseTrees.keyword;
import static dev.firn.sql.parser.ParseTrees.position;
import static dev.firn.sql.parser.Readers.each;

import dev.firn.sql.command.Command;
import dev.firn.sql.command.Create;
import dev.firn.sql.command.Describe;
import dev.firn.sql.command.Drop;
import dev.firn.sql.command.ObjectType;
import dev.firn.sql.command.Option;
import dev.firn.sql.command.SessionCommand;
import dev.firn.sql.command.Show;
import dev.firn.sql.command.StorageCommand;
import dev.firn.sql.command.Truncate;
import dev.firn.sql.command.Undrop;
import dev.firn.sql.grammar.SqlParser;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads the statements that are neither queries nor changes to rows. */
final class CommandReader {

    private final Readers readers;
    private final Names names;
    private final DefinitionReader definitions;

    CommandReader(Readers readers) {
        this.readers = readers;
        this.names = readers.names();
        this.definitions = new DefinitionReader(readers);
    }

    Command command(SqlParser.CommandContext command) {
        return switch (command.getChild(ParserRuleContext.class, 0)) {
            case SqlParser.CreateContext tree -> create(tree);
            case SqlParser.PurgeHistoryContext tree -> new StorageCommand.PurgeHistory(names.object(tree.objectName()));
            case SqlParser.AlterContext tree -> new AlterReader(readers).alter(tree);
            case SqlParser.AlterWarehouseContext tree -> new AlterReader(readers).warehouse(tree);
            case SqlParser.CommentOnContext tree -> new AlterReader(readers).comment(tree);
            case SqlParser.DropContext tree ->
                new Drop(
                        DefinitionReader.type(tree.objectType().start),
                        tree.ifExists() != null,
                        names.object(tree.objectName()),
                        definitions.argumentTypes(tree.argumentTypes()),
                        tree.restrict != null);
            case SqlParser.UndropContext tree -> undrop(tree);
            case SqlParser.TruncateContext tree ->
                new Truncate(tree.ifExists() != null, names.object(tree.objectName()));
            case SqlParser.DescribeContext tree ->
                new Describe(
                        tree.objectType() == null ? ObjectType.TABLE : DefinitionReader.type(tree.objectType().start),
                        names.object(tree.objectName()),
                        definitions.argumentTypes(tree.argumentTypes()));
            case SqlParser.AccessContext tree -> new AccessReader(readers).command(tree);
            case SqlParser.ShowContext tree -> show(tree);
            case SqlParser.PutContext tree -> new StageReader(readers).put(tree);
            case SqlParser.GetContext tree -> new StageReader(readers).get(tree);
            case SqlParser.StageFilesContext tree -> new StageReader(readers).listOrRemove(tree);
            case SqlParser.CopyContext tree -> new StageReader(readers).copy(tree);
            case SqlParser.UnloadContext tree -> new StageReader(readers).unload(tree);
            case ParserRuleContext tree -> sessionCommand(tree);
        };
    }

    private Command create(SqlParser.CreateContext tree) {
        Create create = definitions.create(tree);
        if (create instanceof Create.Clone clone) {
            SqlParser.CloneSourceContext source = tree.createTable() == null
                    ? tree.createContainer().cloneSource()
                    : tree.createTable().cloneSource();
            return source.failsafe == null ? clone : new StorageCommand.Recover(clone);
        }
        return create;
    }

    private Undrop undrop(SqlParser.UndropContext tree) {
        SqlParser.ObjectNameContext name = tree.objectName();
        String id = name == null ? tree.INTEGER().getText() : name.text() == null ? "" : names.text(name.text());
        return name == null || id.matches("[0-9]+")
                ? new Undrop(
                        DefinitionReader.type(tree.type),
                        null,
                        Option.of("An id", id, position(tree)).number())
                : new Undrop(DefinitionReader.type(tree.type), names.object(name), 0);
    }

    private SessionCommand sessionCommand(ParserRuleContext command) {
        return switch (command) {
            case SqlParser.UseContext tree -> {
                QualifiedName name = names.object(tree.objectName());
                ObjectType implied = name.isSimple() ? ObjectType.DATABASE : ObjectType.SCHEMA;
                yield new SessionCommand.Use(tree.type == null ? implied : DefinitionReader.type(tree.type), name);
            }
            case SqlParser.AlterParametersContext tree ->
                tree.account == null
                        ? new SessionCommand.AlterSession(definitions.settings(tree.settings()))
                        : new SessionCommand.AlterAccount(definitions.settings(tree.settings()));
            case SqlParser.SetVariablesContext tree -> setVariables(tree);
            case SqlParser.UnsetVariablesContext tree ->
                new SessionCommand.UnsetVariables(variables(tree.name(), tree.nameList()));
            case SqlParser.TransactionContext tree ->
                switch (keyword(tree.start)) {
                    case "COMMIT" -> new SessionCommand.Commit();
                    case "ROLLBACK" -> new SessionCommand.Rollback();
                    default -> new SessionCommand.Begin(tree.name() == null ? "" : names.name(tree.name()));
                };
            default -> throw new IllegalArgumentException(command.getText());
        };
    }

    private SessionCommand setVariables(SqlParser.SetVariablesContext tree) {
        List<String> variables = variables(tree.name(), tree.nameList());
        Expression value = readers.expressions().expression(tree.expression());
        if (value instanceof Expression.Subquery subquery && variables.size() > 1) {
            return new SessionCommand.SetVariables(variables, subquery.query());
        }
        List<Query.SelectItem> items =
                each(ExpressionReader.fields(value), field -> new Query.SelectItem(field, null, ""));
        return new SessionCommand.SetVariables(
                variables, new Query.Select(false, items, null, null, null, null, null, position(tree)));
    }

    private List<String> variables(SqlParser.@Nullable NameContext one, SqlParser.@Nullable NameListContext several) {
        return one == null ? names.list(several) : List.of(names.name(one));
    }

    private Show show(SqlParser.ShowContext tree) {
        SqlParser.ShowSubjectContext subject = tree.showSubject();
        return new Show(
                subject.getChildCount() == 1
                        ? keyword(subject.start)
                        : keyword(subject.start) + " " + keyword(subject.stop),
                tree.terse != null,
                tree.history != null,
                optionalString(tree.like),
                tree.type == null ? null : DefinitionReader.type(tree.type),
                tree.objectName() == null ? null : names.object(tree.objectName()),
                optionalString(tree.prefix),
                tree.INTEGER() == null ? Long.MAX_VALUE : number(tree.INTEGER().getSymbol()),
                optionalString(tree.after),
                position(tree));
    }

    private static @Nullable String optionalString(@Nullable Token token) {
        return token == null ? null : Literals.string(token);
    }

    private static long number(Token digits) {
        return Option.of(digits.getText(), digits.getText(), position(digits)).number();
    }
}
