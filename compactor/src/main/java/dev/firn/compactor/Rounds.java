package dev.firn.compactor;

import dev.firn.compactor.rewrite.Policy;
import dev.firn.compactor.rewrite.Rewriter;
import dev.firn.compactor.rewrite.Urgency;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Pause;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Goes round this node's share of the tables, and gives a turn to each that may need rewriting. */
final class Rounds {
    private static final Logger LOG = LoggerFactory.getLogger(Rounds.class);
    private static final Duration QUIET_AFTER = Duration.ofSeconds(20);
    /** Deadlines pass, and clones let go of files, without any change to the table. */
    private static final Duration LOOK_AGAIN_AFTER = Duration.ofDays(1);

    private static final Duration REST_AFTER_FAILURE = Duration.ofMinutes(1);

    /** A table's last change by a statement, when that was first seen, and when the table is next worth a look. */
    private static final class Watch {
        long contentVersion;
        Map<String, String> properties = Map.of();
        Instant changed = Instant.EPOCH;
        Instant due = Instant.EPOCH;
    }

    private final Metadata metadata;
    private final Rewriter rewriter;
    private final List<Policy> policies;
    private final Clock clock;
    private final Map<Long, Watch> watches = new HashMap<>();
    private final Map<Policy, Integer> backlog = new HashMap<>();

    Rounds(Metadata metadata, Rewriter rewriter, List<Policy> policies, Clock clock) {
        this.metadata = metadata;
        this.rewriter = rewriter;
        this.policies = policies;
        this.clock = clock;
    }

    /** Gives whether any table has more to do. */
    synchronized boolean run(LongPredicate isMine, Runnable checkCancelled) {
        Catalog catalog = metadata.catalog();
        if (Pause.isOn(catalog)) {
            return false;
        }
        List<Long> tables = catalog.subtree(Catalog.ACCOUNT_ID).stream()
                .filter(object -> object.kind() == ObjectKind.TABLE && object.isLive() && isMine.test(object.id()))
                .map(CatalogObject::id)
                .toList();
        watches.keySet().retainAll(Set.copyOf(tables));
        List<Policy> unfinished = new ArrayList<>();
        for (long table : tables) {
            checkCancelled.run();
            Watch watch = watches.computeIfAbsent(table, _ -> new Watch());
            long version = metadata.contentVersion(catalog, table);
            if (version != watch.contentVersion) {
                watch.contentVersion = version;
                watch.changed = clock.instant();
                watch.due = watch.changed;
            }
            // A new clustering key, for one, is work to do without any change to the rows.
            if (!watch.properties.equals(catalog.get(table).properties())) {
                watch.properties = catalog.get(table).properties();
                watch.due = clock.instant();
            }
            if (!watch.due.isAfter(clock.instant())) {
                unfinished.addAll(visit(table, watch, checkCancelled));
            }
        }
        for (Policy policy : policies) {
            int count = Collections.frequency(unfinished, policy);
            policy.backlog().add(count - Objects.requireNonNullElse(backlog.put(policy, count), 0));
        }
        return !unfinished.isEmpty();
    }

    /** Gives the policies that have more to do. */
    private List<Policy> visit(long table, Watch watch, Runnable checkCancelled) {
        Instant now = clock.instant();
        Instant quietFrom = watch.changed.plus(QUIET_AFTER);
        Urgency urgency = now.isBefore(quietFrom) ? Urgency.BUSY : Urgency.QUIET;
        try {
            List<Policy> more = policies.stream()
                    .filter(policy -> rewriter.step(table, policy, urgency, checkCancelled))
                    .toList();
            watch.due = !more.isEmpty() ? now : urgency == Urgency.BUSY ? quietFrom : now.plus(LOOK_AGAIN_AFTER);
            return more;
        } catch (RuntimeException e) {
            checkCancelled.run();
            LOG.warn("Table {} could not be rewritten, and will be tried again", table, e);
            watch.due = now.plus(REST_AFTER_FAILURE);
            return List.of();
        }
    }
}
