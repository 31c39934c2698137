package dev.firn.engine.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import java.io.Reader;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The rows of files, in order. Workers take turns to read and inflate the next chunk of a large file, then parse their
 * chunks side by side; a small file goes to one worker whole. Each holds one chunk, whatever the files' sizes.
 */
public final class FileSource implements Source {
    public static final int CHUNK_BYTES = 1 << 20;
    /** A file of up to this many chunks counts as small when enough others follow it to keep every worker busy. */
    private static final int SMALL_FILE_CHUNKS = 4;

    private static final int ENOUGH_FILES = 16;

    private final List<? extends InputFile> files;
    private final ReadFormat format;
    private final LoadRequest request;
    private final int chunkBytes;
    private final List<FileReport> reports;
    private final EarliestFailure failures = new EarliestFailure();
    private final Queue<ReadFormat.Parser> parsers = new ConcurrentLinkedQueue<>();

    // The lock guards the three fields below it.
    private final ReentrantLock turn = new ReentrantLock();
    private int nextMorsel;
    private int currentFile;
    private ReadFormat.@Nullable Splitter sharedSplitter;

    public FileSource(List<? extends InputFile> files, ReadFormat format, LoadRequest request, int chunkBytes) {
        this.files = files;
        this.format = format;
        this.request = request;
        this.chunkBytes = chunkBytes;
        reports = files.stream().map(_ -> new FileReport()).toList();
    }

    /** What has been found so far in the file at that index. */
    public FileReport report(int file) {
        return reports.get(file);
    }

    public List<FileReport.Summary> summaries() {
        return reports.stream().map(FileReport::summary).toList();
    }

    @Override
    public int parallelism() {
        return files.size() == 1 && isReadWhole(0) ? 1 : Integer.MAX_VALUE;
    }

    @Override
    public Reader open() {
        return files.isEmpty() ? Sources.empty().open() : new FileReader();
    }

    @Override
    public void close() {
        endSharedFile();
        parsers.forEach(ReadFormat.Parser::close);
    }

    private void endSharedFile() {
        if (sharedSplitter != null) {
            sharedSplitter.close();
            sharedSplitter = null;
        }
    }

    /** Rows can be numbered only by a worker that sees all those before them. */
    private boolean isReadWhole(int file) {
        boolean enoughFollow = files.size() - file > ENOUGH_FILES;
        return request.metadata().contains(FileMetadata.FILE_ROW_NUMBER)
                || files.get(file).size() <= (enoughFollow ? (long) SMALL_FILE_CHUNKS * chunkBytes : chunkBytes / 8);
    }

    private final class FileReader implements Reader {
        private final FileChunk chunk = new FileChunk();
        private final ReadFormat.Parser parser = format.parser(request);
        private final RowOutput rows = new RowOutput(request, files.getFirst());
        private int file;
        private boolean wholeFile;
        /** An error that came up while cutting. It is raised as that of a morsel, after any earlier one. */
        private @Nullable FirnException unreadable;

        FileReader() {
            parsers.add(parser);
        }

        @Override
        public int claim() {
            turn.lock();
            try {
                if (failures.any() || !takeNext()) {
                    return NO_MORSEL;
                }
                failures.begin(nextMorsel);
                return nextMorsel++;
            } finally {
                turn.unlock();
            }
        }

        private boolean takeNext() {
            unreadable = null;
            while (currentFile < files.size() && unreadable == null) {
                file = currentFile;
                wholeFile = sharedSplitter == null && isReadWhole(file);
                if (wholeFile) {
                    currentFile++;
                    return true;
                }
                try {
                    if (sharedSplitter == null) {
                        sharedSplitter = format.split(files.get(file), chunkBytes);
                    }
                    if (sharedSplitter.next(chunk)) {
                        return true;
                    }
                } catch (FirnException e) {
                    unreadable = e;
                }
                endSharedFile();
                currentFile++;
            }
            return unreadable != null;
        }

        @Override
        public void read(int morsel, Operator out) {
            rows.turnTo(files.get(file), reports.get(file), out);
            try {
                readClaimed(out);
            } catch (FirnException e) {
                if (request.onError() == LoadRequest.OnError.FAIL || !isFaultOfFile(e)) {
                    failures.record(morsel, e);
                    throw failures.earliest(e);
                }
                reports.get(file)
                        .add(RowError.ofFile(files.get(file).name(), e), request.onError() == LoadRequest.OnError.LIST);
            } finally {
                failures.end(morsel);
            }
        }

        private void readClaimed(Operator out) {
            if (unreadable != null) {
                throw unreadable;
            } else if (!wholeFile) {
                parser.parse(files.get(file), chunk, rows);
                return;
            }
            try (ReadFormat.Splitter splitter = format.split(files.get(file), chunkBytes)) {
                while (!out.isSatisfied() && splitter.next(chunk)) {
                    parser.parse(files.get(file), chunk, rows);
                }
            }
        }

        private static boolean isFaultOfFile(FirnException failure) {
            return failure.code() == ErrorCode.BAD_FILE_FORMAT;
        }
    }
}
