package dev.firn.services.stage;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.StagedFile;
import dev.firn.engine.unload.OutputFile;
import dev.firn.functions.routine.Interruption;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** A folder of the server as a stage. Symbolic links inside it are never followed, since they could lead out. */
record FolderFiles(Path root) implements StageFiles {
    private static final String DRAFT = ".firn-draft-";
    private static final int READ_BYTES = 256 << 10;

    @Override
    public List<InputFile> list(String prefix) {
        Path start = root.resolve(StageFiles.checked(prefix).substring(0, prefix.lastIndexOf('/') + 1));
        if (!isPlainFolder(start)) {
            return List.of();
        }
        List<InputFile> files = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(start)) {
            for (Iterator<Path> each = paths.iterator(); each.hasNext(); ) {
                Interruption.check();
                Path path = each.next();
                String name = root.relativize(path).toString();
                BasicFileAttributes attributes =
                        Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                if (attributes.isRegularFile() && name.startsWith(prefix) && !name.contains(DRAFT)) {
                    files.add(new LocalFile(
                            path,
                            name,
                            attributes.size(),
                            attributes.lastModifiedTime().toInstant()));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw failure(start, e);
        }
        files.sort(Comparator.comparing(InputFile::name));
        return files;
    }

    private static boolean isPlainFolder(Path folder) {
        try {
            return Files.isDirectory(folder) && folder.toRealPath().equals(folder.normalize());
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    @Override
    public InputFile open(StagedFile file) {
        return new LocalFile(root.resolve(file.name()), file.name(), file.size(), file.modified());
    }

    @Override
    public void remove(InputFile file) {
        // One that has been written again since it was listed may hold rows that were never loaded.
        LocalFile listed = (LocalFile) file;
        if (listed.path().toFile().lastModified() == listed.modified().toEpochMilli()) {
            delete(listed.path());
        }
    }

    @Override
    public OutputFile create(String name) {
        Path target = root.resolve(StageFiles.checked(name)).normalize();
        Path folder = Objects.requireNonNull(target.getParent());
        Path existing = folder;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = Objects.requireNonNull(existing.getParent());
        }
        if (!folder.startsWith(root) || !isPlainFolder(existing)) {
            throw ErrorCode.BAD_ARGUMENT.error("The path '" + name + "' would leave its stage.");
        }
        try {
            return new NewFile(Files.createDirectories(folder).resolve(DRAFT + UUID.randomUUID()), target);
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    private static void delete(Path path) {
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    private static FirnException failure(Path path, Throwable cause) {
        return ErrorCode.STORAGE_FAILURE.error("Cannot use " + path + ": " + cause, cause);
    }

    private record LocalFile(Path path, String name, long size, Instant modified) implements InputFile {
        /** Reading the content to tell whether it must be read would double every load. */
        @Override
        public String checksum() {
            return size + "-" + modified;
        }

        @Override
        public InputStream open() {
            return new RangeInput(this, READ_BYTES);
        }

        @Override
        public byte[] read(long offset, int length) {
            byte[] bytes = new byte[length];
            readInto(offset, bytes, 0, length);
            return bytes;
        }

        /** Through a mapping, which copies once where a read into the heap copies twice. */
        @Override
        public void readInto(long offset, byte[] target, int at, int length) {
            try (FileChannel in = FileChannel.open(path);
                    Arena arena = Arena.ofConfined()) {
                requireSameSize(in);
                MemorySegment range = in.map(FileChannel.MapMode.READ_ONLY, offset, length, arena);
                MemorySegment.copy(range, ValueLayout.JAVA_BYTE, 0, target, at, length);
                requireSameSize(in);
            } catch (IOException | InternalError e) {
                // The JVM raises the latter for a page that cannot be read.
                throw failure(path, e);
            }
        }

        private void requireSameSize(FileChannel in) throws IOException {
            if (in.size() != size) {
                throw new IOException("it changed while it was being read");
            }
        }
    }

    private static final class NewFile extends OutputFile {
        private final Path draft;
        private final Path target;
        private final FileOutputStream file;
        private final OutputStream out;

        NewFile(Path draft, Path target) throws IOException {
            this.draft = draft;
            this.target = target;
            file = new FileOutputStream(draft.toFile());
            out = new BufferedOutputStream(file);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            try (file) {
                out.flush();
                file.getFD().sync();
            }
        }

        @Override
        public void publish() {
            try {
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw failure(target, e);
            }
        }

        @Override
        public void discard() {
            try {
                file.close();
            } catch (IOException e) {
                throw failure(target, e);
            } finally {
                delete(draft);
            }
        }
    }
}
