package dev.firn.functions.regex;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What holds for every match of a pattern, and so tells a search where not to look. */
final class Outline {
    /** Texts that a match holds. */
    final List<Bytes> required = new ArrayList<>();

    /** If a match must end where the text does, its parts from the last to the first. */
    private final List<Part> tail = new ArrayList<>();

    /** A run of some characters, or else a fixed number of any. */
    private record Part(@Nullable CharacterClass run, int characters) {}

    Outline(Piece pattern) {
        addRequired(pattern);
        if (endsText(pattern)) {
            addTail(pattern);
        }
    }

    /** No match starts before this position. */
    int earliestStart(byte[] text, int from, int end) {
        int at = tail.isEmpty() ? from : end;
        for (int index = 0; index < tail.size() && at > from; index++) {
            Part part = tail.get(index);
            at = part.run() == null ? at : part.run().skipBack(text, from, at);
            for (int left = part.characters(); left > 0 && at > from; ) {
                left -= Utf8.isContinuation(text[--at]) ? 0 : 1;
            }
        }
        return at;
    }

    private void addTail(Piece piece) {
        switch (piece) {
            case Piece.Sequence(List<Piece> pieces) -> pieces.reversed().forEach(this::addTail);
            case Piece.Group group -> addTail(group.body());
            case Piece.Text(String text) -> tail.add(new Part(null, text.codePointCount(0, text.length())));
            case Piece.OneOf _ -> tail.add(new Part(null, 1));
            // It moves nothing, but says that there is a tail.
            case Piece.At _ -> tail.add(new Part(null, 0));
            default -> tail.add(new Part(new CharacterClass(character -> holds(piece, character)), 0));
        }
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
