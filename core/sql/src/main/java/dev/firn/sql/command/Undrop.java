package dev.firn.sql.command;

import dev.firn.sql.syntax.QualifiedName;
import org.jspecify.annotations.Nullable;

/** UNDROP by name, or else by the id of one among several dropped objects. */
public record Undrop(ObjectType type, @Nullable QualifiedName name, long id) implements Command {}
