package dev.firn.columnar.store;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.meter.Meter;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Counts the traffic to an object store. */
public record MeteredStore(ObjectStore store) implements ObjectStore {
    @Override
    public void put(String key, List<byte[]> parts) {
        run(() -> store.put(key, parts));
        Meter.OBJECT_STORE_WRITTEN_BYTES_TOTAL.add(
                parts.stream().mapToLong(part -> part.length).sum());
    }

    @Override
    public byte[] read(String key, long offset, int length) {
        byte[] bytes = request(() -> store.read(key, offset, length));
        Meter.OBJECT_STORE_READ_BYTES_TOTAL.add(bytes.length);
        return bytes;
    }

    @Override
    public Optional<byte[]> get(String key) {
        Optional<byte[]> found = request(() -> store.get(key));
        found.ifPresent(bytes -> Meter.OBJECT_STORE_READ_BYTES_TOTAL.add(bytes.length));
        return found;
    }

    @Override
    public void delete(String key) {
        run(() -> store.delete(key));
    }

    @Override
    public List<StoredFile> list(String prefix) {
        return request(() -> store.list(prefix));
    }

    private static void run(Runnable call) {
        request(() -> {
            call.run();
            return call;
        });
    }

    private static <T> T request(Supplier<T> call) {
        Meter.OBJECT_STORE_REQUESTS_TOTAL.add(1);
        try {
            return call.get();
        } catch (FirnException failure) {
            // Cancelling a query interrupts its reads, which is no fault of the store's.
            if (!Thread.currentThread().isInterrupted()) {
                Meter.OBJECT_STORE_FAILURES_TOTAL.add(1);
            }
            throw failure;
        }
    }
}
