package dev.firn.functions.regex;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One step of a compiled pattern. */
final class Step {
    /** What a step does before the next one runs. */
    enum Action {
        TEXT,
        ONE_OF,
        /** As many characters as there are, and then fewer. */
        RUN_OF,
        ANCHOR,
        /** Goes on at {@code next}, and failing that at {@code otherwise}. */
        CHOOSE,
        /** Notes the position. */
        MARK,
        MATCH
    }

    final Action action;
    final int number;
    Step next;
    Step otherwise = this;
    byte[] text = {};

    @Nullable
    CharacterClass characters;

    /** Whether a RUN_OF takes at least one character. */
    boolean needsOne;

    Anchor anchor = Anchor.TEXT_START;
    int mark;

    /** Its number among the steps that choose: CHOOSE and RUN_OF. */
    int choice;

    /** The step that first looks at the text from here on, which is itself unless it is a MARK. */
    Step firstTest = this;

    /** Of this step and those after it. */
    FirstBytes firstBytes = FirstBytes.ANY;

    /** Whether what follows a RUN_OF can begin with one of its characters, so that giving some back may help. */
    boolean givesBack;

    Step(Action action, int number, @Nullable Step next) {
        this.action = action;
        this.number = number;
        this.next = next == null ? this : next;
    }

    CharacterClass characters() {
        return Objects.requireNonNull(characters);
    }
}
