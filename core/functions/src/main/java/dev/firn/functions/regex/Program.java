package dev.firn.functions.regex;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern as steps. Marks {@code 2n} and {@code 2n + 1} are where group {@code n} starts and ends. */
final class Program {
    private static final int MAX_STEPS = 1 << 20;

    final int groups;
    final Step first;

    /** By {@link Step#number}. */
    final Step[] steps;

    final Outline outline;

    private final List<Step> written = new ArrayList<>();
    private int choices;
    private int piecesVisited;

    Program(Piece pattern, int groups) {
        this.groups = groups;
        first = write(pattern, add(Step.Action.MATCH, null));
        steps = written.toArray(Step[]::new);
        outline = new Outline(pattern);
    }

    int choices() {
        return choices;
    }

    /** Gives the first of the piece's steps, which lead to {@code then}. */
    private Step write(Piece piece, Step then) {
        if (++piecesVisited > MAX_STEPS) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "A regular expression, with its repeats written out, exceeds the limit of a million parts.");
        }
        Step step = then;
        switch (piece) {
            case Piece.Text(String text) -> {
                step = add(Step.Action.TEXT, then);
                step.text = Bytes.of(text).array();
                step.firstBytes = FirstBytes.of(step.text[0]);
            }
            case Piece.OneOf(CharacterClass characters) -> {
                step = add(Step.Action.ONE_OF, then);
                step.characters = characters;
                step.firstBytes = characters.firstBytes;
            }
            case Piece.At(Anchor anchor) -> {
                step = add(Step.Action.ANCHOR, then);
                step.anchor = anchor;
                step.firstBytes = anchor == Anchor.TEXT_END ? FirstBytes.END : then.firstBytes;
            }
            case Piece.Sequence(List<Piece> pieces) -> {
                for (Piece part : pieces.reversed()) {
                    step = write(part, step);
                }
            }
            case Piece.Alternatives(List<Piece> alternatives) -> {
                step = write(alternatives.getLast(), then);
                for (Piece earlier : alternatives.reversed().subList(1, alternatives.size())) {
                    step = choose(add(Step.Action.CHOOSE, null), write(earlier, then), step, false);
                }
            }
            case Piece.Group(int number, Piece body) ->
                step = mark(2 * number, write(body, mark(2 * number + 1, then)));
            case Piece.Repeat repeat -> step = writeRepeat(repeat, then);
        }
        return step;
    }

    private Step writeRepeat(Piece.Repeat repeat, Step then) {
        int required = repeat.least();
        Step step = then;
        if (repeat.most() != Piece.Repeat.NO_LIMIT) {
            for (int turn = required; turn < repeat.most(); turn++) {
                step = choose(add(Step.Action.CHOOSE, null), write(repeat.body(), step), then, repeat.lazy());
            }
        } else if (!repeat.lazy() && repeat.body() instanceof Piece.OneOf(CharacterClass characters)) {
            step = add(Step.Action.RUN_OF, then);
            step.characters = characters;
            step.needsOne = required-- > 0;
            step.firstBytes = step.needsOne ? characters.firstBytes : characters.firstBytes.or(then.firstBytes);
            step.givesBack = characters.firstBytes.sharesByteWith(then.firstBytes);
        } else {
            Step loop = add(Step.Action.CHOOSE, null);
            step = choose(loop, write(repeat.body(), loop), then, repeat.lazy());
        }
        for (int turn = 0; turn < required; turn++) {
            step = write(repeat.body(), step);
        }
        return step;
    }

    private static Step choose(Step choice, Step taken, Step skipped, boolean prefersSkipping) {
        choice.next = prefersSkipping ? skipped : taken;
        choice.otherwise = prefersSkipping ? taken : skipped;
        choice.firstBytes = taken.firstBytes.or(skipped.firstBytes);
        return choice;
    }

    private Step mark(int number, Step then) {
        Step step = add(Step.Action.MARK, then);
        step.mark = number;
        step.firstTest = then.firstTest;
        step.firstBytes = then.firstBytes;
        return step;
    }

    private Step add(Step.Action action, @Nullable Step then) {
        Step step = new Step(action, written.size(), then);
        written.add(step);
        if (action == Step.Action.CHOOSE || action == Step.Action.RUN_OF) {
            step.choice = choices++;
        }
        return step;
    }
}
