package dev.firn.sql.command;

import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commands on staged files. */
public sealed interface StageCommand extends Command {
    /** A query's staged files reach the resolver as a table function of this name, which no one can spell unquoted. */
    String STAGED_FILES = "staged files";

    /** Whose stage it is. */
    enum Owner {
        TABLE,
        USER,
        STAGE
    }

    /** A stage, and a path within it that has no leading slash. A user's stage has the name {@code ~}. */
    record Location(Owner owner, QualifiedName name, String path) {}

    record Put(String localPath, Location target, List<Option> options) implements StageCommand {}

    record Get(Location source, String localFolder, List<Option> options) implements StageCommand {}

    record ListFiles(Location location, List<Option> options) implements StageCommand {}

    record Remove(Location location, List<Option> options) implements StageCommand {}

    /**
     * COPY INTO a table. No {@code columns} means all of them.
     *
     * @param transform the query that the statement copies from, if it does; it names the files itself
     */
    record Copy(
            QualifiedName table,
            List<String> columns,
            Location source,
            @Nullable Query transform,
            List<Option> options) implements StageCommand {}

    /** COPY INTO a stage. When {@code partitioned}, the query's first column names each row's folder. */
    record Unload(Location target, Query rows, boolean partitioned, List<Option> options) implements StageCommand {}
}
