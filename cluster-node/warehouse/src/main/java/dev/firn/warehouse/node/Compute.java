package dev.firn.warehouse.node;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.load.StageAddress;
import dev.firn.engine.pipeline.Workers;
import dev.firn.warehouse.fragment.Job;
import dev.firn.warehouse.fragment.Team;
import dev.firn.warehouse.transport.Transport;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.jspecify.annotations.Nullable;

/** A node's means of computing: its actor, and the transport, which starts with the first query that has a peer. */
public final class Compute implements AutoCloseable {
    private final Wire wire;
    private final Workers workers;
    private final FragmentRunner runner;
    private final Path transportFolder;
    private final String bindHost;
    private final ActorRef<ComputeProtocol.Request> actor;
    private @Nullable Transport transport;
    private boolean closed;

    public Compute(
            ActorSystem<?> system,
            Workers workers,
            Storage storage,
            Supplier<String> newFileKey,
            StageAddress.Opener stages) {
        this.wire = new Wire(system);
        this.workers = workers;
        this.transportFolder = workers.spillFolder().resolveSibling("exchange");
        this.bindHost = system.settings().config().getString("pekko.remote.artery.bind.hostname");
        this.runner = new FragmentRunner(storage, newFileKey, stages, wire, this::transport);
        this.actor = system.systemActorOf(ComputeNode.create(workers, runner, wire), Wire.ACTOR_NAME, Props.empty());
    }

    public Address self() {
        return wire.self();
    }

    public Attempt attempt(Job job) {
        return new Attempt(wire, actor, workers, runner, job);
    }

    public synchronized void disconnect(Address node) {
        if (transport != null) {
            transport.disconnect(Team.endpoint(node));
        }
    }

    private synchronized Transport transport() {
        if (closed) {
            throw ErrorCode.NODE_LOST.error("A node is shutting down.");
        } else if (transport == null) {
            InetSocketAddress known = Team.endpoint(self());
            transport = new Transport(
                    bindHost.isEmpty() ? known : new InetSocketAddress(bindHost, known.getPort()), transportFolder);
        }
        return transport;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (transport != null) {
            transport.close();
        }
    }
}
