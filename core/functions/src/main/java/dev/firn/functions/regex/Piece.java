package dev.firn.functions.regex;

import java.util.List;

/** A pattern as a tree. */
sealed interface Piece {
    record Text(String text) implements Piece {}

    record OneOf(CharacterClass characters) implements Piece {}

    record At(Anchor anchor) implements Piece {}

    record Sequence(List<Piece> pieces) implements Piece {}

    /** The first that leads to a match is taken. */
    record Alternatives(List<Piece> choices) implements Piece {}

    record Group(int number, Piece body) implements Piece {}

    record Repeat(Piece body, int least, int most, boolean lazy) implements Piece {
        static final int NO_LIMIT = Integer.MAX_VALUE;
    }
}
