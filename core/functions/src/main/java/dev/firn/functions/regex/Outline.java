package dev.firn.functions.regex;

import dev.firn.columnar.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What holds for every match of a pattern, and so tells a search where not to look. */
final class Outline {
    /** Texts that a match holds. */
    final List<Bytes> required = new ArrayList<>();

    /** The characters that a match can begin with; null if it can be empty. */
    final @Nullable CharacterClass openers;

    /** If a match must end where the text does, the characters that it can hold. */
    final @Nullable CharacterClass tail;

    Outline(Piece pattern) {
        addRequired(pattern);
        List<CharacterClass> first = new ArrayList<>();
        openers = addCharacters(pattern, true, first) ? CharacterClass.anyOf(first) : null;
        List<CharacterClass> all = new ArrayList<>();
        if (endsText(pattern)) {
            addCharacters(pattern, false, all);
        }
        tail = all.isEmpty() ? null : CharacterClass.anyOf(all);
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

    /** Tells whether the piece always takes a character. */
    private static boolean addCharacters(Piece piece, boolean onlyFirst, List<CharacterClass> found) {
        return switch (piece) {
            case Piece.Text(String text) ->
                found.add(new CharacterClass(
                        character -> onlyFirst ? text.codePointAt(0) == character : text.indexOf(character) >= 0));
            case Piece.OneOf(CharacterClass characters) -> found.add(characters);
            case Piece.At _ -> false;
            case Piece.Group group -> addCharacters(group.body(), onlyFirst, found);
            case Piece.Repeat repeat -> addCharacters(repeat.body(), onlyFirst, found) && repeat.least() > 0;
            case Piece.Sequence(List<Piece> pieces) -> {
                boolean any = false;
                for (int index = 0; index < pieces.size() && !(any && onlyFirst); index++) {
                    any |= addCharacters(pieces.get(index), onlyFirst, found);
                }
                yield any;
            }
            case Piece.Alternatives(List<Piece> choices) -> {
                boolean all = true;
                for (Piece choice : choices) {
                    all &= addCharacters(choice, onlyFirst, found);
                }
                yield all;
            }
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
