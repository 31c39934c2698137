package dev.firn.metadata.catalog;

/** How long an object and its history last. It never changes after creation. */
public enum Persistence {
    PERMANENT,
    /** At most a day of Time Travel, and no Fail-safe. */
    TRANSIENT,
    /** Transient, seen by one session, and dropped when that ends. */
    TEMPORARY
}
