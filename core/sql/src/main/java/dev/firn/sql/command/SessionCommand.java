package dev.firn.sql.command;

import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.List;

/** Commands about the session, its transaction and the parameters that sessions begin with. */
public sealed interface SessionCommand extends Command {
    record Use(ObjectType type, QualifiedName name) implements SessionCommand {}

    record AlterSession(Settings settings) implements SessionCommand {}

    record AlterAccount(Settings settings) implements SessionCommand {}

    /** {@code values} gives one row, with a column for each name. */
    record SetVariables(List<String> names, Query values) implements SessionCommand {}

    record UnsetVariables(List<String> names) implements SessionCommand {}

    record Begin(String name) implements SessionCommand {}

    record Commit() implements SessionCommand {}

    record Rollback() implements SessionCommand {}
}
