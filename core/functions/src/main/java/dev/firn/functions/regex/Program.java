package dev.firn.functions.regex;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import java.util.ArrayList;
import java.util.List;

/** A pattern as steps. Marks {@code 2n} and {@code 2n + 1} are where group {@code n} starts and ends. */
final class Program {
    private static final int MAX_STEPS = 1 << 20;

    final int groups;
    final Step[] steps;

    /** Texts that every match holds. */
    final List<Bytes> required = new ArrayList<>();

    private final List<Step> written = new ArrayList<>();
    private int choices;
    private int piecesVisited;

    Program(Piece pattern, int groups) {
        this.groups = groups;
        write(pattern);
        add(Step.Action.MATCH);
        steps = written.toArray(Step[]::new);
        for (int index = steps.length - 1; index >= 0; index--) {
            if (steps[index].action == Step.Action.MARK) {
                steps[index].firstTest = steps[index + 1].firstTest;
            }
            Step test = steps[index].firstTest;
            steps[index].firstByte = test.action == Step.Action.TEXT ? test.text[0] : Step.ANY_BYTE;
        }
        findRequired(pattern);
    }

    int choices() {
        return choices;
    }

    private void write(Piece piece) {
        if (++piecesVisited > MAX_STEPS) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "A regular expression, with its repeats written out, exceeds the limit of a million parts.");
        }
        switch (piece) {
            case Piece.Text(String text) ->
                add(Step.Action.TEXT).text = Bytes.of(text).array();
            case Piece.OneOf(CharacterClass characters) -> add(Step.Action.ONE_OF).characters = characters;
            case Piece.At(Anchor anchor) -> add(Step.Action.ANCHOR).anchor = anchor;
            case Piece.Sequence(List<Piece> pieces) -> pieces.forEach(this::write);
            case Piece.Alternatives(List<Piece> alternatives) -> writeAlternatives(alternatives);
            case Piece.Group(int number, Piece body) -> {
                add(Step.Action.MARK).target = 2 * number;
                write(body);
                add(Step.Action.MARK).target = 2 * number + 1;
            }
            case Piece.Repeat repeat -> writeRepeat(repeat);
        }
    }

    private void writeAlternatives(List<Piece> alternatives) {
        List<Step> exits = new ArrayList<>();
        for (Piece alternative : alternatives.subList(0, alternatives.size() - 1)) {
            Step choice = add(Step.Action.CHOOSE);
            write(alternative);
            exits.add(add(Step.Action.JUMP));
            choice.otherwise = written.size();
        }
        write(alternatives.getLast());
        exits.forEach(exit -> exit.target = written.size());
    }

    private void writeRepeat(Piece.Repeat repeat) {
        boolean endless = repeat.most() == Piece.Repeat.NO_LIMIT;
        boolean isRun = endless && !repeat.lazy() && repeat.body() instanceof Piece.OneOf;
        for (int turn = isRun ? 1 : 0; turn < repeat.least(); turn++) {
            write(repeat.body());
        }
        if (isRun) {
            Step run = add(Step.Action.RUN_OF);
            run.characters = ((Piece.OneOf) repeat.body()).characters();
            run.needsOne = repeat.least() > 0;
            return;
        }
        int top = written.size();
        List<Step> optional = new ArrayList<>();
        while (optional.size() < (endless ? 1 : repeat.most() - repeat.least())) {
            optional.add(add(Step.Action.CHOOSE));
            write(repeat.body());
        }
        if (endless) {
            add(Step.Action.JUMP).target = top;
        }
        for (Step choice : optional) {
            int body = choice.target;
            choice.target = repeat.lazy() ? written.size() : body;
            choice.otherwise = repeat.lazy() ? body : written.size();
        }
    }

    private Step add(Step.Action action) {
        Step step = new Step(action);
        written.add(step);
        step.target = written.size();
        if (action == Step.Action.CHOOSE || action == Step.Action.RUN_OF) {
            step.choice = choices++;
        }
        return step;
    }

    private void findRequired(Piece piece) {
        switch (piece) {
            case Piece.Text(String text) -> required.add(Bytes.of(text));
            case Piece.Sequence(List<Piece> pieces) -> pieces.forEach(this::findRequired);
            case Piece.Group group -> findRequired(group.body());
            case Piece.Repeat repeat when repeat.least() > 0 -> findRequired(repeat.body());
            default -> {}
        }
    }
}
