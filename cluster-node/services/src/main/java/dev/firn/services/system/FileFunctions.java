package dev.firn.services.system;

import dev.firn.columnar.type.DataType;
import dev.firn.engine.format.FileFormat;
import dev.firn.engine.load.InferredSchema;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.files.FileOutcome;
import dev.firn.services.files.Stage;
import dev.firn.services.files.StageResolver;
import dev.firn.services.files.StoredOption;
import dev.firn.services.result.Report;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.StageCommand;
import dev.firn.sql.parser.Parser;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The table functions about files: INFER_SCHEMA and COPY_HISTORY. */
final class FileFunctions {
    private FileFunctions() {}

    static Outcome.Rows inferSchema(StatementContext context, Arguments arguments) {
        arguments.expect("LOCATION", "FILE_FORMAT", "FILES", "IGNORE_CASE", "MAX_FILE_COUNT", "MAX_RECORDS_PER_FILE");
        StageResolver stages = new StageResolver(context);
        StageCommand.Location location = stages.location(arguments.requiredText("LOCATION"));
        Stage stage = stages.stage(location, StageResolver.Use.READ);
        StoredOption named = arguments
                .text("FILE_FORMAT")
                .map(name -> new StoredOption(List.of(name), Map.of()))
                .orElse(null);
        FileFormat format = stages.format(named, stage, null);
        boolean ignoresCase = arguments.number("IGNORE_CASE").orElse(0L) != 0;
        InferredSchema schema = new InferredSchema(ignoresCase, context.settings());
        stage.select(location.path(), arguments.texts("FILES").orElse(null), null).stream()
                .limit(Math.max(0, arguments.number("MAX_FILE_COUNT").orElse(Long.MAX_VALUE)))
                .forEach(file -> format.reading()
                        .infer(file, arguments.number("MAX_RECORDS_PER_FILE").orElse(Long.MAX_VALUE), schema));
        List<InferredSchema.Column> columns = schema.columns();
        return new Report<Integer>()
                .text("COLUMN_NAME", index -> columns.get(index).name())
                .text("TYPE", index -> typeName(columns.get(index).type()))
                .flag("NULLABLE", _ -> true)
                .text("EXPRESSION", index -> {
                    String name = columns.get(index).name();
                    String value = format.type().equals("CSV")
                            ? "$" + (index + 1)
                            : ignoresCase
                                    ? "GET_IGNORE_CASE($1, '"
                                            + name.replace("\\", "\\\\").replace("'", "''") + "')"
                                    : "$1:\"" + name.replace("\"", "\"\"") + "\"";
                    return value + "::" + typeName(columns.get(index).type());
                })
                .text("FILENAMES", index -> String.join(", ", columns.get(index).files()))
                .number("ORDER_ID", index -> index)
                .outcome(
                        StatementKind.SELECT,
                        IntStream.range(0, columns.size()).boxed().toList());
    }

    private static String typeName(DataType type) {
        return switch (type.kind()) {
            case NULL, VARCHAR -> "TEXT";
            case NUMBER -> "NUMBER(" + type.precision() + ", " + type.scale() + ")";
            case FLOAT -> "REAL";
            default -> type.kind().name();
        };
    }

    static Outcome.Rows copyHistory(StatementContext context, Arguments arguments) {
        arguments.expect("TABLE_NAME", "START_TIME", "END_TIME");
        CatalogObject table = context.names()
                .visible(ObjectKind.TABLE, Parser.name(arguments.requiredText("TABLE_NAME"), context.parseOptions()));
        // Its messages quote values.
        context.rights()
                .require(context.rights().has(Privilege.INSERT, table) ? Privilege.INSERT : Privilege.SELECT, table);
        List<String> path = context.names().path(table);
        Instant start = arguments.time("START_TIME").orElse(Instant.MIN);
        Instant end = arguments.time("END_TIME").orElse(Instant.MAX);
        List<FileOutcome> loads = context.snapshot().loadHistory(table).stream()
                .map(details -> StoredJson.read(details, FileOutcome.class))
                .filter(load -> !load.time().isBefore(start) && !load.time().isAfter(end))
                .sorted(Comparator.comparing(FileOutcome::time))
                .toList();
        return new Report<FileOutcome>()
                .text("FILE_NAME", FileOutcome::file)
                .text("STAGE_LOCATION", FileOutcome::stage)
                .time("LAST_LOAD_TIME", FileOutcome::time)
                .number("ROW_COUNT", FileOutcome::rowsLoaded)
                .number("ROW_PARSED", FileOutcome::rowsParsed)
                .number("FILE_SIZE", FileOutcome::size)
                .text("FIRST_ERROR_MESSAGE", load -> load.ofFirstError(FileOutcome.Problem::message))
                .number("FIRST_ERROR_LINE_NUMBER", load -> load.ofFirstError(FileOutcome.Problem::line))
                .number("FIRST_ERROR_CHARACTER_POS", load -> load.ofFirstError(FileOutcome.Problem::character))
                .text("FIRST_ERROR_COLUMN_NAME", load -> load.ofFirstError(FileOutcome.Problem::column))
                .number("ERROR_COUNT", FileOutcome::errors)
                .number("ERROR_LIMIT", FileOutcome::errorLimit)
                .text(
                        "STATUS",
                        load -> load.errors() == 0 ? "Loaded" : load.failed() ? "Load failed" : "Partially loaded")
                .fixed("TABLE_CATALOG_NAME", path.get(0))
                .fixed("TABLE_SCHEMA_NAME", path.get(1))
                .fixed("TABLE_NAME", path.get(2))
                .fixed("PIPE_NAME", null)
                .outcome(StatementKind.SELECT, loads);
    }
}
