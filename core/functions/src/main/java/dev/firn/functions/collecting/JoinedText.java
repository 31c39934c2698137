package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.Accumulator;
import java.util.ArrayList;
import java.util.List;

/** LISTAGG in no particular order. */
public final class JoinedText implements Accumulator {
    private static final long OBJECT_BYTES = 160;
    private static final int PIECE_BYTES = 256 << 10;

    /** Each value with the delimiter before it, in pieces, which are copied only into the result. */
    private final List<Bytes> pieces = new ArrayList<>(0);

    private long inPieces;
    private BytesBuilder text = new BytesBuilder();
    private int delimiterLength;

    public void update(Bytes value, Bytes delimiter) {
        delimiterLength = delimiter.length();
        if (text.put(delimiter).put(value).size() >= PIECE_BYTES) {
            endPiece();
            text.reserve(PIECE_BYTES + PIECE_BYTES / 64);
        }
    }

    private void endPiece() {
        pieces.add(text.view());
        inPieces += text.size();
        BytesBuilder.checkSize(inPieces);
        text = new BytesBuilder();
    }

    @Override
    public void merge(Accumulator accumulator) {
        JoinedText other = (JoinedText) accumulator;
        delimiterLength = Math.max(delimiterLength, other.delimiterLength);
        if (!other.pieces.isEmpty()) {
            // So that two lists of the same rows have them in the same order.
            endPiece();
        }
        pieces.addAll(other.pieces);
        inPieces += other.inPieces;
        text.put(other.text.view());
    }

    @Override
    public Value result() {
        BytesBuilder whole = text;
        if (!pieces.isEmpty()) {
            whole = new BytesBuilder();
            whole.reserve(inPieces + text.size());
            pieces.forEach(whole::put);
            whole.put(text.view());
        }
        return whole.view().slice(delimiterLength, whole.size());
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES + 2 * (inPieces + text.size());
    }
}
