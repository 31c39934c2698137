package dev.firn.sql.command;

import dev.firn.sql.syntax.QualifiedName;
import java.util.List;

/** Commands on staged files. */
public sealed interface StageCommand extends Command {
    /** A table's stage, and a path within it that has no leading slash. */
    record Location(QualifiedName table, String path) {}

    record Put(String localPath, Location target, List<Option> options) implements StageCommand {}

    record ListFiles(Location location, List<Option> options) implements StageCommand {}

    record Remove(Location location, List<Option> options) implements StageCommand {}

    /** No {@code columns} means all of them. */
    record Copy(QualifiedName table, List<String> columns, Location source, List<Option> options)
            implements StageCommand {}
}
