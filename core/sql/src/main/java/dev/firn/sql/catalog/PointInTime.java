package dev.firn.sql.catalog;

import dev.firn.sql.syntax.TimeTravel;

/**
 * An evaluated AT or BEFORE clause.
 *
 * @param nanos nanoseconds since 1970 in UTC for TIMESTAMP; nanoseconds from now for OFFSET
 * @param statement the query id for STATEMENT; otherwise empty
 */
public record PointInTime(boolean before, TimeTravel.Kind kind, long nanos, String statement) {}
