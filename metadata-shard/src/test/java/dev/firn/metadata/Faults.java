package dev.firn.metadata;

import dev.firn.metadata.commit.Outcome;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.store.StoreException;
import dev.firn.metadata.table.TableActor;
import dev.firn.metadata.table.TableDirectory;
import dev.firn.metadata.table.TableProtocol.Command;
import dev.firn.metadata.table.TableProtocol.Decided;
import dev.firn.metadata.table.TableProtocol.Submit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** A store and table actors that misbehave in the ways that real ones may. */
final class Faults implements MetadataStore {
    private final MetadataStore store;
    private final ActorTestKit kit;
    private final Random storeDice;
    private final Random actorDice;
    private final AtomicInteger outage = new AtomicInteger();
    private final Queue<Runnable> delayed = new ConcurrentLinkedQueue<>();
    private final List<ActorRef<Command>> couriers = Collections.synchronizedList(new ArrayList<>());
    private volatile boolean enabled;

    Faults(MetadataStore store, ActorTestKit kit, long seed) {
        this.store = store;
        this.kit = kit;
        this.storeDice = new Random(seed + 1);
        this.actorDice = new Random(seed + 2);
    }

    void enableInStore(boolean on) {
        enabled = on;
        outage.set(0);
    }

    @Override
    public <T> T read(Function<Sql, T> work) {
        return misbehave(store::read, work);
    }

    @Override
    public <T> T write(Function<Sql, T> work) {
        return misbehave(store::write, work);
    }

    private <T> T misbehave(Function<Function<Sql, T>, T> call, Function<Sql, T> work) {
        if (outage.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            throw failure();
        }
        switch (enabled ? storeDice.nextInt(40) : -1) {
            case 0, 1 -> {
                var _ = call.apply(work); // Done twice.
            }
            case 2 -> {
                return call.apply(work.andThen(_ -> {
                    throw failure(); // Done, and then undone.
                }));
            }
            case 3, 4 -> {
                var _ = call.apply(work); // Done, with the reply lost.
                throw failure();
            }
            case 5 -> throw failure();
            default -> {}
        }
        return call.apply(work);
    }

    /** Some failures begin an outage that lasts beyond all retries. */
    private StoreException failure() {
        if (enabled && outage.get() == 0 && storeDice.nextInt(3) == 0) {
            outage.set(storeDice.nextInt(12));
        }
        return new StoreException("injected", null);
    }

    /** Hands over the commit requests that were held back, long after their senders gave up. */
    void deliverDelayed() {
        for (Runnable late = delayed.poll(); late != null; late = delayed.poll()) {
            late.run();
        }
    }

    TableDirectory directory(TableActor.Backend backend) {
        Map<Long, ActorRef<Command>> byTable = new ConcurrentHashMap<>();
        return table -> byTable.computeIfAbsent(table, _ -> {
            ActorRef<Command> courier = kit.spawn(courier(table, backend));
            couriers.add(courier);
            return courier;
        });
    }

    /** Spreads messages over two actors of one table, replaces those at times, and loses and repeats commits. */
    private Behavior<Command> courier(long table, TableActor.Backend backend) {
        return Behaviors.setup(context -> {
            Supplier<ActorRef<Command>> start =
                    () -> context.spawnAnonymous(MetadataTestBase.lastingActor(table, backend));
            List<ActorRef<Command>> twins = new ArrayList<>(List.of(start.get(), start.get()));
            return Behaviors.receiveMessage(command -> {
                int chosen = actorDice.nextInt(2);
                if (actorDice.nextInt(25) == 0) {
                    context.stop(twins.set(chosen, start.get()));
                }
                if (command instanceof Submit submit && actorDice.nextInt(3) == 0) {
                    if (actorDice.nextBoolean()) {
                        twins.forEach(twin -> twin.tell(
                                new Submit(submit.request(), context.getSystem().ignoreRef())));
                    }
                    delayed.add(() -> backend.committer().commitAll(List.of(submit.request())));
                    submit.replyTo().tell(new Decided(new Outcome.InDoubt()));
                } else {
                    twins.get(chosen).tell(command);
                }
                return Behaviors.same();
            });
        });
    }

    @Override
    public void close() {
        couriers.forEach(kit::stop);
    }
}
