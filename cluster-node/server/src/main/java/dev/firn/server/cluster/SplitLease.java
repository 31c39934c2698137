package dev.firn.server.cluster;

import dev.firn.metadata.lease.Arbiter;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.setup.Setup;
import org.apache.pekko.coordination.lease.LeaseSettings;
import org.apache.pekko.coordination.lease.javadsl.Lease;

/** The metadata store's {@link Arbiter} in the shape that Pekko's split brain resolver asks for. */
public final class SplitLease extends Lease {
    /** Carries the arbiter to this class, which Pekko creates by name. */
    static final class ArbiterSetup extends Setup {
        private final Arbiter arbiter;

        ArbiterSetup(Arbiter arbiter) {
            this.arbiter = arbiter;
        }
    }

    private final LeaseSettings settings;
    private final Arbiter arbiter;

    public SplitLease(LeaseSettings settings, ExtendedActorSystem system) {
        this.settings = settings;
        arbiter = system.settings().setup().get(ArbiterSetup.class).orElseThrow().arbiter;
    }

    @Override
    public LeaseSettings getSettings() {
        return settings;
    }

    @Override
    public CompletionStage<Boolean> acquire() {
        return CompletableFuture.supplyAsync(() -> arbiter.claim(settings.ownerName()), Thread::startVirtualThread);
    }

    @Override
    public CompletionStage<Boolean> acquire(Consumer<Optional<Throwable>> onLoss) {
        return acquire();
    }

    /** A claim runs out by itself. */
    @Override
    public CompletionStage<Boolean> release() {
        return CompletableFuture.completedFuture(true);
    }

    /** A claim settles one split, and is not held after it. */
    @Override
    public boolean checkLease() {
        return false;
    }
}
