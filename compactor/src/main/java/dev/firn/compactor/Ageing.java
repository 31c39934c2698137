package dev.firn.compactor;

import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Expiry;
import dev.firn.metadata.catalog.Pause;
import dev.firn.metadata.commit.Change;
import dev.firn.metadata.history.Origin;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does what the passing of time calls for: drops what has expired, and deletes what has left Fail-safe. */
final class Ageing {
    private static final Logger LOG = LoggerFactory.getLogger(Ageing.class);
    private static final Duration FORGET_INTERVAL = Duration.ofMinutes(2);

    /** For another node whose clock is behind, and which could still undrop an object. */
    private static final Duration CLOCK_MARGIN = Duration.ofMinutes(5);

    private final Metadata metadata;
    private final Consumer<CatalogObject> clearOut;
    private final Clock clock;
    private final Set<Long> cleared = new HashSet<>();

    private Instant nextForgetting = Instant.EPOCH;

    Ageing(Metadata metadata, Consumer<CatalogObject> clearOut, Clock clock) {
        this.metadata = metadata;
        this.clearOut = clearOut;
        this.clock = clock;
    }

    synchronized void run() {
        Catalog catalog = metadata.catalog();
        if (Pause.isOn(catalog)) {
            return;
        }
        Instant now = clock.instant();
        List<CatalogObject> objects = catalog.subtree(Catalog.ACCOUNT_ID);
        if (objects.stream().anyMatch(object -> object.isLive() && Expiry.isDue(object, now))) {
            metadata.change(Origin.system("Drop what has expired"), Change::dropExpired)
                    .forEach(name -> LOG.info("{} has expired, and was dropped", name));
        }
        metadata.purge().run();
        Instant surelyPast = now.minus(CLOCK_MARGIN);
        List<CatalogObject> gone = objects.stream()
                .filter(object -> !object.isReachableAt(surelyPast))
                .toList();
        for (CatalogObject object : gone) {
            if (!cleared.contains(object.id())) {
                clearOut.accept(object);
                cleared.add(object.id());
            }
        }
        if (!now.isBefore(nextForgetting)) {
            metadata.forgetOldRecords(surelyPast);
            cleared.retainAll(gone.stream().map(CatalogObject::id).collect(Collectors.toSet()));
            nextForgetting = now.plus(FORGET_INTERVAL);
        }
    }
}
