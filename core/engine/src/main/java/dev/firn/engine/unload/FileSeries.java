package dev.firn.engine.unload;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.engine.unload.WriteFormat.Piece;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** Puts pieces into files, and starts a new file when one is full or the folder changes. */
final class FileSeries<P extends Piece> {
    private static final int MAX_FILES = 100_000;

    private final WriteFormat.Encoder<P> encoder;
    private final long maxFileBytes;
    private final BiFunction<String, Integer, OutputFile> creator;
    private final List<OutputFile> created = new ArrayList<>();
    private final List<WrittenFile> written = new ArrayList<>();
    private @Nullable Open open;

    private final class Open {
        final String folder;
        final CountingOutputStream out;
        final WriteFormat.Assembly<P> assembly;
        long rows;
        long plainBytes;

        Open(String folder) throws IOException {
            if (created.size() == MAX_FILES) {
                throw ErrorCode.LIMIT_EXCEEDED.error("An unload can write at most " + MAX_FILES + " files.");
            }
            this.folder = folder;
            created.add(creator.apply(folder, created.size()));
            out = new CountingOutputStream(created.getLast());
            assembly = encoder.begin(out);
        }
    }

    FileSeries(WriteFormat.Encoder<P> encoder, long maxFileBytes, BiFunction<String, Integer, OutputFile> creator) {
        this.encoder = encoder;
        this.maxFileBytes = maxFileBytes;
        this.creator = creator;
    }

    synchronized void append(String folder, P piece, long rows) {
        try {
            if (open != null
                    && (!open.folder.equals(folder) || open.out.getByteCount() + piece.storedBytes() > maxFileBytes)) {
                endFile();
            }
            if (open == null) {
                open = new Open(folder);
            }
            open.assembly.append(piece);
            open.rows += rows;
            open.plainBytes += piece.plainBytes();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    synchronized List<WrittenFile> publish() {
        try {
            endFile();
        } catch (IOException e) {
            throw failed(e);
        }
        created.forEach(OutputFile::publish);
        created.clear();
        return written;
    }

    synchronized void discard() {
        created.forEach(OutputFile::discard);
    }

    private void endFile() throws IOException {
        if (open != null) {
            open.assembly.finish();
            open.out.close();
            written.add(
                    new WrittenFile(open.folder, written.size(), open.rows, open.plainBytes, open.out.getByteCount()));
            open = null;
        }
    }

    private static FirnException failed(IOException cause) {
        return ErrorCode.STORAGE_FAILURE.error("An unloaded file could not be written: " + cause.getMessage(), cause);
    }
}
