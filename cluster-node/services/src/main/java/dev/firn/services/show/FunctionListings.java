package dev.firn.services.show;

import dev.firn.functions.registry.FunctionRegistry;
import dev.firn.functions.signature.Signature;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.services.api.Outcome;
import dev.firn.services.definition.FunctionDefinition;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.result.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW FUNCTIONS, and the listings that tools ask for of things that Firn has none of. */
final class FunctionListings {
    private FunctionListings() {}

    /** A built-in function has no {@code stored} definition. */
    private record Listed(String name, @Nullable CatalogObject stored) {
        <T> @Nullable T ofStored(Function<CatalogObject, T> part) {
            return stored == null ? null : part.apply(stored);
        }
    }

    static Outcome functions(Selection selection, boolean builtInToo) {
        List<Listed> rows = new ArrayList<>();
        if (builtInToo) {
            FunctionRegistry.names().stream()
                    .filter(name -> Character.isLetter(name.charAt(0)))
                    .sorted()
                    .forEach(name -> rows.add(new Listed(name, null)));
        }
        selection
                .within(ObjectKind.FUNCTION)
                .forEach(function -> rows.add(new Listed(FunctionDefinition.callName(function), function)));
        return selection.outcome(report(selection), rows, Listed::name);
    }

    static Outcome procedures(Selection selection) {
        return selection.outcome(report(selection), List.of(), Listed::name);
    }

    static Outcome indexes(Selection selection) {
        Report<String> report = new Report<>();
        Stream.of(
                        "created_on",
                        "name",
                        "is_unique",
                        "columns",
                        "included_columns",
                        "table",
                        "database_name",
                        "schema_name")
                .forEach(column -> report.fixed(column, null));
        return selection.outcome(report, List.of(), name -> name);
    }

    private static Report<Listed> report(Selection selection) {
        return new Report<Listed>()
                .time(
                        "created_on",
                        row -> row.ofStored(function -> function.creation().time()))
                .text("name", Listed::name)
                .text("schema_name", row -> row.ofStored(selection::parentName))
                .text("is_builtin", row -> ContainerListings.yesNo(row.stored() == null))
                .text(
                        "is_aggregate",
                        row -> ContainerListings.yesNo(
                                row.stored() == null && FunctionRegistry.isAggregate(row.name())))
                .fixed("is_ansi", "N")
                .number(
                        "min_num_arguments",
                        row -> row.ofStored(function -> function.columns().stream()
                                .filter(parameter -> !parameter.properties().containsKey(PropertyNames.DEFAULT))
                                .count()))
                .number(
                        "max_num_arguments",
                        row -> row.ofStored(function -> function.columns().size()))
                .text(
                        "arguments",
                        row -> row.stored() == null
                                ? FunctionRegistry.signatures(row.name())
                                        .getFirst()
                                        .text()
                                        .replace(" -> ", " RETURN ")
                                : row.ofStored(function -> function.name() + " RETURN "
                                        + FunctionDefinition.of(function).returns()))
                .text(
                        "description",
                        row -> row.stored() == null
                                ? FunctionRegistry.signatures(row.name()).stream()
                                        .map(Signature::doc)
                                        .max(Comparator.comparingInt(String::length))
                                        .orElse("")
                                : row.ofStored(Selection::comment))
                .text("catalog_name", row -> row.ofStored(selection::databaseName))
                .text(
                        "is_table_function",
                        row -> ContainerListings.yesNo(Boolean.TRUE.equals(row.ofStored(
                                function -> FunctionDefinition.of(function).returnsTable()))))
                .fixed("language", "SQL");
    }
}
