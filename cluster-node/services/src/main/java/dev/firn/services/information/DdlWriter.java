package dev.firn.services.information;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.reclusterer.key.ClusteringKey;
import dev.firn.services.definition.FunctionDefinition;
import dev.firn.services.definition.Keys;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.files.StageResolver;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.sequence.Counter;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Constraint;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** GET_DDL: the statements that would make an object again, without its rows or grants. */
public final class DdlWriter {
    private static final List<ObjectKind> IN_SCHEMA = List.of(
            ObjectKind.SEQUENCE, ObjectKind.FILE_FORMAT, ObjectKind.TABLE, ObjectKind.FUNCTION, ObjectKind.VIEW);

    private final Names names;
    private final boolean qualifies;

    private DdlWriter(Names names, boolean qualifies) {
        this.names = names;
        this.qualifies = qualifies;
    }

    public static String write(StatementContext context, String type, String name, boolean qualifies) {
        String word = type.toUpperCase(Locale.ROOT).replace(' ', '_');
        ObjectKind kind = Stream.concat(IN_SCHEMA.stream(), Stream.of(ObjectKind.SCHEMA, ObjectKind.DATABASE))
                .filter(candidate -> candidate.name().equals(word))
                .findAny()
                .orElseThrow(() -> ErrorCode.UNSUPPORTED.error("Unsupported feature 'GET_DDL of a " + word + "'."));
        Names names = context.names();
        CatalogObject object;
        if (kind == ObjectKind.FUNCTION) {
            Parser.FunctionName function = Parser.functionName(name, context.parseOptions());
            object = names.visible(kind, FunctionDefinition.signature(function.name(), function.argumentTypes()));
        } else {
            QualifiedName parsed = Parser.name(name, context.parseOptions());
            object = kind == ObjectKind.TABLE || kind == ObjectKind.VIEW
                    ? names.visibleRelation(parsed)
                    : names.visible(kind, parsed);
        }
        return new DdlWriter(names, qualifies).ddl(object);
    }

    private String ddl(CatalogObject object) {
        Map<String, String> properties = object.properties();
        String lifetime =
                object.persistence() == Persistence.PERMANENT || !object.kind().hasRetention()
                        ? ""
                        : object.persistence() + " ";
        String kind = object.kind() == ObjectKind.TABLE
                ? "TABLE"
                : object.kind().name().replace('_', ' ').toLowerCase(Locale.ROOT);
        String head = "create or replace " + lifetime + kind + " " + name(object, qualifies);
        String comment = properties.containsKey(PropertyNames.COMMENT)
                ? " COMMENT=" + quoted(properties.get(PropertyNames.COMMENT))
                : "";
        return switch (object.kind()) {
            case TABLE -> head + table(object) + parameters(object) + comment + ";";
            case VIEW ->
                head + list(object.columns().stream().map(column -> Parser.spell(column.name()) + comment(column)))
                        + comment + " as " + properties.get(PropertyNames.QUERY) + ";";
            case SEQUENCE -> head + counter(Counter.of(0, 0, properties)) + comment + ";";
            case FUNCTION -> head + function(object, comment) + ";";
            case FILE_FORMAT -> head + formatOptions(object) + comment + ";";
            default ->
                Stream.concat(
                                Stream.of(head + parameters(object) + comment + ";"),
                                contents(object).map(this::ddl))
                        .collect(Collectors.joining("\n\n"));
        };
    }

    /** By kind, and then as they were made, so that each mostly comes after those that it uses. */
    private Stream<CatalogObject> contents(CatalogObject container) {
        return (container.kind() == ObjectKind.DATABASE ? List.of(ObjectKind.SCHEMA) : IN_SCHEMA)
                .stream()
                        .flatMap(kind -> names.catalog().list(container.id(), kind, Catalog.NO_SESSION).stream()
                                .sorted(Comparator.comparingLong(
                                        child -> child.creation().commit())))
                        .filter(names.rights()::sees);
    }

    private String table(CatalogObject table) {
        String clustering = ClusteringKey.of(table)
                .map(key -> " cluster by " + key.display(table.columns()).replaceFirst("^LINEAR", ""))
                .orElse("");
        Stream<String> keys = Keys.of(table).stream().flatMap(key -> key(table, key).stream());
        return clustering + " " + list(Stream.concat(table.columns().stream().map(DdlWriter::column), keys));
    }

    private static String column(TableColumn column) {
        Map<String, String> properties = column.properties();
        return Parser.spell(column.name()) + " " + column.type()
                + (column.nullable() ? "" : " NOT NULL")
                + (properties.containsKey(PropertyNames.DEFAULT)
                        ? " DEFAULT " + properties.get(PropertyNames.DEFAULT)
                        : "")
                + (Counter.isDefinedBy(properties) ? " autoincrement" + counter(Counter.of(0, 0, properties)) : "")
                + comment(column);
    }

    /** A foreign key whose table is gone, or out of sight, is left out. */
    private Optional<String> key(CatalogObject table, Keys.Key key) {
        String named = key.name().startsWith(Keys.UNNAMED) ? "" : "constraint " + Parser.spell(key.name()) + " ";
        String own = named + key.kind().words().toLowerCase(Locale.ROOT) + " " + columnNames(table, key.columns());
        if (key.kind() != Constraint.Kind.FOREIGN) {
            return Optional.of(own);
        }
        return Optional.of(key.parent(names.catalog(), table))
                .filter(parent -> parent.isLive() && names.rights().seesWithContainers(parent))
                .map(parent -> own + " references " + name(parent, qualifies || parent.parentId() != table.parentId())
                        + columnNames(parent, key.parentColumns()));
    }

    private static String columnNames(CatalogObject table, List<Integer> ids) {
        return ids.stream()
                .flatMap(id -> table.columns().stream().filter(column -> column.id() == id))
                .map(column -> Parser.spell(column.name()))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String function(CatalogObject function, String comment) {
        FunctionDefinition definition = FunctionDefinition.of(function);
        return function.columns().stream().map(DdlWriter::column).collect(Collectors.joining(", ", "(", ")"))
                + "\nRETURNS " + definition.returns() + "\nLANGUAGE SQL" + comment + "\nAS "
                + quoted(definition.body());
    }

    private static String formatOptions(CatalogObject format) {
        return StageResolver.optionsOf(format.properties()).entrySet().stream()
                .map(option -> {
                    String values =
                            option.getValue().stream().map(DdlWriter::quoted).collect(Collectors.joining(", "));
                    return "\n\t" + option.getKey() + " = "
                            + (option.getValue().size() == 1 ? values : "(" + values + ")");
                })
                .collect(Collectors.joining());
    }

    private static String parameters(CatalogObject object) {
        return Parameters.all().stream()
                .filter(parameter -> object.properties().containsKey(parameter.name()))
                .map(parameter ->
                        " " + parameter.name() + "=" + object.properties().get(parameter.name()))
                .collect(Collectors.joining());
    }

    private String name(CatalogObject object, boolean qualified) {
        List<String> path = qualified ? names.path(names.catalog().get(object.parentId())) : new ArrayList<>();
        path.add(Contents.plainName(object));
        return path.stream().map(Parser::spell).collect(Collectors.joining("."));
    }

    private static String counter(Counter counter) {
        return " start " + counter.start() + " increment " + counter.increment();
    }

    private static String comment(TableColumn column) {
        String text = column.properties().get(PropertyNames.COMMENT);
        return text == null ? "" : " COMMENT " + quoted(text);
    }

    private static String list(Stream<String> lines) {
        return lines.collect(Collectors.joining(",\n\t", "(\n\t", "\n)"));
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
