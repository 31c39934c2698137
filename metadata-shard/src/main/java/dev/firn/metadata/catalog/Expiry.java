package dev.firn.metadata.catalog;

import dev.firn.columnar.error.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Objects that drop themselves at a set time. An expiry is meant for the data that it was set on, under the name that
 * it had then, so nothing may carry it to another name or bring other data under it.
 */
public final class Expiry {
    /** A property that holds an ISO instant. It is set as an ISO duration, which counts from the commit. */
    public static final String PROPERTY = "EXPIRES";

    private Expiry() {}

    /** The object's own expiry. */
    public static Optional<Instant> of(CatalogObject object) {
        return Optional.ofNullable(object.properties().get(PROPERTY)).map(Instant::parse);
    }

    public static boolean isDue(CatalogObject object, Instant now) {
        return of(object).filter(time -> !time.isAfter(now)).isPresent();
    }

    static CatalogObject fixed(CatalogObject object, Instant now) {
        String value = object.properties().get(PROPERTY);
        return value != null && value.startsWith("P")
                ? object.withProperty(
                        PROPERTY,
                        now.plus(Duration.parse(value))
                                .truncatedTo(ChronoUnit.MILLIS)
                                .toString())
                : object;
    }

    /** Checks a rename, or one side of a swap. */
    static void requireSafeMove(Catalog catalog, CatalogObject object, long newParentId) {
        Set<CatalogObject> containers = containers(catalog, object.parentId());
        Stream.concat(
                        catalog.subtree(object.id()).stream().filter(CatalogObject::isLive),
                        containers(catalog, newParentId).stream().filter(container -> !containers.contains(container)))
                .filter(affected -> of(affected).isPresent())
                .findFirst()
                .ifPresent(expiring -> {
                    throw ErrorCode.BAD_ARGUMENT.error(
                            "%s '%s' expires at %s, so this could get other data dropped than was meant. First run ALTER %s %2$s UNSET EXPIRES."
                                    .formatted(
                                            expiring.kind().title(),
                                            catalog.qualifiedName(expiring),
                                            of(expiring).orElseThrow(),
                                            expiring.kind()));
                });
    }

    private static Set<CatalogObject> containers(Catalog catalog, long parentId) {
        Set<CatalogObject> containers = new HashSet<>();
        for (long id = parentId; id > Catalog.ACCOUNT_ID; id = catalog.get(id).parentId()) {
            containers.add(catalog.get(id));
        }
        return containers;
    }
}
