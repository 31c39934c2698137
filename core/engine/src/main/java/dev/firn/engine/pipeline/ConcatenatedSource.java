package dev.firn.engine.pipeline;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The morsels of several sources, one source after another. */
final class ConcatenatedSource implements Source {
    private final List<Source> parts;
    private int currentPart;
    private int nextMorsel;

    ConcatenatedSource(List<Source> parts) {
        this.parts = parts;
    }

    @Override
    public int parallelism() {
        return (int) Math.min(
                Integer.MAX_VALUE, parts.stream().mapToLong(Source::parallelism).sum());
    }

    @Override
    public Reader open() {
        return new PartReader();
    }

    @Override
    public void close() {
        parts.forEach(Source::close);
    }

    private final class PartReader implements Reader {
        private @Nullable Reader reader;
        private int part;
        private int morselInPart;

        @Override
        public int claim() {
            synchronized (ConcatenatedSource.this) {
                for (; currentPart < parts.size(); currentPart++) {
                    if (reader == null || part != currentPart) {
                        part = currentPart;
                        reader = parts.get(part).open();
                    }
                    morselInPart = reader.claim();
                    if (morselInPart != NO_MORSEL) {
                        return nextMorsel++;
                    }
                }
                return NO_MORSEL;
            }
        }

        @Override
        public void read(int morsel, Operator out) {
            Objects.requireNonNull(reader).read(morselInPart, out);
        }
    }
}
