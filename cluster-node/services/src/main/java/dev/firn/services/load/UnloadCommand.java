package dev.firn.services.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.TargetColumn;
import dev.firn.engine.unload.FileSink;
import dev.firn.engine.unload.WriteFormat;
import dev.firn.engine.unload.WrittenFile;
import dev.firn.functions.expression.Expr;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.files.Stage;
import dev.firn.services.files.StageResolver;
import dev.firn.services.files.StoredOption;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.result.Report;
import dev.firn.services.stage.Stages;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.bind.BoundQuery;
import dev.firn.sql.command.Option;
import dev.firn.sql.command.StageCommand;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** COPY INTO a stage. */
public final class UnloadCommand {
    private static final long DEFAULT_FILE_BYTES = 16 << 20;
    private static final long MAX_FILE_BYTES = 5L << 30;

    private final StatementContext context;
    private final StageCommand.Unload unload;
    private @Nullable StoredOption givenFormat;
    private boolean overwrite;
    private boolean single;
    private boolean header;
    private boolean includesQueryId;
    private boolean detailed;
    private long maxFileBytes = DEFAULT_FILE_BYTES;

    private UnloadCommand(StatementContext context, StageCommand.Unload unload) {
        this.context = context;
        this.unload = unload;
        includesQueryId = unload.partitioned();
        for (Option option : unload.options()) {
            switch (option.name()) {
                case "FILE_FORMAT" -> givenFormat = StoredOption.of(option);
                case "OVERWRITE" -> overwrite = option.flag();
                case "SINGLE" -> single = option.flag();
                case "HEADER" -> header = option.flag();
                case "INCLUDE_QUERY_ID" -> includesQueryId |= option.flag();
                case "DETAILED_OUTPUT" -> detailed = option.flag();
                case "MAX_FILE_SIZE" -> maxFileBytes = Math.clamp(option.number(), 1, MAX_FILE_BYTES);
                default -> throw option.unsupported();
            }
        }
        if (single && includesQueryId) {
            throw ErrorCode.INVALID_VALUE.error("SINGLE cannot be used with PARTITION BY or INCLUDE_QUERY_ID.");
        }
    }

    public static Outcome run(StatementContext context, StageCommand.Unload unload) {
        return new UnloadCommand(context, unload).run();
    }

    private Outcome run() {
        StageResolver stages = new StageResolver(context);
        Stage stage = stages.stage(unload.target(), StageResolver.Use.WRITE);
        WriteFormat format = stages.format(givenFormat, stage, null).writing();
        String extension = format.extension();
        StatementResolver resolver = new StatementResolver(context);
        BoundQuery rows = resolver.binder().query(unload.rows());
        List<TargetColumn> columns = rows.columns().stream()
                .skip(unload.partitioned() ? 1 : 0)
                .map(column -> new TargetColumn(column.name(), column.type(), true))
                .toList();
        List<InputFile> earlier = stage.files().list(stem("")).stream()
                .filter(file -> isOwnName(file.name(), extension))
                .toList();
        if (!earlier.isEmpty() && !overwrite) {
            throw ErrorCode.ALREADY_EXISTS.error("Files already existing at the unload destination: " + stage.prefix()
                    + earlier.getFirst().name() + ". Use OVERWRITE = TRUE to replace them.");
        }
        FileSink<?> sink = new FileSink<>(
                format.encoder(columns, header, context.settings()),
                unload.partitioned(),
                single ? Long.MAX_VALUE : maxFileBytes,
                (folder, number) -> stage.files().create(name(folder, number, extension)));
        List<WrittenFile> written;
        try {
            resolver.runner().into(prepared(rows.plan(), format), sink);
            written = sink.finish();
        } finally {
            sink.discard();
        }
        // Files left over from a larger unload would be read as part of this one.
        Set<String> names = written.stream()
                .map(file -> name(file.folder(), file.number(), extension))
                .collect(Collectors.toSet());
        earlier.stream().filter(file -> !names.contains(file.name())).forEach(stage.files()::remove);
        return result(written, extension);
    }

    private Plan prepared(Plan rows, WriteFormat format) {
        FreshIds ids = new FreshIds(rows);
        List<Plan.Assignment> assignments = new ArrayList<>();
        for (Expr.Column column : rows.output()) {
            Expr value = unload.partitioned() && assignments.isEmpty()
                    ? column
                    : format.prepared(column, context.settings());
            assignments.add(new Plan.Assignment(ids.column(value.type()), value));
        }
        return new Plan.Project(rows, assignments);
    }

    /** What the names of the files in that folder begin with. */
    private String stem(String folder) {
        String path = unload.target().path();
        if (unload.partitioned()) {
            return new Stages.Folder(0, new Stages.Folder(0, path).path() + folder).path() + "data";
        }
        return path.isEmpty() || path.endsWith("/") ? path + "data" : path;
    }

    private String name(String folder, int number, String extension) {
        return single ? stem(folder) : numberPrefix(folder) + number + extension;
    }

    private String numberPrefix(String folder) {
        return stem(folder) + (includesQueryId ? "_" + context.execution().queryId() : "") + "_0_0_";
    }

    private boolean isOwnName(String name, String extension) {
        String number = name.substring(Math.min(name.length(), numberPrefix("").length()))
                .replace(extension, "");
        return name.equals(name("", number.matches("\\d{1,9}") ? Integer.parseInt(number) : 0, extension));
    }

    private Outcome result(List<WrittenFile> written, String extension) {
        if (detailed) {
            return new Report<WrittenFile>()
                    .text("FILE_NAME", file -> name(file.folder(), file.number(), extension))
                    .number("FILE_SIZE", WrittenFile::storedBytes)
                    .number("ROW_COUNT", WrittenFile::rows)
                    .outcome(StatementKind.SELECT, written);
        }
        return new Report<List<WrittenFile>>()
                .number(
                        "rows_unloaded",
                        files -> files.stream().mapToLong(WrittenFile::rows).sum())
                .number(
                        "input_bytes",
                        files -> files.stream()
                                .mapToLong(WrittenFile::plainBytes)
                                .sum())
                .number(
                        "output_bytes",
                        files -> files.stream()
                                .mapToLong(WrittenFile::storedBytes)
                                .sum())
                .outcome(StatementKind.SELECT, List.of(written));
    }
}
