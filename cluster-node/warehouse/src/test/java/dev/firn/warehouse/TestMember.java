package dev.firn.warehouse;

import com.typesafe.config.ConfigFactory;
import dev.firn.columnar.store.FolderStore;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.memory.MemoryBudget;
import dev.firn.engine.pipeline.Workers;
import dev.firn.warehouse.cache.WarehouseCache;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;

/** A compute node with an actor system of its own, on loopback, whose reads of files a test can hold up. */
final class TestMember implements AutoCloseable {
    final Warehouse warehouse;
    final MemoryBudget memory = new MemoryBudget(1 << 28);
    /** Runs before each read of a file, with its key. */
    volatile Consumer<String> onRead = _ -> {};

    private final ActorTestKit kit =
            ActorTestKit.create("firn", ConfigFactory.parseString("""
            pekko.actor.provider = remote
            pekko.actor.serialize-messages = on
            pekko.remote.artery { transport = tcp, canonical { hostname = "127.0.0.1", port = 0 } }
            pekko.remote.warn-about-direct-use = off
            pekko.actor.testkit.typed.system-shutdown-default = 60s
            """).withFallback(ConfigFactory.load()));
    private final Workers workers;
    private final WarehouseCache cache;
    private boolean closed;

    TestMember(Path shared, Path own) {
        workers = new Workers(1, memory, own.resolve("spill"));
        cache = new WarehouseCache(own.resolve("cache"), 1 << 20);
        ObjectStore files = new FolderStore(shared);
        ObjectStore watched = (ObjectStore) Proxy.newProxyInstance(
                ObjectStore.class.getClassLoader(), new Class<?>[] {ObjectStore.class}, (_, method, arguments) -> {
                    if (method.getName().equals("read")) {
                        onRead.accept(arguments[0].toString());
                    }
                    return method.invoke(files, arguments);
                });
        warehouse = new Warehouse(
                kit.system(),
                workers,
                new Storage(watched, cache),
                () -> "data/" + UUID.randomUUID(),
                (_, _) -> List.of());
    }

    Address address() {
        return kit.system().address();
    }

    /** Stops it without a word to the others, as a crash does. */
    void silence() {
        kit.shutdownTestKit();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            silence();
            workers.close();
            warehouse.close();
            cache.close();
        }
    }
}
