package dev.firn.engine.load;

/** Whole records of one file, in a buffer that one worker uses again and again. */
final class Chunk {
    byte[] data = {};
    int start;
    int end;
    /** The line, counted from 1, on which the buffer begins. */
    long firstLine;
    /** Whether the file's first records are here. */
    boolean opensFile;

    long lineAt(int position, CsvSyntax syntax) {
        return firstLine + syntax.countLines(data, 0, position);
    }
}
