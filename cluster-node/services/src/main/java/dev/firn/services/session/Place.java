package dev.firn.services.session;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The database and schema in which short names are looked up. */
public record Place(@Nullable String database, @Nullable String schema) {
    public static final String DEFAULT_SCHEMA = "PUBLIC";
    public static final Place NOWHERE = new Place(null, null);

    /** From a database's name, and perhaps a schema's and more. */
    public static Place of(List<String> path) {
        return new Place(path.getFirst(), path.size() > 1 ? path.get(1) : null);
    }

    /** Whether the path names its database, or its schema. */
    public boolean isWithin(List<String> path) {
        return path.size() <= 2
                && path.getFirst().equals(database)
                && (path.size() == 1 || path.getLast().equals(schema));
    }
}
