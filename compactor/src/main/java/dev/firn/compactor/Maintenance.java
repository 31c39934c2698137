package dev.firn.compactor;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.compactor.compaction.Compaction;
import dev.firn.compactor.rewrite.JobRunner;
import dev.firn.compactor.rewrite.Pace;
import dev.firn.compactor.rewrite.Policy;
import dev.firn.compactor.rewrite.Rewriter;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.CatalogObject;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.cluster.Member;
import org.apache.pekko.cluster.MemberStatus;
import org.apache.pekko.cluster.typed.Cluster;
import org.jspecify.annotations.Nullable;

/**
 * A node's background actors. Each node rewrites its share of the tables, by table id, and the first node also ages
 * files. While nodes come and go, two may do the same work, which wastes it and harms nothing.
 */
public final class Maintenance implements AutoCloseable {
    private static final Duration REST = Duration.ofSeconds(2);

    private final Rewriter rewriter;
    private final Compaction compaction;
    private final Rounds rounds;
    private final Ageing ageing;
    private final ExecutorService blocking = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("maintenance-", 0).daemon().factory());
    private volatile boolean closed;
    private volatile @Nullable ActorRef<Chore.Command> rewriting;

    /**
     * @param otherPolicies applied to each table after compaction
     * @param clearOut deletes what else is stored for an object that can no longer be undropped, such as staged files
     */
    public Maintenance(
            Metadata metadata,
            JobRunner runner,
            Pace pace,
            List<Policy> otherPolicies,
            Consumer<CatalogObject> clearOut,
            Clock clock) {
        rewriter = new Rewriter(metadata, runner, pace);
        compaction = new Compaction(metadata, otherPolicies, clock);
        rounds = new Rounds(
                metadata,
                rewriter,
                Stream.concat(Stream.of(compaction), otherPolicies.stream()).toList(),
                clock);
        ageing = new Ageing(metadata, clearOut, clock);
    }

    public void start(ActorSystem<?> system) {
        Cluster cluster = Cluster.get(system);
        rewriting = spawn(system, "rewriting", () -> rounds.run(shareOf(cluster), this::checkOpen));
        spawn(system, "ageing", () -> {
            if (shareOf(cluster).test(0)) {
                ageing.run();
            }
            return false;
        });
    }

    /** Does at once, on the calling thread, all that the actors of a cluster of one would do. */
    public void catchUp() {
        while (rounds.run(_ -> true, this::checkOpen)) {
            checkOpen();
        }
        ageing.run();
    }

    /** Has this node look at its tables now, and not when its rest is over. */
    public void wake() {
        Optional.ofNullable(rewriting).ifPresent(actor -> actor.tell(new Chore.Wake()));
    }

    public Rewriter rewriter() {
        return rewriter;
    }

    public Policy compaction() {
        return compaction;
    }

    private ActorRef<Chore.Command> spawn(ActorSystem<?> system, String name, BooleanSupplier turn) {
        BooleanSupplier untilClosed = () -> {
            try {
                return !closed && turn.getAsBoolean();
            } catch (RuntimeException e) {
                if (closed) {
                    return false;
                }
                throw e;
            }
        };
        return system.systemActorOf(
                Chore.create(untilClosed, REST, blocking), name + "-" + UUID.randomUUID(), Props.empty());
    }

    private static LongPredicate shareOf(Cluster cluster) {
        List<Address> nodes = new ArrayList<>();
        for (Member member : cluster.state().getMembers()) {
            if (member.status().equals(MemberStatus.up())) {
                nodes.add(member.address());
            }
        }
        int position = nodes.indexOf(cluster.selfMember().address());
        return id -> position >= 0 && id % nodes.size() == position;
    }

    private void checkOpen() {
        if (closed) {
            throw ErrorCode.CANCELLED.error("The node is shutting down.");
        }
    }

    /** Waits for the work under way to give up. */
    @Override
    public void close() {
        closed = true;
        blocking.shutdownNow();
        blocking.close();
    }
}
