package dev.firn.services.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.engine.format.FileFormat;
import dev.firn.engine.load.FileMetadata;
import dev.firn.engine.load.FileSource;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.StagedLoad;
import dev.firn.engine.load.TargetColumn;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.files.Stage;
import dev.firn.services.files.StageResolver;
import dev.firn.services.files.StagedQuery;
import dev.firn.services.query.Input;
import dev.firn.services.query.QueryRunner;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.bind.BoundQuery;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.command.StageCommand;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import dev.firn.warehouse.exchange.Channel;
import dev.firn.warehouse.fragment.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A COPY INTO a table, bound: its stage, its format, and how a file's records become the table's rows. */
final class CopyPlan {
    private static final String ROWS = "copied rows";

    private final StatementContext context;
    private final StageCommand.Copy copy;
    private final CatalogObject table;
    private final StageResolver stages;
    private final StatementResolver resolver;
    private final Origin origin;
    private final LoadRequest.Transform transform;
    private @Nullable Origin named;

    /** What is read. For a statement that copies from a query, it is known only once the binder meets the files. */
    private record Origin(
            Stage stage,
            String path,
            CopyOptions options,
            FileFormat format,
            List<TargetColumn> fields,
            List<FileMetadata> metadata) {}

    CopyPlan(StatementContext context, StageCommand.Copy copy, CatalogObject table) {
        this.context = context;
        this.copy = copy;
        this.table = table;
        stages = new StageResolver(context);
        resolver = new StatementResolver(context).readingFilesBy(this::relationOf);
        Query query = copy.transform() == null ? wholeRecords() : copy.transform();
        // Binding it as an INSERT converts the values, and gives the columns that the files lack their defaults.
        List<QualifiedName> columns = copy.columns().stream()
                .map(column -> new QualifiedName(List.of(column), copy.table().position()))
                .toList();
        Plan insert = resolver.binder()
                .change(new Change.Insert(copy.table(), false, columns, query))
                .plan();
        if (named == null) {
            throw notASimpleSelect();
        }
        origin = named;
        transform = collapse(insert, new ArrayList<>(insert.output()));
    }

    Stage stage() {
        return origin.stage();
    }

    CopyOptions options() {
        return origin.options();
    }

    QueryRunner runner() {
        return resolver.runner();
    }

    List<InputFile> candidates() {
        return stage().select(origin.path(), options().files, options().pattern);
    }

    /** For this node to read. */
    FileSource read(List<InputFile> files, LoadRequest.OnError onError) {
        return new FileSource(files, origin.format().reading(), request(onError), FileSource.CHUNK_BYTES);
    }

    /** Writes the files' rows, on the warehouse's nodes. */
    Channel load(List<InputFile> files, LoadRequest.OnError onError, Output.Insert output) {
        StagedLoad load = new StagedLoad(
                stage().address(),
                files.stream().map(InputFile::description).toList(),
                origin.format().options(),
                request(onError));
        return runner().load(select("*", Sources.empty(), "").plan(), new Output.Load(output, load));
    }

    private LoadRequest request(LoadRequest.OnError onError) {
        LoadRequest.Matching matching =
                copy.transform() == null ? options().matching : LoadRequest.Matching.SOME_POSITIONS;
        return new LoadRequest(
                origin.fields(),
                matching,
                origin.metadata(),
                transform,
                onError,
                options().truncates,
                context.settings());
    }

    /** Binds {@code SELECT selection FROM <the rows> rest}. */
    BoundQuery select(String selection, Source rows, String rest) {
        List<ResultColumn> columns = transform.outputs().stream()
                .map(column -> new ResultColumn(column.name(), column.type()))
                .toList();
        return resolver.binder()
                .query(queryOver(
                        runner().inputs().feed(List.of(ROWS), columns, new Input.Feed(() -> rows)), selection, rest));
    }

    private Query queryOver(Relation.Table rows, String selection, String rest) {
        resolver.naming(rows);
        return (Query)
                Parser.statement("SELECT " + selection + " FROM \"" + ROWS + "\" " + rest, context.parseOptions());
    }

    private Query wholeRecords() {
        Stage stage = stages.stage(copy.source(), StageResolver.Use.READ);
        CopyOptions options = optionsFor(stage, copy.source());
        List<TableColumn> columns = copy.columns().isEmpty()
                ? table.columns()
                : copy.columns().stream()
                        .map(name -> Names.column(table.columns(), name))
                        .toList();
        List<TargetColumn> fields = columns.stream().map(CopyPlan::target).toList();
        named = new Origin(
                stage, copy.source().path(), options, stages.format(options.format, stage, table), fields, List.of());
        return queryOver(
                placeholder(
                        ROWS,
                        fields.stream()
                                .map(field -> new ResultColumn(field.name(), field.type()))
                                .toList()),
                "*",
                "");
    }

    private Relation.Table relationOf(StagedQuery files) {
        Stage stage = stages.stage(files.location(), StageResolver.Use.READ);
        CopyOptions options = optionsFor(stage, files.location());
        if (named != null) {
            throw notASimpleSelect();
        } else if (options.matching.byName()) {
            throw ErrorCode.INVALID_VALUE.error("MATCH_BY_COLUMN_NAME cannot be used when copying from a SELECT.");
        }
        options.pattern = options.pattern == null ? files.pattern() : options.pattern;
        FileFormat format = stages.format(options.format == null ? files.format() : options.format, stage, table);
        named = new Origin(stage, files.location().path(), options, format, files.fields(format), files.metadata());
        return placeholder(stage.owner().name(), files.columns(format));
    }

    /** A relation that is only bound against. */
    private Relation.Table placeholder(String name, List<ResultColumn> columns) {
        return runner().inputs().feed(List.of(name), columns, new Input.Feed(Sources::empty));
    }

    private CopyOptions optionsFor(Stage stage, StageCommand.Location location) {
        CopyOptions options = new CopyOptions(Stream.concat(stage.copyOptions().stream(), copy.options().stream())
                .toList());
        if (options.purge) {
            stages.stage(location, StageResolver.Use.WRITE);
        }
        return options;
    }

    /** Folds the plan into one expression for each column, which the reader evaluates while it still knows each row's line. */
    private LoadRequest.Transform collapse(Plan plan, List<Expr> values) {
        if (plan instanceof Plan.Scan scan) {
            return new LoadRequest.Transform(
                    scan.output(),
                    values,
                    table.columns().stream().map(CopyPlan::target).toList());
        } else if (!(plan instanceof Plan.Project project)) {
            throw notASimpleSelect();
        } else {
            Map<Expr, Expr> assigned = new HashMap<>();
            project.assignments().forEach(assignment -> assigned.put(assignment.column(), assignment.value()));
            values.replaceAll(value -> Exprs.rewrite(
                    value, node -> node instanceof Expr.Column ? assigned.getOrDefault(node, node) : node));
            return collapse(project.input(), values);
        }
    }

    private static TargetColumn target(TableColumn column) {
        return new TargetColumn(column.name(), column.type(), column.nullable());
    }

    private static FirnException notASimpleSelect() {
        return ErrorCode.UNSUPPORTED.error(
                "COPY takes a plain SELECT list from one stage. To filter, join or aggregate files, use INSERT ... SELECT ... FROM @stage.");
    }
}
