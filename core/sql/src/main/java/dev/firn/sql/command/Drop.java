package dev.firn.sql.command;

import dev.firn.columnar.type.DataType;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;

/** DROP. {@code argumentTypes} pick one overload of a function. */
public record Drop(
        ObjectType type, boolean ifExists, QualifiedName name, List<DataType> argumentTypes, boolean restrict)
        implements Command {}
