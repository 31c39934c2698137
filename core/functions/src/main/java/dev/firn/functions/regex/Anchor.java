package dev.firn.functions.regex;

/** A condition on a place in the text. */
enum Anchor {
    TEXT_START,
    TEXT_END,
    LINE_START,
    LINE_END,
    WORD_EDGE,
    NO_WORD_EDGE;

    boolean holds(byte[] text, int start, int at, int end) {
        return switch (this) {
            case TEXT_START -> at == start;
            case TEXT_END -> at == end;
            case LINE_START -> at == start || text[at - 1] == '\n';
            case LINE_END -> at == end || text[at] == '\n';
            case WORD_EDGE -> (at > start && isWord(text[at - 1])) != (at < end && isWord(text[at]));
            case NO_WORD_EDGE -> !WORD_EDGE.holds(text, start, at, end);
        };
    }

    private static boolean isWord(byte character) {
        return character == '_' || (character >= 0 && Character.isLetterOrDigit(character));
    }
}
