package dev.firn.engine.load;

import dev.firn.columnar.type.DataType;

/** How files of one format are read. */
public interface ReadFormat {
    /** Cuts one file into chunks, in order. */
    interface Splitter extends AutoCloseable {
        /** Fills the chunk with the next records. False at the end of the file. */
        boolean next(FileChunk chunk);

        @Override
        void close();
    }

    /** One worker's way from chunks to rows. */
    interface Parser extends AutoCloseable {
        void parse(InputFile file, FileChunk chunk, RowOutput out);

        @Override
        default void close() {}
    }

    Splitter split(InputFile file, int chunkBytes);

    Parser parser(LoadRequest request);

    /** The type of a field that a query reads by position. */
    DataType fieldType();

    /** Tells {@code schema} of the file's columns, looking at no more records than that. */
    void infer(InputFile file, long maxRecords, InferredSchema schema);
}
