package dev.firn.metadata.catalog;

import dev.firn.columnar.error.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** How long history is kept. */
public final class Retention {
    /** A property of the account, a database, a schema or a table, which those below inherit. */
    public static final String DAYS = "DATA_RETENTION_TIME_IN_DAYS";
    /** A property of the account: the least that any permanent object keeps. */
    public static final String MINIMUM_DAYS = "MIN_DATA_RETENTION_TIME_IN_DAYS";

    public static final Duration FAILSAFE = Duration.ofDays(7);

    private static final int DEFAULT_DAYS = 1;
    private static final int MOST_DAYS = 90;
    private static final int MOST_TRANSIENT_DAYS = 1;

    private Retention() {}

    /** The days in force for a database, schema or table. */
    public static int days(Catalog catalog, CatalogObject object) {
        if (object.drop() != null) {
            return object.drop().retentionDays();
        }
        int inherited = catalog.inherited(object, DAYS).map(Integer::parseInt).orElse(DEFAULT_DAYS);
        return Math.clamp(inherited, least(catalog, object), most(object.persistence()));
    }

    /** The time after which an object's past can be read. */
    public static Instant windowStart(Catalog catalog, CatalogObject object, Instant now) {
        return now.minus(Duration.ofDays(days(catalog, object)));
    }

    /** The days for which an object is kept when it, or a container of it, is dropped. */
    static int daysAfterDrop(Catalog catalog, CatalogObject object, CatalogObject root) {
        if (object.persistence() == Persistence.TEMPORARY || !root.kind().hasRetention()) {
            return 0;
        }
        return Math.max(days(catalog, root), least(catalog, object));
    }

    /** A source's properties, with its retention cut to what a clone of that persistence may have. */
    public static Map<String, String> fitted(Map<String, String> properties, Persistence persistence) {
        Map<String, String> fitted = new HashMap<>(properties);
        fitted.computeIfPresent(DAYS, (_, days) -> String.valueOf(Math.min(Integer.parseInt(days), most(persistence))));
        return fitted;
    }

    static void validate(CatalogObject object) {
        validate(object, DAYS, most(object.persistence()));
        validate(object, MINIMUM_DAYS, MOST_DAYS);
        if (object.kind() != ObjectKind.ACCOUNT && object.properties().containsKey(MINIMUM_DAYS)) {
            throw ErrorCode.INVALID_VALUE.error(
                    "SQL compilation error:\n" + MINIMUM_DAYS + " can be set on the account only.");
        }
    }

    private static void validate(CatalogObject object, String property, int most) {
        String value = object.properties().get(property);
        if (value != null && !(value.matches("[0-9]{1,9}") && Integer.parseInt(value) <= most)) {
            throw ErrorCode.INVALID_VALUE.error(
                    "SQL compilation error:\ninvalid value [%s] for parameter '%s': it must be from 0 to %d."
                            .formatted(value, property, most));
        }
    }

    private static int least(Catalog catalog, CatalogObject object) {
        return object.persistence() == Persistence.PERMANENT
                ? catalog.inherited(object, MINIMUM_DAYS).map(Integer::parseInt).orElse(0)
                : 0;
    }

    private static int most(Persistence persistence) {
        return persistence == Persistence.PERMANENT ? MOST_DAYS : MOST_TRANSIENT_DAYS;
    }
}
