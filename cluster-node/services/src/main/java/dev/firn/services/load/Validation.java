package dev.firn.services.load;

import dev.firn.engine.load.FileSource;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.RowError;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.api.StatementKind;
import dev.firn.services.files.FileOutcome;
import dev.firn.services.result.Report;
import dev.firn.sql.bind.BoundQuery;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** COPY with a VALIDATION_MODE, which reads the files and loads nothing. */
final class Validation {
    private Validation() {}

    static Outcome run(CopyPlan plan, List<InputFile> files) {
        OptionalInt previewRows = plan.options().previewRows;
        if (previewRows.isPresent()) {
            BoundQuery first =
                    plan.select("*", plan.read(files, LoadRequest.OnError.FAIL), "LIMIT " + previewRows.getAsInt());
            List<ResultColumn> columns = first.columns().stream()
                    .map(column -> new ResultColumn(column.name(), column.type()))
                    .toList();
            return new Outcome.Rows(StatementKind.SELECT, columns, plan.runner().answer(first.plan()));
        }
        FileSource rows = plan.read(files, LoadRequest.OnError.LIST);
        plan.runner().literals(plan.select("COUNT(*)", rows, "").plan(), 1);
        List<RowError> errors = IntStream.range(0, files.size())
                .boxed()
                .flatMap(file -> rows.report(file).errors().stream())
                .toList();
        return new Report<RowError>()
                .text("ERROR", error -> FileOutcome.Problem.of(error).message())
                .text("FILE", RowError::file)
                .number("LINE", error -> FileOutcome.Problem.of(error).line())
                .number("CHARACTER", error -> FileOutcome.Problem.of(error).character())
                .text("CATEGORY", error -> error.column().isEmpty() ? "parsing" : "conversion")
                .number("CODE", error -> error.code().number())
                .text("SQL_STATE", error -> error.code().sqlState())
                .text("COLUMN_NAME", error -> FileOutcome.Problem.of(error).column())
                .text(
                        "REJECTED_RECORD",
                        error -> error.place() == null ? null : error.place().record())
                .outcome(StatementKind.SELECT, errors);
    }
}
