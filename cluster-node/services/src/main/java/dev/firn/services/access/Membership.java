package dev.firn.services.access;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A role that has been granted to a user or another role. It is kept among the grantee's properties. */
public record Membership(long roleId, long grantorId, Instant time) {
    private static final String PREFIX = "MEMBER OF ";

    /** Those whose role still exists. */
    public static List<Membership> of(Catalog catalog, CatalogObject grantee) {
        List<Membership> memberships = new ArrayList<>();
        grantee.properties().forEach((key, value) -> {
            if (key.startsWith(PREFIX)) {
                String[] parts = value.split(" ", -1);
                memberships.add(new Membership(
                        Long.parseLong(key.substring(PREFIX.length())),
                        Long.parseLong(parts[0]),
                        Instant.ofEpochMilli(Long.parseLong(parts[1]))));
            }
        });
        memberships.removeIf(membership -> !catalog.get(membership.roleId()).isLive());
        memberships.sort(Comparator.comparingLong(Membership::roleId));
        return memberships;
    }

    public static String key(long roleId) {
        return PREFIX + roleId;
    }

    public String value() {
        return grantorId + " " + time.toEpochMilli();
    }
}
