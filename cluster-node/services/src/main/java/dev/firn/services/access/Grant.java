package dev.firn.services.access;

import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A privilege that a role has been given. It is kept among the properties of the object that it is on, so it commits,
 * clones and undrops with it. Roles are known by id, so a new role never has the grants of an old one of its name.
 *
 * @param futureKind null, or the kind of the container's future objects that get it
 */
public record Grant(
        @Nullable ObjectKind futureKind,
        Privilege privilege,
        long roleId,
        long grantorId,
        boolean withOption,
        Instant time) {
    private static final String PREFIX = "GRANT ";
    private static final String NOW = "-";

    /** The object's grants, future ones too, oldest first. */
    public static List<Grant> on(CatalogObject object) {
        return object.properties().entrySet().stream()
                .filter(entry -> isKey(entry.getKey()))
                .map(entry -> read(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparing(Grant::time).thenComparing(Grant::key))
                .toList();
    }

    private static Grant read(String key, String value) {
        String[] parts = (key + " " + value).split(" ", -1);
        return new Grant(
                parts[1].equals(NOW) ? null : ObjectKind.valueOf(parts[1]),
                Privilege.valueOf(parts[2]),
                Long.parseLong(parts[3]),
                Long.parseLong(parts[4]),
                Boolean.parseBoolean(parts[5]),
                Instant.ofEpochMilli(Long.parseLong(parts[6])));
    }

    static boolean isKey(String property) {
        return property.startsWith(PREFIX);
    }

    public static String key(@Nullable ObjectKind futureKind, Privilege privilege, long roleId) {
        return PREFIX + (futureKind == null ? NOW : futureKind.name()) + " " + privilege + " " + roleId;
    }

    public String key() {
        return key(futureKind, privilege, roleId);
    }

    public String value() {
        return grantorId + " " + withOption + " " + time.toEpochMilli();
    }
}
