package dev.firn.metadata.accounting;

import dev.firn.metadata.catalog.CatalogObject;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What dropping an object now would do to the files that its tables need.
 *
 * @param freedBy when the last of the freed bytes is due for purge; null if there are none
 * @param held the other bytes, each under the oldest table outside the object whose current version uses it
 */
public record DropForecast(long freedBytes, @Nullable Instant freedBy, List<Held> held) {
    public record Held(CatalogObject table, long bytes) {}
}
