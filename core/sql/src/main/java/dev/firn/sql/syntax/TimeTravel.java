package dev.firn.sql.syntax;

/** An AT or BEFORE clause. */
public record TimeTravel(boolean before, Kind kind, Expression point) {
    /** How the point is given. */
    public enum Kind {
        TIMESTAMP,
        OFFSET,
        STATEMENT
    }
}
