package dev.firn.services.ddl;

import dev.firn.columnar.type.DataType;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.services.api.Outcome;
import dev.firn.services.definition.FunctionDefinition;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.sequence.Counter;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.bind.Binder;
import dev.firn.sql.bind.BoundQuery;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.command.ColumnDefinition;
import dev.firn.sql.command.Create;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.syntax.Query;
import java.util.List;

/** CREATE VIEW, FUNCTION and SEQUENCE. A body is bound once here, so that its mistakes show at once. */
public final class StoredCode {
    private StoredCode() {}

    public static Outcome createView(StatementContext context, Create.View view) {
        Creating creating = new Creating(context, view.header());
        return creating.settledEarly().orElseGet(() -> {
            Resolver resolver = new StatementResolver(context)
                    .within(creating.parent(), creating.existing().stream().toList());
            BoundQuery query = checker(context, resolver)
                    .query((Query) Parser.statement(view.queryText(), context.storedParseOptions()));
            TableShape shape = new TableShape(context, view.header().name());
            Tables.completed(view.columns(), query).forEach(shape::add);
            creating.properties().put(PropertyNames.QUERY, view.queryText());
            creating.properties().put(PropertyNames.TEXT, context.sql());
            return creating.create(shape.columns());
        });
    }

    public static Outcome createFunction(StatementContext context, Create.SqlFunction function) {
        Create.Header header = function.header();
        List<DataType> types = function.parameters().stream()
                .map(ColumnDefinition::requiredType)
                .toList();
        Creating creating = new Creating(context, header.withName(FunctionDefinition.signature(header.name(), types)));
        FunctionDefinition definition = new FunctionDefinition(
                function.returnsTable(),
                function.results().stream()
                        .map(result -> new FunctionDefinition.Result(result.name(), result.requiredType()))
                        .toList(),
                function.body());
        TableShape parameters = new TableShape(context, header.name());
        function.parameters().forEach(parameters::add);
        StatementResolver resolver = new StatementResolver(context).within(creating.parent(), List.of());
        checker(context, resolver).checkFunction(resolver.function(parameters.columns(), definition));
        creating.properties().put(FunctionDefinition.PROPERTY, StoredJson.write(definition));
        return creating.create(parameters.columns());
    }

    public static Outcome createSequence(StatementContext context, Create.Sequence sequence) {
        Creating creating = new Creating(context, sequence.header());
        creating.properties().putAll(Counter.properties(sequence.header().options()));
        return creating.create(List.of());
    }

    /** What is stored outlives the statement, so it may use none of its bind variables. */
    private static Binder checker(StatementContext context, Resolver resolver) {
        context.forbidEffects();
        return new Binder(resolver, context.settings(), List.of(), false);
    }
}
