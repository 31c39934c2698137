package dev.firn.engine.format.text;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.unload.WriteFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Writes a text file's pieces, each compressed by itself. */
public final class TextEncoder implements WriteFormat.Encoder<TextEncoder.Packed> {
    private static final int PIECE_BYTES = 4 << 20;
    private static final int FLUSH_BYTES = 16 << 20;

    private final TextOptions options;
    private final Bytes header;
    private final Supplier<BiConsumer<Batch, BytesBuilder>> printers;

    /** Compressed text. */
    public record Packed(List<Bytes> parts, long plainBytes) implements WriteFormat.Piece {
        @Override
        public long storedBytes() {
            return parts.stream().mapToLong(Bytes::length).sum();
        }
    }

    /** Each of the {@code printers} is used by one thread. */
    public TextEncoder(TextOptions options, Bytes header, Supplier<BiConsumer<Batch, BytesBuilder>> printers) {
        if (!options.encoding.equals(StandardCharsets.UTF_8)) {
            throw ErrorCode.UNSUPPORTED.error("Files are unloaded in UTF-8, so ENCODING must be left unset.");
        }
        this.options = options;
        this.header = header;
        this.printers = printers;
    }

    @Override
    public int pieceBytes() {
        return PIECE_BYTES;
    }

    @Override
    public Packed encode(List<Batch> rows) {
        BiConsumer<Batch, BytesBuilder> printer = printers.get();
        BytesBuilder text = new BytesBuilder();
        List<Bytes> parts = new ArrayList<>();
        long plainBytes = 0;
        for (int index = 0; index < rows.size(); index++) {
            printer.accept(rows.get(index), text);
            // The first batch tells how much the others need.
            text.reserve(index == 0 ? Math.min(FLUSH_BYTES, (long) text.size() * rows.size()) : 0);
            if (text.size() > FLUSH_BYTES || index == rows.size() - 1) {
                parts.add(Bytes.of(options.compression.pack(text.view())));
                plainBytes += text.size();
                text.clear();
            }
        }
        return new Packed(parts, plainBytes);
    }

    @Override
    public WriteFormat.Assembly<Packed> begin(OutputStream out) throws IOException {
        if (header.length() > 0) {
            out.write(options.compression.pack(header));
        }
        return piece -> {
            for (Bytes part : piece.parts()) {
                out.write(part.array());
            }
        };
    }
}
