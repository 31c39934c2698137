package dev.firn.services.api;

import dev.firn.engine.load.InputFile;
import java.util.List;
import java.util.Map;

/** What a statement that succeeded gives its client. */
public sealed interface Outcome {
    /** A result set. Update counts and status lines are results of one row. */
    record Rows(StatementKind kind, List<ResultColumn> columns, ResultRows rows) implements Outcome {}

    /** The answer to a request that only describes. */
    record Description(StatementKind kind, List<ResultColumn> columns, int bindCount, boolean arrayBindSupported)
            implements Outcome {}

    /**
     * A PUT, which the client carries out itself.
     *
     * @param localPath the text after {@code file://}
     * @param location the stage folder, for {@link SqlService#upload}
     */
    record Upload(
            String localPath,
            String location,
            boolean autoCompress,
            String sourceCompression,
            boolean overwrite,
            int parallel)
            implements Outcome {}

    /** A GET, which the client carries out itself. The files are by name, in order. */
    record Download(String localFolder, Map<String, InputFile> files, int parallel) implements Outcome {}

    /** Several statements sent as one text, all of which succeeded. */
    record Script(List<Execution> statements) implements Outcome {}
}
