package dev.firn.services.files;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Int128;
import dev.firn.engine.format.FileFormat;
import dev.firn.engine.load.FileMetadata;
import dev.firn.engine.load.FileSource;
import dev.firn.engine.load.InferredSchema;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.TargetColumn;
import dev.firn.functions.expression.Expr;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.query.Input;
import dev.firn.services.query.Inputs;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.command.StageCommand;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Staged files in a FROM clause.
 *
 * @param positions how many of $1, $2, ... the statement may mention
 */
public record StagedQuery(
        StageCommand.Location location,
        int positions,
        List<FileMetadata> metadata,
        @Nullable StoredOption format,
        @Nullable String pattern) {

    /** Reads the arguments that the parser gives {@link StageCommand#STAGED_FILES}. */
    public static StagedQuery of(StageResolver stages, List<Expr.Literal> positional, Map<String, Expr.Literal> named) {
        if (positional.size() != 3
                || !(positional.get(1).value() instanceof Int128 positions)
                || !Set.of("FILE_FORMAT", "PATTERN").containsAll(named.keySet())) {
            throw ErrorCode.WRONG_ARGUMENT_COUNT.error("Staged files take the arguments FILE_FORMAT and PATTERN.");
        } else if (positions.low() > InferredSchema.MAX_COLUMNS || positions.low() < 1) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "A query can read at most " + InferredSchema.MAX_COLUMNS + " fields of a file.");
        }
        List<String> mentioned = List.of(text(positional.get(2)).split(" ", -1));
        Expr.Literal format = named.get("FILE_FORMAT");
        Expr.Literal pattern = named.get("PATTERN");
        return new StagedQuery(
                stages.location(text(positional.getFirst())),
                (int) positions.low(),
                Stream.of(FileMetadata.values())
                        .filter(each -> mentioned.contains(each.columnName()))
                        .toList(),
                format == null ? null : new StoredOption(List.of(text(format)), Map.of()),
                pattern == null ? null : text(pattern));
    }

    private static String text(Expr.Literal literal) {
        return String.valueOf(literal.value());
    }

    public List<TargetColumn> fields(FileFormat of) {
        return IntStream.rangeClosed(1, positions)
                .mapToObj(position ->
                        new TargetColumn("$" + position, of.reading().fieldType(), true))
                .toList();
    }

    /** The fields, then the metadata. */
    public List<ResultColumn> columns(FileFormat of) {
        return Stream.concat(
                        fields(of).stream().map(field -> new ResultColumn(field.name(), field.type())),
                        metadata.stream().map(each -> new ResultColumn(each.columnName(), each.type())))
                .toList();
    }

    /** The files' rows, for a query. */
    public Relation.Table open(StageResolver stages, Inputs inputs) {
        Stage stage = stages.stage(location, StageResolver.Use.READ);
        FileFormat reading = stages.format(format, stage, null);
        LoadRequest request = new LoadRequest(
                fields(reading),
                LoadRequest.Matching.SOME_POSITIONS,
                metadata,
                null,
                LoadRequest.OnError.FAIL,
                false,
                stages.context().settings());
        List<InputFile> files = stage.select(location.path(), null, pattern);
        return inputs.feed(
                List.of(stage.owner().name()),
                columns(reading),
                new Input.Feed(() -> new FileSource(files, reading.reading(), request, FileSource.CHUNK_BYTES)));
    }
}
