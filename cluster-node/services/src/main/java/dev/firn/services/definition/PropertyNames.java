package dev.firn.services.definition;

/** The properties that are not parameters. */
public final class PropertyNames {
    public static final String COMMENT = "COMMENT";

    /** A column's or a function parameter's default, as it was written. */
    public static final String DEFAULT = "DEFAULT";

    /** The id of the sequence, where a column's default is its NEXTVAL. */
    public static final String SEQUENCE = "SEQUENCE";

    /** A view's query. */
    public static final String QUERY = "QUERY";

    /** The whole statement that made a view. */
    public static final String TEXT = "TEXT";

    private PropertyNames() {}
}
