package dev.firn.engine.load;

import dev.firn.columnar.error.FirnException;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Source;
import dev.firn.functions.routine.Interruption;
import dev.firn.functions.session.SessionSettings;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The rows of CSV files, in order. Workers take turns to read and inflate the next chunk of a large file, then parse
 * their chunks side by side; a small file goes to one worker whole. Each holds one chunk, whatever the files' sizes.
 */
public final class CsvSource implements Source {
    private static final int CHUNK_BYTES = 1 << 20;
    /** A file of up to this many chunks counts as small when enough others follow it to keep every worker busy. */
    private static final int SMALL_FILE_CHUNKS = 4;

    private static final int ENOUGH_FILES = 16;

    private final List<InputFile> files;
    private final CsvFormat format;
    private final List<TargetColumn> columns;
    private final SessionSettings settings;
    private final int chunkBytes;
    private final AtomicLongArray rowsRead;
    private final EarliestFailure failures = new EarliestFailure();

    // The lock guards the three fields below it.
    private final ReentrantLock turn = new ReentrantLock();
    private int nextMorsel;
    private int currentFile;
    private @Nullable ChunkCutter sharedCutter;

    public CsvSource(List<InputFile> files, CsvFormat format, List<TargetColumn> columns, SessionSettings settings) {
        this(files, format, columns, settings, CHUNK_BYTES);
    }

    CsvSource(
            List<InputFile> files,
            CsvFormat format,
            List<TargetColumn> columns,
            SessionSettings settings,
            int chunkBytes) {
        this.files = files;
        this.format = format;
        this.columns = columns;
        this.settings = settings;
        this.chunkBytes = chunkBytes;
        rowsRead = new AtomicLongArray(files.size());
    }

    /** The rows that the file at that index has given so far. */
    public long rowsRead(int file) {
        return rowsRead.get(file);
    }

    @Override
    public int parallelism() {
        return files.size() == 1 && isSmall(0) ? 1 : Integer.MAX_VALUE;
    }

    @Override
    public Reader open() {
        return new CsvReader();
    }

    @Override
    public void close() {
        if (sharedCutter != null) {
            sharedCutter.close();
            sharedCutter = null;
        }
    }

    private boolean isSmall(int file) {
        boolean enoughFollow = files.size() - file > ENOUGH_FILES;
        return files.get(file).size() <= (enoughFollow ? (long) SMALL_FILE_CHUNKS * chunkBytes : chunkBytes / 8);
    }

    private final class CsvReader implements Reader {
        private final Chunk chunk = new Chunk();
        private final ChunkParser parser = new ChunkParser(format, columns, settings);
        private int file;
        private boolean wholeFile;

        @Override
        public int claim() {
            FirnException failure;
            int morsel;
            turn.lock();
            try {
                morsel = nextMorsel;
                try {
                    if (failures.any() || !takeNext()) {
                        return NO_MORSEL;
                    }
                    failures.begin(morsel);
                    return nextMorsel++;
                } catch (FirnException e) {
                    failure = e;
                    failures.record(morsel, e);
                }
            } finally {
                turn.unlock();
            }
            throw failures.earliest(failure);
        }

        private boolean takeNext() {
            for (; currentFile < files.size(); currentFile++) {
                file = currentFile;
                wholeFile = sharedCutter == null && isSmall(file);
                if (wholeFile) {
                    currentFile++;
                    return true;
                } else if (sharedCutter == null) {
                    sharedCutter = new ChunkCutter(files.get(file), format, chunkBytes);
                }
                if (sharedCutter.next(chunk)) {
                    return true;
                }
                close();
            }
            return false;
        }

        @Override
        public void read(int morsel, Operator out) {
            try {
                if (wholeFile) {
                    readWholeFile(out);
                } else {
                    parseChunk(out);
                }
            } catch (FirnException e) {
                failures.record(morsel, e);
                throw failures.earliest(e);
            } finally {
                failures.end(morsel);
            }
        }

        private void readWholeFile(Operator out) {
            try (ChunkCutter cutter = new ChunkCutter(files.get(file), format, chunkBytes)) {
                while (!out.isSatisfied() && cutter.next(chunk)) {
                    parseChunk(out);
                }
            }
        }

        private void parseChunk(Operator out) {
            Interruption.check();
            rowsRead.addAndGet(file, parser.parse(chunk, files.get(file).name(), out));
        }
    }
}
