package dev.firn.sql.command;

import dev.firn.columnar.type.DataType;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;

/** DESCRIBE. {@code argumentTypes} pick one overload of a function. */
public record Describe(ObjectType type, QualifiedName name, List<DataType> argumentTypes) implements Command {}
