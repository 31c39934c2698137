package dev.firn.sql.command;

import dev.firn.sql.syntax.Statement;

/** A command, by family. */
public sealed interface Command extends Statement.Command
        permits AccessCommand,
                Create,
                Alter,
                Drop,
                Undrop,
                Truncate,
                Show,
                Describe,
                SessionCommand,
                StageCommand,
                StorageCommand {}
