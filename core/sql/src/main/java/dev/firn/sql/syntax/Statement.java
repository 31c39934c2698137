package dev.firn.sql.syntax;

/** One statement. */
public sealed interface Statement permits Query, Change, Statement.Explain, Statement.Command {
    /** {@code format} is TABULAR, JSON or TEXT. */
    record Explain(String format, Statement statement) implements Statement {}

    /** A statement that is neither a query nor a change to rows. */
    non-sealed interface Command extends Statement {}
}
