package dev.firn.engine.unload;

import dev.firn.columnar.vector.Batch;
import dev.firn.engine.load.TargetColumn;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.session.SessionSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** How files of one format are written: in pieces that are encoded side by side, and then put together in order. */
public interface WriteFormat {
    /** What the query is to give for a column. As a part of the plan, it can be merged with what computes the column. */
    default Expr prepared(Expr.Column column, SessionSettings settings) {
        return column;
    }

    /** Begins files with those columns, which come {@link #prepared}. {@code header} asks for their names, where that is a choice. */
    Encoder<?> encoder(List<TargetColumn> columns, boolean header, SessionSettings settings);

    /** What the files' names end in, with its dot. */
    String extension();

    /** Encodes pieces of type {@code P}. */
    interface Encoder<P extends Piece> {
        /** About how many bytes of rows make a good piece. */
        int pieceBytes();

        /** Any thread may call it. */
        P encode(List<Batch> rows);

        Assembly<P> begin(OutputStream out) throws IOException;
    }

    /** Encoded rows. */
    interface Piece {
        long storedBytes();

        /** Before compression. */
        long plainBytes();
    }

    /** One file that is being written. */
    interface Assembly<P> {
        void append(P piece) throws IOException;

        /** Writes whatever ends the file. */
        default void finish() throws IOException {}
    }
}
