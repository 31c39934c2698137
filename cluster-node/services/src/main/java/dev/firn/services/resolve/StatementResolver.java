package dev.firn.services.resolve;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.TableView;
import dev.firn.metadata.version.TimePoint;
import dev.firn.services.access.Privilege;
import dev.firn.services.access.Rights;
import dev.firn.services.definition.FunctionDefinition;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.files.StageResolver;
import dev.firn.services.files.StagedQuery;
import dev.firn.services.query.QueryRunner;
import dev.firn.services.sample.SampleTables;
import dev.firn.services.session.Place;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.services.system.ContextFunctions;
import dev.firn.services.system.SystemRelations;
import dev.firn.sql.bind.Binder;
import dev.firn.sql.catalog.PointInTime;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.catalog.UserFunction;
import dev.firn.sql.command.StageCommand;
import dev.firn.sql.parser.ParseOptions;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import dev.firn.sql.syntax.TimeTravel;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves names at the statement's snapshot: those of the statement itself, or of a view or function that it uses. */
public final class StatementResolver implements Resolver {
    private static final int MOST_NESTED = 50;
    private static final int MOST_PIVOT_VALUES = 10_000;

    private final StatementContext context;
    private final QueryRunner runner;
    private final Place place;
    /** Those of the view or function whose body this resolves; null for the session's own. */
    private final @Nullable Rights ownerRights;

    private final @Nullable PointInTime inheritedPoint;
    private final List<CatalogObject> enclosing;
    private final Map<List<String>, Relation> supplied = new HashMap<>();
    private @Nullable Function<StagedQuery, Relation.Table> fileReader;
    private boolean checksDefault;

    public StatementResolver(StatementContext context) {
        this(context, new QueryRunner(context), context.session().place(), null, null, List.of());
    }

    private StatementResolver(
            StatementContext context,
            QueryRunner runner,
            Place place,
            @Nullable Rights ownerRights,
            @Nullable PointInTime inheritedPoint,
            List<CatalogObject> enclosing) {
        this.context = context;
        this.runner = runner;
        this.place = place;
        this.ownerRights = ownerRights;
        this.inheritedPoint = inheritedPoint;
        this.enclosing = enclosing;
    }

    /** Runs the plans that are bound through this. */
    public QueryRunner runner() {
        return runner;
    }

    public Binder binder() {
        return context.binder(this);
    }

    /** For the body of a view or function in that schema, which must not use the view that it replaces. */
    public StatementResolver within(CatalogObject schema, List<CatalogObject> replaced) {
        return new StatementResolver(
                context,
                runner,
                Place.of(names().path(schema)),
                context.rights().primaryOnly(),
                null,
                replaced);
    }

    /** Lets a statement that Firn makes up read rows that are in no catalog, under their own name. */
    public StatementResolver naming(Relation relation) {
        supplied.put(relation.name(), relation);
        return this;
    }

    /** Lets COPY read the staged files that its query names in its own way. */
    public StatementResolver readingFilesBy(Function<StagedQuery, Relation.Table> reader) {
        fileReader = reader;
        return this;
    }

    /** For a column's default, which will run with the rights of whoever inserts. */
    public StatementResolver forDefault() {
        checksDefault = true;
        return this;
    }

