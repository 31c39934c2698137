package dev.firn.services.stage;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.metadata.serial.StoredJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The tables' stages, in the object store. A file is kept in parts, so that its size does not matter, and exists once
 * its description is written. A file's name is never part of a key, so no name can lead out of a stage.
 */
public final class Stages {
    /** Small enough for the garbage collector's ordinary regions. */
    private static final int PIECE_BYTES = 256 << 10;

    private static final int PIECES_PER_PART = 128;
    private static final long PART_BYTES = (long) PIECE_BYTES * PIECES_PER_PART;
    private static final int LONGEST_NAME = 1024;

    private final ObjectStore store;
    private final Clock clock;

    public Stages(ObjectStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    /** A folder of a stage, as one text. */
    public record Folder(long tableId, String path) {
        public Folder {
            path = path.isEmpty() || path.endsWith("/") ? path : path + "/";
        }

        public static Folder parse(String location) {
            String[] parts = location.split("/", 2);
            return new Folder(Long.parseLong(parts[0]), parts[1]);
        }

        public String location() {
            return tableId + "/" + path;
        }
    }

    /** Does nothing when the file exists and {@code overwrite} is false. */
    public void write(Folder folder, String fileName, boolean overwrite, InputStream content) {
        String name = folder.path() + fileName;
        if (name.length() > LONGEST_NAME) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "A staged file's path can have at most " + LONGEST_NAME + " characters.");
        }
        String key = descriptionKey(folder.tableId(), name);
        String contentKey = root(folder.tableId()) + "parts/" + UUID.randomUUID() + "/";
        StagedFile written;
        try {
            written = writeParts(name, contentKey, content);
        } catch (IOException | RuntimeException e) {
            deleteParts(contentKey);
            throw ErrorCode.STORAGE_FAILURE.error("The upload of '" + name + "' failed: " + e.getMessage(), e);
        }
        publish(key, written, overwrite).ifPresent(unused -> deleteParts(unused.contentKey()));
    }

    /** Gives the file that has lost its name, or never got it. */
    private synchronized Optional<StagedFile> publish(String key, StagedFile file, boolean overwrite) {
        Optional<StagedFile> existing = describe(key);
        if (existing.isPresent() && !overwrite) {
            return Optional.of(file);
        }
        store.put(key, List.of(StoredJson.write(file).getBytes(StandardCharsets.UTF_8)));
        return existing;
    }

    private StagedFile writeParts(String name, String contentKey, InputStream content) throws IOException {
        HashStream128 hash = Hashing.xxh3_128().hashStream();
        List<byte[]> pieces = new ArrayList<>();
        long size = 0;
        for (boolean more = true; more; ) {
            byte[] piece = new byte[PIECE_BYTES];
            int length = content.readNBytes(piece, 0, PIECE_BYTES);
            more = length == PIECE_BYTES;
            hash.putBytes(piece, 0, length);
            pieces.add(more ? piece : Arrays.copyOf(piece, length));
            if (!more || pieces.size() == PIECES_PER_PART) {
                store.put(contentKey + size / PART_BYTES, pieces);
                pieces = new ArrayList<>();
            }
            size += length;
        }
        return new StagedFile(
                name, size, HexFormat.of().formatHex(hash.get().toByteArray()), clock.instant(), contentKey);
    }

    /** The files whose paths start with the prefix, by name. */
    public List<StagedFile> list(long tableId, String prefix) {
        return store.list(root(tableId) + "files/").stream()
                .flatMap(object -> describe(object.key()).stream())
                .filter(file -> file.name().startsWith(prefix))
                .sorted(Comparator.comparing(StagedFile::name))
                .toList();
    }

    public InputStream open(StagedFile file) {
        return new InputStream() {
            private InputStream piece = nullInputStream();
            private long fetched;

            @Override
            public int read() throws IOException {
                return current().read();
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return current().read(target, offset, length);
            }

            // A gzip reader asks this to learn whether another member follows.
            @Override
            public int available() throws IOException {
                return current().available();
            }

            private InputStream current() throws IOException {
                if (piece.available() == 0 && fetched < file.size()) {
                    piece = readPiece(file, fetched);
                    fetched += PIECE_BYTES;
                }
                return piece;
            }
        };
    }

    private InputStream readPiece(StagedFile file, long offset) {
        int length = (int) Math.min(PIECE_BYTES, file.size() - offset);
        return new ByteArrayInputStream(
                store.read(file.contentKey() + offset / PART_BYTES, offset % PART_BYTES, length));
    }

    /** Leaves a file alone that has been replaced since it was listed. */
    public void remove(long tableId, StagedFile file) {
        String key = descriptionKey(tableId, file.name());
        synchronized (this) {
            if (describe(key).equals(Optional.of(file))) {
                store.delete(key);
            }
        }
        deleteParts(file.contentKey());
    }

    /** Deletes the whole stage of an object that is gone. */
    public void clear(long objectId) {
        deleteParts(root(objectId));
    }

    private void deleteParts(String contentKey) {
        store.list(contentKey).forEach(part -> store.delete(part.key()));
    }

    private Optional<StagedFile> describe(String key) {
        return store.get(key).map(json -> StoredJson.read(new String(json, StandardCharsets.UTF_8), StagedFile.class));
    }

    private static String descriptionKey(long tableId, String name) {
        return root(tableId) + "files/" + UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));
    }

    private static String root(long tableId) {
        return "stage/" + tableId + "/";
    }
}
