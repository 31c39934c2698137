package dev.firn.services.stage;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.store.S3Store;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.StagedFile;
import dev.firn.engine.unload.OutputFile;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Objects in S3 as a stage. */
record BucketFiles(S3Store store) implements StageFiles {
    private static final int READ_BYTES = 16 << 20;
    /** A file goes up in one request, from memory. */
    private static final int MAX_WRITTEN_BYTES = 256 << 20;

    @Override
    public List<InputFile> list(String prefix) {
        return store.describe(StageFiles.checked(prefix)).stream()
                .filter(object -> Stream.of(object.key().split("/", -1)).noneMatch(".."::equals))
                .sorted(Comparator.comparing(S3Store.Described::key))
                .<InputFile>map(
                        object -> new RemoteFile(store, object.key(), object.bytes(), object.tag(), object.modified()))
                .toList();
    }

    @Override
    public InputFile open(StagedFile file) {
        return new RemoteFile(store, file.name(), file.size(), file.checksum(), file.modified());
    }

    @Override
    public void remove(InputFile file) {
        store.delete(file.name());
    }

    @Override
    public OutputFile create(String name) {
        return new NewFile(store, StageFiles.checked(name));
    }

    private record RemoteFile(S3Store store, String name, long size, String checksum, Instant modified)
            implements InputFile {
        @Override
        public InputStream open() {
            return new RangeInput(this, READ_BYTES);
        }

        @Override
        public byte[] read(long offset, int length) {
            return store.read(name, offset, length);
        }
    }

    /** S3 cannot rename, so the file appears when it is closed, and is deleted again if the unload fails. */
    private static final class NewFile extends OutputFile {
        private final S3Store store;
        private final String name;
        private List<byte[]> parts = new ArrayList<>();
        private long size;
        private boolean provisional;

        NewFile(S3Store store, String name) {
            this.store = store;
            this.name = name;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            size += length;
            if (size > MAX_WRITTEN_BYTES) {
                throw ErrorCode.LIMIT_EXCEEDED.error("A file that is unloaded to S3 can have at most "
                        + (MAX_WRITTEN_BYTES >> 20) + " MB. Leave SINGLE unset, and MAX_FILE_SIZE below that.");
            }
            parts.add(Arrays.copyOfRange(bytes, offset, offset + length));
        }

        @Override
        public void close() {
            store.put(name, parts);
            parts = new ArrayList<>();
            provisional = true;
        }

        @Override
        public void publish() {
            provisional = false;
        }

        @Override
        public void discard() {
            if (provisional) {
                store.delete(name);
            }
        }
    }
}
