package dev.firn.engine.load;

import dev.firn.columnar.type.DataType;

/** The column that a file's field goes into. */
public record TargetColumn(String name, DataType type, boolean nullable) {}
