package dev.firn.sql.bind;

import dev.firn.columnar.type.DataType;
import dev.firn.sql.plan.Plan;
import java.util.List;

/** A query's plan, whose output matches {@code columns} by position. */
public record BoundQuery(Plan plan, List<ResultColumn> columns) {
    /** {@code table} is the full name of the table that the values come from unchanged; otherwise empty. */
    public record ResultColumn(String name, DataType type, boolean nullable, List<String> table) {}
}
