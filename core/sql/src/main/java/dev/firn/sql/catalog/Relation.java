package dev.firn.sql.catalog;

import dev.firn.sql.syntax.Query;
import java.util.List;

/** Something that a query can name in FROM. */
public sealed interface Relation {
    /** Its database, schema and name, or as many of the last of them as it has. */
    List<String> name();

    /** Stored or computed rows, which the caller supplies to the scan numbered {@code source}. */
    record Table(int source, List<String> name, List<RelationColumn> columns) implements Relation {}

    /**
     * A stored query.
     *
     * @param columns its columns' names; none to take the query's
     * @param resolver resolves the query's names: in the view's schema, with its owner's rights
     */
    record View(List<String> name, List<String> columns, Query query, Resolver resolver) implements Relation {}
}
