package dev.firn.services.definition;

import dev.firn.columnar.type.DataType;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What a SQL function returns and computes. In the catalog its parameters are columns, and its name includes their
 * types, since that is what tells overloads apart.
 */
public record FunctionDefinition(boolean returnsTable, List<Result> results, String body) {
    public static final String PROPERTY = "DEFINITION";

    /** A column of a table function, or the one result of a scalar function. */
    public record Result(String name, DataType type) {}

    public static FunctionDefinition of(CatalogObject function) {
        return StoredJson.read(Objects.requireNonNull(function.properties().get(PROPERTY)), FunctionDefinition.class);
    }

    /** The name in the catalog. */
    public static QualifiedName signature(QualifiedName name, List<DataType> parameters) {
        List<String> parts = new ArrayList<>(name.qualifier());
        parts.add(parameters.stream()
                .map(type -> type.kind().name())
                .collect(Collectors.joining(", ", name.last() + "(", ")")));
        return new QualifiedName(parts, name.position());
    }

    /** The name that queries call it by. */
    public static String callName(CatalogObject function) {
        return function.name().substring(0, function.name().lastIndexOf('('));
    }

    /** Such as {@code (X NUMBER, Y FLOAT)}. */
    public static String parameters(CatalogObject function) {
        return function.columns().stream()
                .map(parameter -> parameter.name() + " " + parameter.type().kind())
                .collect(Collectors.joining(", ", "(", ")"));
    }

    public String returns() {
        return returnsTable
                ? results.stream()
                        .map(result -> Parser.spell(result.name()) + " " + result.type())
                        .collect(Collectors.joining(", ", "TABLE (", ")"))
                : results.getFirst().type().toString();
    }
}
