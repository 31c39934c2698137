package dev.firn.functions.regex;

import dev.firn.columnar.value.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells whether a whole text matches with one look-up for each byte. Its states are sets of places in a {@link Program},
 * made as texts come to need them. It leaves to the {@link Backtracker} whatever is not ASCII, and anchors within a text.
 */
final class Automaton {
    /** What it finds. */
    enum Verdict {
        MATCHES,
        FAILS,
        UNDECIDED
    }

    private static final int BYTES = 256;
    private static final int MAX_STEPS = 2000;
    private static final int MAX_STATES = 1000;

    /** States cost more than they save on a pattern that serves fewer texts. */
    private static final int TEXTS_BEFORE_USE = 100;

    private static final int UNKNOWN = 0;
    private static final int DEAD = -1;
    private static final int GIVE_UP = -2;

    /** {@code taken} counts the bytes that a TEXT has matched, or is 1 once a RUN_OF has its first character. */
    private record Place(Step step, int taken) {}

    private final Step first;
    private final boolean suits;
    private final Map<Set<Place>, Integer> numbers = new HashMap<>();
    private final List<Set<Place>> states = new ArrayList<>();
    private final boolean[] accepts = new boolean[MAX_STATES];
    private int textsSeen;

    /** A state's row starts at its number times {@link #BYTES}, and an entry is the next state's row. */
    private int[] transitions = {};

    Automaton(Program program) {
        first = program.first;
        suits = program.steps.length <= MAX_STEPS
                && Arrays.stream(program.steps)
                        .filter(step -> step.action == Step.Action.ANCHOR)
                        .allMatch(step -> step.anchor == Anchor.TEXT_START || step.anchor == Anchor.TEXT_END);
    }

    Verdict judge(Bytes text) {
        if (states.isEmpty()) {
            if (!suits || ++textsSeen < TEXTS_BEFORE_USE) {
                return Verdict.UNDECIDED;
            }
            add(reach(List.of(new Place(first, 0)), true, false), true);
        }
        byte[] array = text.array();
        int row = 0;
        for (int at = text.offset(); at < text.end(); at++) {
            int next = transitions[row + (array[at] & 0xFF)];
            if (next <= 0) {
                next = next == UNKNOWN ? learn(row, array, at) : next;
                if (next < 0) {
                    return next == DEAD ? Verdict.FAILS : Verdict.UNDECIDED;
                }
            }
            row = next;
        }
        return accepts[row / BYTES] ? Verdict.MATCHES : Verdict.FAILS;
    }

    private int learn(int row, byte[] array, int at) {
        int next = GIVE_UP;
        if (array[at] >= 0 && states.size() < MAX_STATES) {
            List<Place> moved = new ArrayList<>();
            for (Place place : states.get(row / BYTES)) {
                Step step = place.step();
                if (step.action == Step.Action.TEXT && step.text[place.taken()] == array[at]) {
                    int taken = place.taken() + 1;
                    moved.add(taken < step.text.length ? new Place(step, taken) : new Place(step.next, 0));
                } else if (step.characters != null && step.characters.hasCharacterAt(array, at)) {
                    moved.add(step.action == Step.Action.RUN_OF ? new Place(step, 1) : new Place(step.next, 0));
                }
            }
            next = moved.isEmpty()
                    ? DEAD
                    : numbers.computeIfAbsent(reach(moved, false, false), places -> add(places, false));
        }
        transitions[row + (array[at] & 0xFF)] = next;
        return next;
    }

    /** Gives its row. */
    private int add(Set<Place> places, boolean atStart) {
        int number = states.size();
        states.add(places);
        accepts[number] =
                reach(places, atStart, true).stream().anyMatch(place -> place.step().action == Step.Action.MATCH);
        if (transitions.length == number * BYTES) {
            transitions = Arrays.copyOf(transitions, 2 * (number + 1) * BYTES);
        }
        return number * BYTES;
    }

    /** Those places, and all that follow from them without a byte. */
    private static Set<Place> reach(Collection<Place> from, boolean atStart, boolean atEnd) {
        Set<Place> reached = new HashSet<>();
        Deque<Place> waiting = new ArrayDeque<>(from);
        while (!waiting.isEmpty()) {
            Place place = waiting.pop();
            Step step = place.step();
            boolean passes = switch (step.action) {
                case CHOOSE, MARK -> true;
                case RUN_OF -> !step.needsOne || place.taken() > 0;
                case ANCHOR -> step.anchor == Anchor.TEXT_START ? atStart : atEnd;
                case TEXT, ONE_OF, MATCH -> false;
            };
            if (reached.add(place) && passes) {
                waiting.push(new Place(step.next, 0));
                if (step.action == Step.Action.CHOOSE) {
                    waiting.push(new Place(step.otherwise, 0));
                }
            }
        }
        return reached;
    }
}
