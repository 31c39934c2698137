package dev.firn.engine.format.parquet;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.engine.format.text.FormatOptions;
import dev.firn.engine.load.FileChunk;
import dev.firn.engine.load.InferredSchema;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.ReadFormat;
import dev.firn.engine.load.TargetColumn;
import dev.firn.engine.unload.WriteFormat;
import dev.firn.functions.routine.Interruption;
import dev.firn.functions.session.SessionSettings;
import dev.firn.functions.session.Setting;
import dev.firn.sql.parser.Parser;
import dev.hardwood.HardwoodContext;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.SchemaNode;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.parquet.format.CompressionCodec;

/** Parquet. */
public final class ParquetFormat implements ReadFormat, WriteFormat {
    /** The threads that decode pages, for all loads on this node. */
    private static final class Decoders {
        static final HardwoodContext CONTEXT = HardwoodContext.create();
    }

    private final CompressionCodec codec;
    final boolean binaryAsText;

    public ParquetFormat(FormatOptions options) {
        String compression = options.word("COMPRESSION", "AUTO", "SNAPPY", "ZSTD", "NONE");
        boolean snappy = options.flag("SNAPPY_COMPRESSION", true) && !compression.equals("NONE");
        codec = compression.equals("ZSTD")
                ? CompressionCodec.ZSTD
                : snappy ? CompressionCodec.SNAPPY : CompressionCodec.UNCOMPRESSED;
        binaryAsText = options.flag("BINARY_AS_TEXT", false);
        // Logical types are always read, and there is only one scanner.
        options.flag("USE_LOGICAL_TYPE", true);
        options.flag("USE_VECTORIZED_SCANNER", true);
        options.word("TRIM_SPACE", "FALSE");
    }

    /** Reads a file with the library, and makes its complaints errors that name the file. */
    static void read(InputFile file, Consumer<ParquetFileReader> reading) {
        try (ParquetFileReader reader = ParquetFileReader.open(new RangeFile(file), Decoders.CONTEXT)) {
            reading.accept(reader);
        } catch (IOException | RuntimeException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof FirnException own) {
                    throw own;
                }
            }
            Interruption.check();
            throw ErrorCode.BAD_FILE_FORMAT.error(
                    "File '" + file.name() + "' cannot be read as Parquet: " + e.getMessage(), e);
        }
    }

    /** The library decodes a file's pages in parallel by itself, so a file is one chunk. */
    @Override
    public Splitter split(InputFile file, int chunkBytes) {
        return new Splitter() {
            private boolean given;

            @Override
            public boolean next(FileChunk chunk) {
                chunk.opensFile = !given;
                given = true;
                return chunk.opensFile;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Parser parser(LoadRequest request) {
        return new ParquetParser(this, request);
    }

    @Override
    public DataType fieldType() {
        return DataType.VARIANT;
    }

    @Override
    public void infer(InputFile file, long maxRecords, InferredSchema schema) {
        read(file, reader -> {
            for (SchemaNode node : reader.getFileSchema().getRootNode().children()) {
                schema.column(node.name(), file)
                        .include(ParquetColumn.of(node, binaryAsText).type());
            }
        });
    }

    @Override
    public Encoder<?> encoder(List<TargetColumn> columns, boolean header, SessionSettings settings) {
        return new ParquetEncoder(columns, codec, ZoneId.of(settings.get(Setting.TIMEZONE)));
    }

    @Override
    public String extension() {
        return (codec == CompressionCodec.UNCOMPRESSED ? "" : "." + codec.name().toLowerCase(Locale.ROOT)) + ".parquet";
    }
}