    private StatementResolver inside(CatalogObject object, @Nullable PointInTime point) {
        if (enclosing.size() >= MOST_NESTED) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "SQL compilation error:\n'%s' uses itself, or views and functions are nested more than %d deep."
                            .formatted(object.name(), MOST_NESTED));
        }
        List<CatalogObject> chain =
                Stream.concat(enclosing.stream(), Stream.of(object)).toList();
        return new StatementResolver(
                context,
                runner,
                Place.of(names().path(object)),
                names().rights().ofOwner(object),
                point,
                chain);
    }

    private Names names() {
        Rights rights = ownerRights == null ? context.rights() : ownerRights;
        // A caller's temporary table must not stand in for one that a stronger role's view reads.
        boolean own = ownerRights == null
                || context.rights().roleIds().contains(rights.role().id());
        return new Names(rights, own ? context.session().id() : Catalog.NO_SESSION, place);
    }

    /** SYSTEM$ functions act with the session's rights, which the code of another role must not borrow. */
    private void requireOwnCode(String what) {
        if (checksDefault
                || (ownerRights != null
                        && ownerRights.role().id() != context.rights().role().id())) {
            throw ErrorCode.INSUFFICIENT_PRIVILEGES.error("SQL access control error:\n" + what
                    + " cannot be used in a default, or in a view or function that another role owns.");
        }
    }

    @Override
    public Relation relation(QualifiedName name, @Nullable PointInTime ownPoint) {
        context.execution().checkCancelled();
        if (supplied.containsKey(name.parts())) {
            return supplied.get(name.parts());
        }
        if (isDual(name)) {
            return new Relation.View(
                    name.parts(),
                    List.of(),
                    (Query) Parser.statement("select null as column1", ParseOptions.DEFAULT),
                    this);
        }
        PointInTime point = ownPoint == null ? inheritedPoint : ownPoint;
        List<String> path = Names.qualify(place, ObjectKind.TABLE, name);
        if (Names.isSystem(path)) {
            if (point != null) {
                throw name.position().unsupported("Time Travel on a system view");
            }
            return SystemRelations.view(context, runner.inputs(), path);
        }
        Names names = names();
        CatalogObject object = names.rights().require(Privilege.SELECT, names.visibleRelation(name));
        if (object.kind() == ObjectKind.VIEW) {
            return view(object, path, point);
        }
        SampleTables.requireGenerated(object);
        Snapshot snapshot = context.snapshot();
        TableView rows = point == null ? snapshot.read(object) : snapshot.read(object, timePoint(point));
        return new Relation.Table(runner.inputs().add(rows), path, Defaults.without(object.columns()));
    }

    /** The table of one row, unless the current schema has a DUAL of its own. */
    private boolean isDual(QualifiedName name) {
        return name.parts().equals(List.of("DUAL"))
                && (place.schema() == null
                        || Names.isSystem(Names.qualify(place, ObjectKind.TABLE, name))
                        || names().find(ObjectKind.TABLE, name).isEmpty());
    }

    private Relation view(CatalogObject view, List<String> path, @Nullable PointInTime point) {
        if (enclosing.stream().anyMatch(outer -> outer.id() == view.id())) {
            throw ErrorCode.BAD_ARGUMENT.error("SQL compilation error:\nView '" + view.name() + "' refers to itself.");
        }
        String text = Objects.requireNonNull(view.properties().get(PropertyNames.QUERY));
        return new Relation.View(
                path,
                view.columns().stream().map(TableColumn::name).toList(),
                (Query) Parser.statement(text, context.storedParseOptions()),
                inside(view, point));
    }

    /** Evaluates AT or BEFORE. */
    public TimePoint timePoint(TimeTravel clause) {
        return timePoint(binder().pointInTime(clause));
    }

    private TimePoint timePoint(PointInTime point) {
        return switch (point.kind()) {
            case TIMESTAMP -> new TimePoint.Time(Instant.EPOCH.plusNanos(point.nanos()), point.before());
            case OFFSET -> new TimePoint.Time(context.startTime().plusNanos(point.nanos()), point.before());
            case STATEMENT -> new TimePoint.Statement(point.statement().toLowerCase(Locale.ROOT), point.before());
        };
    }

    @Override
    public Relation.Table target(QualifiedName name) {
        CatalogObject table = names().visible(ObjectKind.TABLE, name);
        return new Relation.Table(
                runner.inputs().add(context.snapshot().read(table)),
                names().path(table),
                Defaults.with(context, table));
    }

    @Override
    public Relation.@Nullable Table tableFunction(
            QualifiedName name, List<Literal> positional, Map<String, Literal> named) {
        if (name.parts().equals(List.of(StageCommand.STAGED_FILES))) {
            StageResolver stages = new StageResolver(context, names());
            StagedQuery files = StagedQuery.of(stages, positional, named);
            return fileReader == null ? files.open(stages, runner.inputs()) : fileReader.apply(files);
        }
        return SystemRelations.function(context, this, runner.inputs(), name, positional, named);
    }

    @Override
    public @Nullable Literal contextFunction(String name, List<Literal> arguments) {
        if (name.startsWith("SYSTEM$")) {
            requireOwnCode(name);
        }
        return ContextFunctions.call(context, place, this, name, arguments);
    }

    @Override
    public List<UserFunction> functions(QualifiedName name) {
        if (name.parts().size() < (place.database() == null ? 3 : place.schema() == null ? 2 : 1)
                || Names.isSystem(Names.qualify(place, ObjectKind.FUNCTION, name))) {
            return List.of();
        }
        Names names = names();
        return names
                .catalog()
                .list(names.parent(ObjectKind.FUNCTION, name).id(), ObjectKind.FUNCTION, names.sessionId())
                .stream()
                .filter(function -> FunctionDefinition.callName(function).equals(name.last())
                        && names.rights().has(Privilege.USAGE, function))
                .map(function -> names.rights().require(Privilege.USAGE, function))
                .map(function ->
                        inside(function, inheritedPoint).function(function.columns(), FunctionDefinition.of(function)))
                .toList();
    }

    /** A function whose body this resolves. */
    public UserFunction function(List<TableColumn> parameters, FunctionDefinition definition) {
        return new UserFunction(
                parameters.stream()
                        .map(parameter -> new UserFunction.Field(
                                parameter.name(), parameter.type(), Defaults.written(context, parameter)))
                        .toList(),
                definition.returnsTable(),
                definition.results().stream()
                        .map(result -> new UserFunction.Field(result.name(), result.type(), null))
                        .toList(),
                Parser.functionBody(definition.body(), context.storedParseOptions()),
                this);
    }

    @Override
    public Expr nextValue(QualifiedName name) {
        return Defaults.nextValue(context, names().get(ObjectKind.SEQUENCE, name, Privilege.USAGE));
    }

    @Override
    public @Nullable Literal variable(String name) {
        return context.variable(name);
    }

    @Override
    public List<Literal> evaluate(Plan plan) {
        List<List<Literal>> rows = runner.literals(plan, MOST_PIVOT_VALUES + 1);
        if (rows.size() > MOST_PIVOT_VALUES) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "A query can make at most " + MOST_PIVOT_VALUES + " columns from values.");
        }
        return rows.stream().map(List::getFirst).toList();
    }
}
