package dev.firn.sql.command;

import dev.firn.sql.syntax.QualifiedName;

/** What an administrator can do with history that no other statement reaches. */
public sealed interface StorageCommand extends Command {
    /** CREATE TABLE ... CLONE ... FROM FAILSAFE. */
    record Recover(Create.Clone statement) implements StorageCommand {}

    /** ALTER TABLE ... PURGE HISTORY. */
    record PurgeHistory(QualifiedName table) implements StorageCommand {}
}
