package dev.firn.sql.parser;

import dev.firn.sql.grammar.SqlParser.CommandContext;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Statement;

/** Reads the statements that are neither queries nor changes to rows. */
final class CommandReader {
    private final Readers readers;

    CommandReader(Readers readers) {
        this.readers = readers;
    }

    Statement.Command command(CommandContext tree) {
        QualifiedName name = readers.names().object(tree.objectName());
        throw name.position().unsupported("USE");
    }
}
