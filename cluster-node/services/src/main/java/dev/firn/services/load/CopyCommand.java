package dev.firn.services.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.engine.load.CsvSource;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.TargetColumn;
import dev.firn.functions.registry.NearNames;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.commit.LoadedFile;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.api.StatementKind;
import dev.firn.services.dml.Writing;
import dev.firn.services.query.Input;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.result.Report;
import dev.firn.services.result.Status;
import dev.firn.services.stage.StagedFile;
import dev.firn.services.stage.Stages;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.command.StageCommand;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** COPY INTO a table: all the files or none, and each only once. */
public final class CopyCommand {
    private static final Logger LOG = LoggerFactory.getLogger(CopyCommand.class);

    private final StatementContext context;
    private final StageCommand.Copy copy;
    private final CopyOptions options;

    private record Loaded(StagedFile file, long rows) {}

    private CopyCommand(StatementContext context, StageCommand.Copy copy) {
        this.context = context;
        this.copy = copy;
        this.options = CopyOptions.of(copy.options());
    }

    public static Outcome run(StatementContext context, StageCommand.Copy copy) {
        CopyCommand command = new CopyCommand(context, copy);
        List<Loaded> loaded = Writing.run(context, copy.table(), false, command::load);
        if (loaded.isEmpty()) {
            return Status.of(StatementKind.COPY, "Copy executed with 0 files processed.");
        }
        if (command.options.purge()) {
            command.purge(loaded);
        }
        return new Report<Loaded>()
                .text("file", file -> file.file().name())
                .fixed("status", "LOADED")
                .number("rows_parsed", Loaded::rows)
                .number("rows_loaded", Loaded::rows)
                .number("error_limit", _ -> 1)
                .number("errors_seen", _ -> 0)
                .fixed("first_error", null)
                .number("first_error_line", _ -> null)
                .number("first_error_character", _ -> null)
                .fixed("first_error_column_name", null)
                .outcome(StatementKind.COPY, loaded);
    }

    private List<Loaded> load(Writing writing) {
        List<TableColumn> columns = columns(writing.table());
        List<StagedFile> files = candidates().stream()
                .filter(file -> options.force() || !context.snapshot().hasLoaded(writing.table(), mark(file)))
                .toList();
        if (files.isEmpty()) {
            return List.of();
        }
        Stages stages = context.node().stages();
        CsvSource rows = new CsvSource(
                files.stream()
                        .map(file -> new InputFile(file.name(), file.size(), () -> stages.open(file)))
                        .toList(),
                options.format(),
                columns.stream()
                        .map(column -> new TargetColumn(column.name(), column.type(), column.nullable()))
                        .toList(),
                context.settings());
        StatementResolver resolver = new StatementResolver(context);
        List<ResultColumn> fields = columns.stream()
                .map(column -> new ResultColumn(column.name(), column.type(), column.nullable()))
                .toList();
        Relation.Table source =
                resolver.runner().inputs().feed(List.of("staged files"), fields, new Input.Feed(() -> rows));
        TableDelta written = resolver.runner()
                .write(insertFrom(source, resolver), writing.output())
                .delta();
        writing.add(TableWrite.copy(written, files.stream().map(this::mark).toList()));
        return IntStream.range(0, files.size())
                .mapToObj(index -> new Loaded(files.get(index), rows.rowsRead(index)))
                .toList();
    }

    /** Binds it as an INSERT, which gives the columns that the files lack their defaults. */
    private Plan insertFrom(Relation.Table source, StatementResolver resolver) {
        Query all =
                (Query) Parser.statement("SELECT * FROM \"" + source.name().getLast() + "\"", context.parseOptions());
        List<QualifiedName> columns = copy.columns().stream()
                .map(column -> new QualifiedName(List.of(column), copy.table().position()))
                .toList();
        return resolver.naming(source)
                .binder()
                .change(new Change.Insert(copy.table(), false, columns, all))
                .plan();
    }

    private List<TableColumn> columns(CatalogObject table) {
        return copy.columns().isEmpty()
                ? table.columns()
                : copy.columns().stream()
                        .map(name -> Names.column(table.columns(), name))
                        .toList();
    }

    private List<StagedFile> candidates() {
        List<String> named = options.files();
        if (named == null) {
            return StageCommands.files(context, copy.source(), options.patterns());
        }
        Map<String, StagedFile> staged = StageCommands.files(context, copy.source(), List.of()).stream()
                .collect(Collectors.toMap(StagedFile::name, file -> file));
        String folder = new Stages.Folder(0, copy.source().path()).path();
        return named.stream()
                .distinct()
                .map(name -> Optional.ofNullable(staged.get(folder + name))
                        .orElseThrow(() -> ErrorCode.OBJECT_NOT_FOUND.error("Remote file '" + folder + name
                                + "' was not found." + NearNames.hint(folder + name, staged.keySet()))))
                .toList();
    }

    private LoadedFile mark(StagedFile file) {
        return new LoadedFile(file.name(), file.checksum(), options.force());
    }

    /** Files go only once their rows are committed. A failure here does not fail the load. */
    private void purge(List<Loaded> loaded) {
        long stage = StageCommands.stageOf(context, copy.source());
        Stages stages = context.node().stages();
        context.session().transaction().afterCommit(() -> {
            try {
                loaded.forEach(file -> stages.remove(stage, file.file()));
            } catch (FirnException e) {
                LOG.warn("Loaded files stay in the stage of table {}", stage, e);
            }
        });
    }
}
