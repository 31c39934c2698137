package dev.firn.functions.regex;

import dev.firn.columnar.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What holds for every match of a pattern, and so tells a search where not to look. */
final class Outline {
    /** Texts that a match holds. */
    final List<Bytes> required = new ArrayList<>();

    /** If a match must end where the text does, the characters that it can hold. */
    final @Nullable CharacterClass tail;

    Outline(Piece pattern) {
        addRequired(pattern);
        tail = endsText(pattern) ? new CharacterClass(character -> holds(pattern, character)) : null;
    }

    private void addRequired(Piece piece) {
        switch (piece) {
            case Piece.Text(String text) -> required.add(Bytes.of(text));
            case Piece.Sequence(List<Piece> pieces) -> pieces.forEach(this::addRequired);
            case Piece.Group group -> addRequired(group.body());
            case Piece.Repeat repeat when repeat.least() > 0 -> addRequired(repeat.body());
            default -> {}
        }
    }

    private static boolean holds(Piece piece, int character) {
        return switch (piece) {
            case Piece.Text(String text) -> text.indexOf(character) >= 0;
            case Piece.OneOf(CharacterClass characters) -> characters.has(character);
            case Piece.At _ -> false;
            case Piece.Group group -> holds(group.body(), character);
            case Piece.Repeat repeat -> holds(repeat.body(), character);
            case Piece.Sequence(List<Piece> pieces) -> pieces.stream().anyMatch(part -> holds(part, character));
            case Piece.Alternatives(List<Piece> choices) -> choices.stream().anyMatch(part -> holds(part, character));
        };
    }

    private static boolean endsText(Piece piece) {
        return switch (piece) {
            case Piece.At(Anchor anchor) -> anchor == Anchor.TEXT_END;
            case Piece.Sequence(List<Piece> pieces) -> !pieces.isEmpty() && endsText(pieces.getLast());
            case Piece.Alternatives(List<Piece> choices) -> choices.stream().allMatch(Outline::endsText);
            case Piece.Group group -> endsText(group.body());
            default -> false;
        };
    }
}
