package dev.firn.functions.pattern;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.routine.Interruption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A LIKE pattern, cut at each {@code %}. Taking the first place where each piece fits never needs a step back. */
public final class LikePattern {
    /** Stands for {@code _} in a piece. It never occurs in UTF-8. */
    private static final byte ANY_CHARACTER = (byte) 0xFF;

    private final Piece[] pieces;

    private LikePattern(Piece[] pieces) {
        this.pieces = pieces;
    }

    /** Reads a pattern whose escape character is the backslash. */
    public static LikePattern of(Bytes pattern) {
        List<Piece> pieces = new ArrayList<>();
        BytesBuilder piece = new BytesBuilder();
        int at = 0;
        while (at < pattern.length()) {
            byte next = pattern.at(at++);
            if (next == '%') {
                pieces.add(Piece.of(piece.view().copy()));
                piece.clear();
            } else {
                piece.put(next == '\\' ? pattern.at(at++) : next == '_' ? ANY_CHARACTER : next);
            }
        }
        pieces.add(Piece.of(piece.view().copy()));
        return new LikePattern(pieces.toArray(Piece[]::new));
    }

    boolean matches(Bytes text) {
        int position = pieces[0].endIfAt(text, 0);
        int last = pieces.length - 1;
        if (last == 0) {
            return position == text.length();
        }
        for (int index = 1; index < last && position >= 0; index++) {
            position = pieces[index].endOfFirst(text, position);
        }
        return position >= 0 && pieces[last].endsText(text, position);
    }

    /** What every match begins with. */
    Bytes prefix() {
        return pieces[0].prefix();
    }

    /** Some stretches that every match holds. */
    Stream<Bytes> plainParts() {
        return Stream.of(pieces).map(Piece::prefix);
    }

    /** Whether every text with that prefix matches. */
    boolean isPrefixOnly() {
        return pieces.length == 2 && pieces[0].isPlain() && pieces[1].bytes().length() == 0;
    }

    /** @param prefix the bytes before the first {@code _} */
    private record Piece(Bytes bytes, Bytes prefix, boolean isPlain, int characters) {
        static Piece of(Bytes bytes) {
            int wildcard = ByteSearch.indexOf(bytes.array(), 0, bytes.length(), ANY_CHARACTER);
            return new Piece(bytes, wildcard < 0 ? bytes : bytes.slice(0, wildcard), wildcard < 0, Utf8.length(bytes));
        }

        /** Where the piece ends if it fits at that position, or else -1. */
        int endIfAt(Bytes text, int start) {
            int position = start;
            for (int index = 0; index < bytes.length(); index++) {
                byte wanted = bytes.at(index);
                if (position == text.length() || (wanted != text.at(position) && wanted != ANY_CHARACTER)) {
                    return -1;
                }
                position += wanted == ANY_CHARACTER ? Utf8.width(text.at(position)) : 1;
            }
            return position;
        }

        int endOfFirst(Bytes text, int from) {
            int start = ByteSearch.indexOf(text, prefix, from);
            if (isPlain) {
                return start < 0 ? -1 : start + bytes.length();
            }
            while (start >= 0 && start < text.length()) {
                int end = endIfAt(text, start);
                if (end >= 0) {
                    return end;
                }
                Interruption.check();
                start = ByteSearch.indexOf(text, prefix, start + Utf8.width(text.at(start)));
            }
            return -1;
        }

        boolean endsText(Bytes text, int earliest) {
            int start = text.length() - (isPlain ? bytes.length() : 0);
            for (int left = isPlain ? 0 : characters; left > 0 && start >= 0; left--) {
                start = Utf8.previous(text, start);
            }
            return start >= earliest && endIfAt(text, start) >= 0;
        }
    }
}
