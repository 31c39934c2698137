package dev.firn.functions.regex;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.routine.Interruption;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Runs a {@link Program}, taking each choice in turn. A search that has done more work than its text explains starts
 * over, and then notes every choice that it makes at each position, so that it makes none twice.
 */
final class Backtracker {
    private static final int FAILED = -1;
    private static final int START_OVER = -2;
    private static final int FREE_WORK = 256;
    private static final int FREE_WORK_PER_BYTE = 16;
    private static final int WORK_BETWEEN_CHECKS = 1 << 16;
    private static final int FIRST_STACK = 48;
    private static final int MAX_STACK_KEPT = 1 << 14;
    private static final int MAX_STACK = 64 << 20;

    private final Step first;
    private final Step[] steps;
    private final Outline outline;
    private final int choices;
    private final int[] marks;

    /** Threes of a step and the last and next position to try it at; or of a mark's complement and its old value. */
    private int[] stack = new int[FIRST_STACK];

    private int depth;
    private BitSet tried = new BitSet();
    private boolean notesChoices;
    private long work;
    private long workLimit;
    private long nextCheck;

    // Positions here are in the array, not in the text.
    private byte[] array = {};
    private int start;
    private int origin;
    private int end;

    Backtracker(Program program) {
        first = program.first;
        steps = program.steps;
        outline = program.outline;
        choices = program.choices();
        marks = new int[2 * program.groups + 2];
    }

    int groupCount() {
        return marks.length / 2 - 1;
    }

    /** Where in the text the last match passed a mark, or -1. */
    int mark(int number) {
        return marks[number] < 0 ? -1 : marks[number] - start;
    }

    /** Looks for the first match from a byte position on, or for one of all that is left. */
    boolean search(Bytes text, int from, boolean whole) {
        array = text.array();
        start = text.offset();
        origin = start + from;
        end = text.end();
        notesChoices = false;
        workLimit = work + FREE_WORK + FREE_WORK_PER_BYTE * (long) (end - origin);
        nextCheck = Math.min(nextCheck, workLimit);
        int outcome = tryEachStart(whole);
        if (outcome == START_OVER) {
            notesChoices = true;
            outcome = tryEachStart(whole);
            tried = new BitSet();
        }
        stack = stack.length > MAX_STACK_KEPT ? new int[FIRST_STACK] : stack;
        return outcome >= 0;
    }

    private int tryEachStart(boolean whole) {
        Step test = first.firstTest;
        boolean anchored = whole || (test.action == Step.Action.ANCHOR && test.anchor == Anchor.TEXT_START);
        int earliest = anchored ? origin : outline.earliestStart(array, origin, end);
        for (int at = earliest; ; at += Utf8.width(array[at])) {
            if (!anchored && test.action == Step.Action.TEXT) {
                at = ByteSearch.indexOf(array, at, end, test.text[0]);
            } else if (!anchored) {
                at = first.firstBytes.firstFrom(array, at, end);
            }
            int outcome = at < 0 ? FAILED : run(at, whole);
            if (at >= 0 && outcome == FAILED && !anchored && test.action == Step.Action.RUN_OF) {
                // A later start in the same run could go on only from places that have just failed.
                at = test.characters().skip(array, at, end);
            }
            if (outcome != FAILED || anchored || at < 0 || at == end) {
                marks[0] = at;
                marks[1] = outcome;
                return outcome;
            }
        }
    }

    /** Gives the end of a match that starts there. */
    private int run(int from, boolean whole) {
        for (int mark = 2; mark < marks.length; mark++) {
            marks[mark] = -1;
        }
        depth = 0;
        Step next = first;
        int at = from;
        while (true) {
            if (++work > nextCheck && isOverLimit()) {
                return START_OVER;
            }
            Step step = next;
            next = step.next;
            switch (step.action) {
                case TEXT -> at = after(step.text, at);
                case ONE_OF -> at = afterOne(step, at);
                case RUN_OF -> {
                    at = step.needsOne ? afterOne(step, at) : at;
                    at = at == FAILED ? FAILED : takeRun(step, at);
                }
                case ANCHOR -> at = step.anchor.holds(array, start, at, end) ? at : FAILED;
                case CHOOSE -> {
                    if (notesChoices && !isNew(step, at)) {
                        at = FAILED;
                    } else if (cannotGoOn(next, at)) {
                        next = step.otherwise;
                    } else if (!cannotGoOn(step.otherwise, at)) {
                        push(step.otherwise.number, at, at);
                    }
                }
                case MARK -> {
                    // With no choice to come back to, no one will want the old value.
                    if (depth > 0) {
                        push(~step.mark, marks[step.mark], 0);
                    }
                    marks[step.mark] = at;
                }
                case MATCH -> {
                    if (!whole || at == end) {
                        return at;
                    }
                    at = FAILED;
                }
            }
            while (at == FAILED) {
                if (depth == 0) {
                    return FAILED;
                }
                depth -= 3;
                if (stack[depth] < 0) {
                    marks[~stack[depth]] = stack[depth + 1];
                } else {
                    next = steps[stack[depth]];
                    at = longestToGoOnFrom(next, stack[depth + 1], stack[depth + 2]);
                }
            }
        }
    }

    private boolean cannotGoOn(Step step, int at) {
        return !step.firstBytes.allows(array, at, end);
    }

    private int after(byte[] text, int at) {
        if (text.length > end - at) {
            return FAILED;
        }
        for (int index = 0; index < text.length; index++) {
            if (array[at + index] != text[index]) {
                return FAILED;
            }
        }
        return at + text.length;
    }

    private int afterOne(Step step, int at) {
        return at < end && step.characters().hasCharacterAt(array, at) ? at + Utf8.width(array[at]) : FAILED;
    }

    private int takeRun(Step step, int from) {
        int to = from;
        if (!notesChoices) {
            to = step.characters().skip(array, from, end);
        } else if (isNew(step, from)) {
            while (to < end && step.characters().hasCharacterAt(array, to) && isNew(step, to + Utf8.width(array[to]))) {
                to += Utf8.width(array[to]);
            }
        } else {
            return FAILED;
        }
        work += to - from;
        return step.givesBack ? longestToGoOnFrom(step.next, from, to) : to;
    }

    /** The last position in the range at which that step may succeed. Those before it are kept for later. */
    private int longestToGoOnFrom(Step next, int from, int to) {
        int at = next.firstBytes.lastWithin(array, from, to, end);
        if (at > from) {
            push(next.number, from, at - 1);
        }
        return at < from ? FAILED : at;
    }

    private boolean isNew(Step step, int at) {
        long index = (long) (at - origin) * choices + step.choice;
        if (index >= Integer.MAX_VALUE) {
            throw tooComplex();
        }
        boolean isNew = !tried.get((int) index);
        tried.set((int) index);
        return isNew;
    }

    private void push(int step, int from, int to) {
        if (depth == stack.length) {
            if (depth > MAX_STACK / 2) {
                throw tooComplex();
            }
            stack = Arrays.copyOf(stack, 2 * depth);
        }
        stack[depth] = step;
        stack[depth + 1] = from;
        stack[depth + 2] = to;
        depth += 3;
    }

    private boolean isOverLimit() {
        Interruption.check();
        nextCheck = Math.min(work + WORK_BETWEEN_CHECKS, notesChoices ? Long.MAX_VALUE : workLimit);
        return !notesChoices && work > workLimit;
    }

    private static FirnException tooComplex() {
        return ErrorCode.LIMIT_EXCEEDED.error("A regular expression needs more than 256 MB to match this text."
                + " A class such as [ab]* needs far less than (a|b)*.");
    }
}
