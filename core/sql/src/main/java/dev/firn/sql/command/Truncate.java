package dev.firn.sql.command;

import dev.firn.sql.syntax.QualifiedName;

/** TRUNCATE TABLE. */
public record Truncate(boolean ifExists, QualifiedName table) implements Command {}
