package dev.firn.gateway.stage;

import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The parts of a large file, kept on local disk until all have arrived. */
record MultipartUpload(Grant grant, Path folder) {
    void addPart(int number, InputStream content) throws IOException {
        // A retry can overlap the attempt that it replaces.
        Path arriving = Files.createTempFile(folder, "arriving", "");
        Files.copy(content, arriving, StandardCopyOption.REPLACE_EXISTING);
        Files.move(arriving, part(number), StandardCopyOption.ATOMIC_MOVE);
    }

    boolean hasParts(List<Integer> numbers) {
        return !numbers.isEmpty() && numbers.stream().allMatch(number -> Files.exists(part(number)));
    }

    /** The parts end to end, opened one at a time. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
    InputStream open(List<Integer> numbers) {
        Iterator<Integer> remaining = numbers.iterator();
        return new SequenceInputStream(new Enumeration<>() {
            @Override
            public boolean hasMoreElements() {
                return remaining.hasNext();
            }

            @Override
            public InputStream nextElement() {
                try {
                    return Files.newInputStream(part(remaining.next()));
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        });
    }

    void delete() {
        try (Stream<Path> parts = Files.list(folder)) {
            for (Path part : parts.toList()) {
                Files.deleteIfExists(part);
            }
            Files.delete(folder);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Path part(int number) {
        return folder.resolve(Integer.toString(number));
    }
}
