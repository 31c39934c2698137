package dev.firn.services.stage;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.StagedFile;
import dev.firn.engine.unload.OutputFile;
import dev.firn.metadata.serial.StoredJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The internal stages, in the object store, each under the id of its table, user or stage. A file is kept in parts, so
 * that its size does not matter, and exists once its description is written. A file's name is never part of a key, so
 * no name can lead out of a stage.
 */
public final class Stages {
    /** Small enough for the garbage collector's ordinary regions. */
    private static final int PIECE_BYTES = 256 << 10;

    private static final int REMOTE_PIECE_BYTES = 16 << 20;
    private static final int PIECES_PER_PART = 128;
    private static final long PART_BYTES = (long) PIECE_BYTES * PIECES_PER_PART;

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
        NewFile file = new NewFile(folder.tableId(), StageFiles.checked(folder.path() + fileName), overwrite);
        try {
            content.transferTo(file);
            file.close();
        } catch (IOException | RuntimeException e) {
            file.discard();
            throw ErrorCode.STORAGE_FAILURE.error("The upload of '" + file.name + "' failed: " + e.getMessage(), e);
        }
        file.publish();
    }

    /** The files whose paths start with the prefix, by name. */
    public List<StagedFile> list(long stageId, String prefix) {
        return store.list(root(stageId) + "files/").stream()
                .flatMap(object -> describe(object.key()).stream())
                .filter(file -> file.name().startsWith(prefix))
                .sorted(Comparator.comparing(StagedFile::name))
                .toList();
    }

    public InputStream open(StagedFile file) {
        return new Content(file, store).open();
    }

    public StageFiles of(long stageId) {
        return new StageFiles() {
            @Override
            public List<InputFile> list(String prefix) {
                return Stages.this.list(stageId, prefix).stream()
                        .<InputFile>map(file -> new Content(file, store))
                        .toList();
            }

            @Override
            public InputFile open(StagedFile file) {
                return new Content(file, store);
            }

            @Override
            public void remove(InputFile file) {
                Stages.this.remove(stageId, file.description());
            }

            @Override
            public OutputFile create(String name) {
                return new NewFile(stageId, StageFiles.checked(name), true);
            }
        };
    }

    /** Leaves a file alone that has been replaced since it was listed. */
    private void remove(long stageId, StagedFile file) {
        String key = descriptionKey(stageId, file.name());
        synchronized (this) {
            if (describe(key).equals(Optional.of(file))) {
                store.delete(key);
            }
        }
        deleteParts(file.contentKey());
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

    private static String descriptionKey(long stageId, String name) {
        return root(stageId) + "files/" + UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));
    }

    private static String root(long stageId) {
        return "stage/" + stageId + "/";
    }

    private record Content(StagedFile file, ObjectStore store) implements InputFile {
        @Override
        public String name() {
            return file.name();
        }

        @Override
        public long size() {
            return file.size();
        }

        @Override
        public String checksum() {
            return file.checksum();
        }

        @Override
        public Instant modified() {
            return file.modified();
        }

        @Override
        public StagedFile description() {
            return file;
        }

        @Override
        public InputStream open() {
            return new RangeInput(this, store.isRemote() ? REMOTE_PIECE_BYTES : PIECE_BYTES);
        }

        @Override
        public byte[] read(long offset, int length) {
            int first = (int) Math.min(length, PART_BYTES - offset % PART_BYTES);
            byte[] bytes = length == 0
                    ? new byte[0]
                    : store.read(file.contentKey() + offset / PART_BYTES, offset % PART_BYTES, first);
            if (first == length) {
                return bytes;
            }
            byte[] whole = Arrays.copyOf(bytes, length);
            System.arraycopy(read(offset + first, length - first), 0, whole, first, length - first);
            return whole;
        }
    }

    private final class NewFile extends OutputFile {
        private final long stageId;
        private final String name;
        private final boolean overwrite;
        private final String contentKey;
        private final HashStream128 hash = Hashing.xxh3_128().hashStream();
        private ByteArrayOutputStream piece = new ByteArrayOutputStream();
        private List<byte[]> pieces = new ArrayList<>();
        private long size;
        private int parts;
        private boolean published;

        NewFile(long stageId, String name, boolean overwrite) {
            this.stageId = stageId;
            this.name = name;
            this.overwrite = overwrite;
            contentKey = root(stageId) + "parts/" + UUID.randomUUID() + "/";
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            hash.putBytes(bytes, offset, length);
            size += length;
            for (int done = 0; done < length; ) {
                int count = Math.min(length - done, PIECE_BYTES - piece.size());
                piece.write(bytes, offset + done, count);
                done += count;
                if (piece.size() == PIECE_BYTES) {
                    endPiece(pieces.size() + 1 == PIECES_PER_PART);
                }
            }
        }

        private void endPiece(boolean endsPart) {
            pieces.add(piece.toByteArray());
            piece.reset();
            if (endsPart) {
                store.put(contentKey + parts++, pieces);
                pieces = new ArrayList<>();
            }
        }

        @Override
        public void close() {
            endPiece(true);
            // An unload keeps many closed files until it publishes them.
            piece = new ByteArrayOutputStream(0);
        }

        @Override
        public void publish() {
            published = true;
            String checksum = HexFormat.of().formatHex(hash.get().toByteArray());
            Stages.this
                    .publish(
                            descriptionKey(stageId, name),
                            new StagedFile(name, size, checksum, clock.instant(), contentKey),
                            overwrite)
                    .ifPresent(unused -> deleteParts(unused.contentKey()));
        }

        @Override
        public void discard() {
            if (!published) {
                deleteParts(contentKey);
            }
        }
    }
}
