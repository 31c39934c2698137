package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.range.ExprTraits;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.services.access.Privilege;
import dev.firn.services.definition.Keys;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.sequence.Counter;
import dev.firn.services.session.Place;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.bind.Binder;
import dev.firn.sql.command.Alter;
import dev.firn.sql.command.ColumnDefinition;
import dev.firn.sql.command.Constraint;
import dev.firn.sql.command.Option;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table's columns and keys while CREATE or ALTER works on them. */
final class TableShape {
    private static final int MOST_COLUMNS = 10_000;

    private final StatementContext context;
    private final QualifiedName name;
    private final List<TableColumn> columns = new ArrayList<>();
    private final List<Keys.Key> keys = new ArrayList<>();
    private int nextColumnId;

    TableShape(StatementContext context, QualifiedName name) {
        this.context = context;
        this.name = name;
    }

    TableShape(StatementContext context, QualifiedName name, CatalogObject table) {
        this(context, name);
        columns.addAll(table.columns());
        keys.addAll(Keys.of(table));
        nextColumnId = table.nextColumnId();
    }

    List<TableColumn> columns() {
        return List.copyOf(columns);
    }

    @Nullable
    String storedKeys() {
        return keys.isEmpty() ? null : StoredJson.write(new Keys(keys));
    }

    boolean has(String column) {
        return columns.stream().anyMatch(existing -> existing.name().equals(column));
    }

    void add(ColumnDefinition definition) {
        if (columns.size() >= MOST_COLUMNS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("A table can have at most " + MOST_COLUMNS + " columns.");
        }
        DataType type = definition.requiredType();
        List<Option> identity = definition.identity();
        if (identity != null && !Casts.isNumeric(type.kind())) {
            throw definition.position().error(ErrorCode.INVALID_VALUE, "AUTOINCREMENT needs a numeric column.");
        }
        TableColumn column = new TableColumn(
                nextColumnId++,
                definition.name(),
                type,
                definition.nullable(),
                null,
                identity == null ? Map.of() : Counter.properties(identity));
        column = withProperty(column, PropertyNames.COMMENT, definition.comment());
        columns.add(identity == null ? withDefault(column, definition.defaultText()) : column);
    }

    void change(String columnName, UnaryOperator<TableColumn> change) {
        TableColumn column = Names.column(columns, columnName);
        columns.set(columns.indexOf(column), change.apply(column));
    }

    /** Keys on the column go with it. */
    void drop(String columnName) {
        TableColumn column = Names.column(columns, columnName);
        columns.remove(column);
        keys.removeIf(key -> key.columns().contains(column.id()));
    }

    static TableColumn withProperty(TableColumn column, String property, @Nullable String value) {
        Map<String, String> properties = new HashMap<>(column.properties());
        properties.compute(property, (_, _) -> value);
        return column.withProperties(properties);
    }

    /** Replaces any default, AUTOINCREMENT included. A sequence is remembered by id, so that it may be renamed. */
    TableColumn withDefault(TableColumn column, @Nullable String text) {
        TableColumn result = withProperty(
                column.withProperties(Map.of()),
                PropertyNames.COMMENT,
                column.properties().get(PropertyNames.COMMENT));
        if (text == null) {
            return result;
        }
        Expr value = defaultValue(column, text);
        if (!ExprTraits.isVolatile(value)) {
            Interpreter.evaluate(value);
        } else if (Parser.expression(text, context.storedParseOptions()) instanceof Expression.Name(QualifiedName next)
                && !next.isSimple()) {
            long sequence = context.names()
                    .get(ObjectKind.SEQUENCE, new QualifiedName(next.qualifier(), next.position()), Privilege.USAGE)
                    .id();
            result = withProperty(result, PropertyNames.SEQUENCE, Long.toString(sequence));
        }
        return withProperty(result, PropertyNames.DEFAULT, text);
    }

    Expr defaultValue(TableColumn column, String text) {
        Binder binder = new Binder(new StatementResolver(context).forDefault(), context.settings(), List.of(), false);
        Expr value = binder.expression(Parser.expression(text, context.storedParseOptions()), List.of());
        return new Casts(context.settings()).assignment(value, column.type());
    }

    void addKey(Constraint constraint) {
        String keyName = Objects.requireNonNullElseGet(constraint.name(), () -> Keys.UNNAMED + UUID.randomUUID());
        boolean primary = constraint.kind() == Constraint.Kind.PRIMARY;
        requireUnused(keyName);
        if (primary && keys.stream().anyMatch(key -> key.kind() == Constraint.Kind.PRIMARY)) {
            throw ErrorCode.ALREADY_EXISTS.error(
                    "SQL compilation error:\nprimary key already exists for table '" + name.last() + "'.");
        } else if (primary) {
            constraint.columns().forEach(column -> change(column, old -> old.withNullable(false)));
        }
        Keys.Key key = new Keys.Key(
                keyName, constraint.kind(), ids(columns, constraint.columns()), Keys.SAME_TABLE, List.of());
        keys.add(constraint.parent() == null ? key : withParent(key, constraint.parent(), constraint.parentColumns()));
    }

    private Keys.Key withParent(Keys.Key key, QualifiedName parentName, List<String> named) {
        Place place = context.session().place();
        boolean same =
                Names.qualify(place, ObjectKind.TABLE, parentName).equals(Names.qualify(place, ObjectKind.TABLE, name));
        CatalogObject parent = same ? null : context.names().get(ObjectKind.TABLE, parentName, Privilege.REFERENCES);
        List<Integer> parentColumns = named.isEmpty()
                ? (parent == null ? keys : Keys.of(parent))
                        .stream()
                                .filter(candidate -> candidate.kind() == Constraint.Kind.PRIMARY)
                                .flatMap(primary -> primary.columns().stream())
                                .toList()
                : ids(parent == null ? columns : parent.columns(), named);
        if (parentColumns.size() != key.columns().size()) {
            throw parentName
                    .position()
                    .error(
                            ErrorCode.WRONG_COLUMN_COUNT,
                            "The foreign key has %d columns, and the key that it refers to has %d."
                                    .formatted(key.columns().size(), parentColumns.size()));
        }
        return new Keys.Key(
                key.name(), key.kind(), key.columns(), parent == null ? Keys.SAME_TABLE : parent.id(), parentColumns);
    }

    void dropKey(Alter.DropConstraint drop) {
        List<Integer> ids = ids(columns, drop.columns());
        keys.remove(key(key -> key.name().equals(drop.name())
                || (key.kind() == drop.kind() && (ids.isEmpty() || key.columns().equals(ids)))));
    }

    void renameKey(String oldName, String newName) {
        requireUnused(newName);
        Keys.Key key = key(candidate -> candidate.name().equals(oldName));
        keys.set(
                keys.indexOf(key),
                new Keys.Key(newName, key.kind(), key.columns(), key.parentTable(), key.parentColumns()));
    }

    private Keys.Key key(Predicate<Keys.Key> wanted) {
        return keys.stream()
                .filter(wanted)
                .findFirst()
                .orElseThrow(() -> ErrorCode.OBJECT_NOT_FOUND.error(
                        "SQL compilation error:\nTable '" + name.last() + "' has no such constraint."));
    }

    private void requireUnused(String keyName) {
        if (keys.stream().anyMatch(key -> key.name().equals(keyName))) {
            throw ErrorCode.ALREADY_EXISTS.error(
                    "SQL compilation error:\nConstraint '" + keyName + "' already exists.");
        }
    }

    private static List<Integer> ids(List<TableColumn> among, List<String> names) {
        return names.stream().map(column -> Names.column(among, column).id()).toList();
    }
}
