package dev.firn.services.load;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.engine.load.FileReport;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.LoadRequest;
import dev.firn.metadata.commit.LoadedFile;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.dml.Writing;
import dev.firn.services.files.FileOutcome;
import dev.firn.services.files.StageResolver;
import dev.firn.services.result.Report;
import dev.firn.services.result.Status;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.StageCommand;
import dev.firn.warehouse.exchange.Channel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** COPY INTO a table. The rows and the record of their files commit together, so that each file loads only once. */
public final class CopyCommand {
    private static final Logger LOG = LoggerFactory.getLogger(CopyCommand.class);

    private final StatementContext context;
    private final Writing writing;
    private final CopyPlan plan;
    private final CopyOptions options;
    private final Map<InputFile, FileOutcome> outcomes = new TreeMap<>(Comparator.comparing(InputFile::name));

    private CopyCommand(StatementContext context, StageCommand.Copy copy, Writing writing) {
        this.context = context;
        this.writing = writing;
        plan = new CopyPlan(context, copy, writing.table());
        options = plan.options();
        if (options.purge) {
            new StageResolver(context).requireRemoval(plan.stage());
        }
    }

    private record Done(Outcome outcome, Runnable afterCommit) {}

    public static Outcome run(StatementContext context, StageCommand.Copy copy) {
        Done done = Writing.run(
                context,
                copy.table(),
                Set.of(Privilege.INSERT),
                false,
                writing -> new CopyCommand(context, copy, writing).run());
        context.session().transaction().afterCommit(done.afterCommit());
        return done.outcome();
    }

    private Done run() {
        List<InputFile> files = chooseFiles();
        if (options.onlyValidates()) {
            return new Done(Validation.run(plan, files), () -> {});
        } else if (files.isEmpty()) {
            return new Done(Status.of(StatementKind.COPY, "Copy executed with 0 files processed."), () -> {});
        }
        TableDelta written = write(files);
        writing.add(TableWrite.copy(
                written,
                outcomes.entrySet().stream()
                        .map(entry -> history(entry.getKey(), entry.getValue()))
                        .toList()));
        return new Done(result(), options.purge ? this::purge : () -> {});
    }

    private List<InputFile> chooseFiles() {
        List<InputFile> files = new ArrayList<>();
        long bytes = 0;
        for (InputFile file : plan.candidates()) {
            boolean wanted = options.force
                    || !context.snapshot()
                            .hasLoaded(
                                    writing.table(),
                                    new LoadedFile(plan.stage().identity(file), file.checksum(), false, ""));
            if (wanted && (files.isEmpty() || bytes <= options.sizeLimit)) {
                files.add(file);
                bytes += file.size();
            }
        }
        return files;
    }

    /** Whether a file is to be left out is known only at its end. If one is, the others are written again without it. */
    private TableDelta write(List<InputFile> files) {
        Channel loaded = plan.load(
                files,
                options.onError.aborts() ? LoadRequest.OnError.FAIL : LoadRequest.OnError.SKIP,
                writing.output());
        TableDelta written = loaded.written().delta();
        List<InputFile> kept = new ArrayList<>();
        long keptRows = 0;
        for (int index = 0; index < files.size(); index++) {
            FileOutcome outcome = outcome(files.get(index), loaded.files().get(index));
            outcomes.put(files.get(index), outcome);
            keptRows += outcome.rowsLoaded();
            if (!outcome.failed()) {
                kept.add(files.get(index));
            }
        }
        if (keptRows == written.addedRows() || kept.size() == files.size()) {
            return written;
        }
        Writing.discard(context, written);
        return write(kept);
    }

    private FileOutcome outcome(InputFile file, FileReport.Summary report) {
        return new FileOutcome(
                plan.stage().prefix(),
                file.name(),
                file.size(),
                context.node().clock().instant(),
                report.rowsParsed(),
                options.onError.skips(report) ? 0 : report.rowsParsed() - report.errorCount(),
                options.onError.limitFor(report),
                report.errorCount(),
                report.firstError() == null ? null : FileOutcome.Problem.of(report.firstError()));
    }

    private LoadedFile history(InputFile file, FileOutcome outcome) {
        String name = plan.stage().identity(file);
        String details = StoredJson.write(outcome);
        return outcome.failed()
                ? LoadedFile.failed(name, details)
                : new LoadedFile(name, file.checksum(), options.force, details);
    }

    private Outcome result() {
        return new Report<FileOutcome>()
                .text("file", file -> file.stage() + file.file())
                .text("status", FileOutcome::status)
                .number("rows_parsed", FileOutcome::rowsParsed)
                .number("rows_loaded", FileOutcome::rowsLoaded)
                .number("error_limit", FileOutcome::errorLimit)
                .number("errors_seen", FileOutcome::errors)
                .text("first_error", file -> file.ofFirstError(FileOutcome.Problem::message))
                .number("first_error_line", file -> file.ofFirstError(FileOutcome.Problem::line))
                .number("first_error_character", file -> file.ofFirstError(FileOutcome.Problem::character))
                .text("first_error_column_name", file -> file.ofFirstError(FileOutcome.Problem::column))
                .outcome(
                        StatementKind.COPY,
                        outcomes.values().stream()
                                .filter(file -> !options.returnFailedOnly || file.errors() > 0)
                                .toList());
    }

    /** A file with rows that did not load is their only copy, so it stays. A failure here does not fail the load. */
    private void purge() {
        try {
            outcomes.forEach((file, outcome) -> {
                if (outcome.errors() == 0) {
                    plan.stage().files().remove(file);
                }
            });
        } catch (FirnException e) {
            LOG.warn(
                    "Loaded files stay in the stage of object {}",
                    plan.stage().owner().id(),
                    e);
        }
    }
}
