package dev.firn.services.api;

import dev.firn.columnar.type.DataType;

/** A column of a result. */
public record ResultColumn(String name, DataType type, boolean nullable) {
    public ResultColumn(String name, DataType type) {
        this(name, type, true);
    }
}
