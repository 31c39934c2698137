package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** An object store that is quick to fill. */
final class MemoryObjects implements ObjectStore {
    private final Map<String, byte[]> objects = new ConcurrentHashMap<>();

    @Override
    public void put(String key, List<byte[]> parts) {
        assertThat(parts).hasSize(1);
        objects.put(key, parts.getFirst());
    }

    @Override
    public byte[] read(String key, long offset, int length) {
        return Arrays.copyOfRange(get(key).orElseThrow(), (int) offset, (int) offset + length);
    }

    @Override
    public Optional<byte[]> get(String key) {
        return Optional.ofNullable(objects.get(key));
    }

    @Override
    public void delete(String key) {
        objects.remove(key);
    }

    @Override
    public List<StoredFile> list(String prefix) {
        return objects.entrySet().stream()
                .filter(object -> object.getKey().startsWith(prefix))
                .map(object -> new StoredFile(object.getKey(), object.getValue().length))
                .toList();
    }
}
