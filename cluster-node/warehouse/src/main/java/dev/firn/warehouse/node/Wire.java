package dev.firn.warehouse.node;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.serial.Message;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.serialization.Serialization;
import org.apache.pekko.serialization.SerializationExtension;

/** The way to other nodes' compute actors, for threads that may wait. */
final class Wire {
    static final String ACTOR_NAME = "compute-node";

    /** A node that is silent for this long counts as lost. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private final ActorSystem<?> system;
    private final Serialization serialization;

    Wire(ActorSystem<?> system) {
        this.system = system;
        this.serialization = SerializationExtension.get(system);
    }

    Address self() {
        return system.address();
    }

    ActorRef<ComputeProtocol.Request> actorOn(Address node) {
        return ActorRefResolver.get(system).resolveActorRef(node + "/system/" + ACTOR_NAME);
    }

    /** Fails with {@link ErrorCode#NODE_LOST} if no answer comes. */
    <T> CompletableFuture<T> ask(Address node, Function<ActorRef<T>, ComputeProtocol.Request> request) {
        return AskPattern.<ComputeProtocol.Request, T>ask(actorOn(node), request::apply, PATIENCE, system.scheduler())
                .toCompletableFuture()
                .exceptionally(_ -> {
                    throw lost(node);
                });
    }

    static FirnException lost(Address node) {
        return ErrorCode.NODE_LOST.error("The node at " + node.getHost().orElse("") + ":"
                + node.getPort().orElse(0) + " stopped answering.");
    }

    byte[] write(Message message) {
        return serialization.serialize(message).get();
    }

    <T extends Message> T read(byte[] bytes, Class<T> type) {
        return serialization.deserialize(bytes, type).get();
    }
}
