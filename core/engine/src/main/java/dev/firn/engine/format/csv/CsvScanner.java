package dev.firn.engine.format.csv;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import java.util.Arrays;

/** Finds the fields of one record after another. It is the one place that knows the syntax. */
final class CsvScanner {
    /** The record runs past the limit. */
    static final int INCOMPLETE = -1;

    private static final int[] NO_BOUNDS = {};
    private static final int WINDOW_BYTES = Long.SIZE;
    /** Multiplying by it moves the top bit of each byte into the highest byte. */
    private static final long GATHER_TOP_BITS = 0x0002040810204081L;

    private final CsvSyntax syntax;
    private final int quote;
    private final boolean trims;
    private final boolean lines;
    private final boolean simple;
    private final byte recordStart;
    private final long fieldPattern;
    private final long recordPattern;
    private final long escapePattern;

    private byte[] data = {};
    private int limit;
    private int fieldCount;
    private boolean malformed;
    // What the last call of `unusualField` found.
    private int fieldStart;
    private int fieldEnd;
    private boolean endsRecord;

    CsvScanner(CsvSyntax syntax) {
        this.syntax = syntax;
        Bytes field = syntax.fieldDelimiter();
        quote = syntax.quote();
        trims = syntax.trimSpace();
        lines = syntax.endsRecordsWithLines();
        simple = field.length() <= 1
                && syntax.recordDelimiter().length() == 1
                && !trims
                && syntax.unenclosedEscape() == CsvSyntax.NONE;
        recordStart = syntax.recordDelimiter().at(0);
        recordPattern = ByteSearch.repeated(recordStart);
        fieldPattern = field.length() == 0 ? recordPattern : ByteSearch.repeated(field.at(0));
        escapePattern = syntax.unenclosedEscape() == CsvSyntax.NONE
                ? recordPattern
                : ByteSearch.repeated((byte) syntax.unenclosedEscape());
    }

    void over(byte[] newData, int newLimit) {
        data = newData;
        limit = newLimit;
    }

    /** The number of fields in the last record. */
    int fieldCount() {
        return fieldCount;
    }

    /** Whether something other than a delimiter followed a closing quote in the last record. */
    boolean isMalformed() {
        return malformed;
    }

    /** Gives the position after the record that starts there, or {@link #INCOMPLETE}, and leaves the data as it is. */
    int skipRecord(int from) {
        return readRecord(from, NO_BOUNDS, 0, 0);
    }

    /**
     * Like {@link #skipRecord}, but also notes where the first {@code wanted} fields lie, as {@link Fields} describes,
     * and removes their escapes in place.
     */
    int readRecord(int from, int[] bounds, int base, int wanted) {
        byte[] bytes = data;
        int at = from;
        int field = 0;
        malformed = false;
        // One bit for each delimiter still ahead in the window, so that a field's length costs no branch.
        long delimiters = 0;
        int window = from - WINDOW_BYTES;
        boolean last;
        do {
            int start = at;
            int end;
            if (simple && bytes[at] != quote) {
                while (delimiters == 0) {
                    window += WINDOW_BYTES;
                    delimiters = window < limit ? delimitersIn(bytes, window) : 1;
                }
                end = window + Long.numberOfTrailingZeros(delimiters);
                delimiters &= delimiters - 1;
                if (end >= limit) {
                    return INCOMPLETE;
                }
                at = end + 1;
                last = bytes[end] == recordStart;
                end -= last && lines && end > start && bytes[end - 1] == '\r' ? 1 : 0;
            } else {
                at = unusualField(at, field < wanted);
                if (at < 0) {
                    return at;
                }
                start = fieldStart;
                end = fieldEnd;
                last = endsRecord;
                delimiters = 0;
                window = at - WINDOW_BYTES;
            }
            if (field < wanted) {
                bounds[base + 2 * field] = start;
                bounds[base + 2 * field + 1] = end;
            }
            field++;
        } while (!last);
        fieldCount = field;
        return at;
    }

    private long delimitersIn(byte[] bytes, int window) {
        long delimiters = 0;
        for (int offset = 0; offset < WINDOW_BYTES; offset += Long.BYTES) {
            long word = ByteSearch.word(bytes, window + offset);
            long found = ByteSearch.matches(word, fieldPattern) | ByteSearch.matches(word, recordPattern);
            delimiters |= ((found * GATHER_TOP_BITS) >>> 56) << offset;
        }
        return delimiters;
    }

    private int unusualField(int from, boolean unescape) {
        int start = skipSpaces(from);
        if (start >= limit) {
            return INCOMPLETE;
        }
        return data[start] == quote ? enclosedField(start + 1, unescape) : bareField(start, unescape);
    }

    private int enclosedField(int start, boolean unescape) {
        long quotePattern = ByteSearch.repeated((byte) quote);
        long otherPattern =
                syntax.escape() == CsvSyntax.NONE ? quotePattern : ByteSearch.repeated((byte) syntax.escape());
        boolean escaped = false;
        int at = nextOf(start, quotePattern, otherPattern, otherPattern);
        while (at + 1 < limit && (data[at] != quote || data[at + 1] == quote)) {
            escaped = true;
            at = nextOf(at + 2, quotePattern, otherPattern, otherPattern);
        }
        int after = skipSpaces(at + 1);
        after += lines && after + 1 < limit && data[after] == '\r' && data[after + 1] == '\n' ? 1 : 0;
        int next = afterDelimiter(after);
        if (next < 0) {
            // Reading on to the next delimiter lets the following records be found.
            malformed = true;
            return bareField(Math.min(after, limit), false);
        }
        fieldStart = ~start;
        fieldEnd = escaped && unescape ? removeEscapes(start, at, quote, syntax.escape()) : at;
        return next;
    }

    private int bareField(int start, boolean unescape) {
        int escapedUpTo = start;
        int at = nextOf(start, fieldPattern, recordPattern, escapePattern);
        int next = afterDelimiter(at);
        while (next < 0) {
            if (at >= limit) {
                return INCOMPLETE;
            }
            boolean escapes = data[at] == syntax.unenclosedEscape();
            at += escapes ? 2 : 1;
            escapedUpTo = escapes ? at : escapedUpTo;
            at = nextOf(at, fieldPattern, recordPattern, escapePattern);
            next = afterDelimiter(at);
        }
        at -= endsRecord && lines && at > escapedUpTo && data[at - 1] == '\r' ? 1 : 0;
        while (trims && at > escapedUpTo && isSpace(data[at - 1])) {
            at--;
        }
        // An escape before N is left, so that \N can still mean NULL.
        boolean escaped = escapedUpTo > start && !(at - start == 2 && data[start + 1] == 'N');
        fieldStart = start;
        fieldEnd = escaped && unescape ? removeEscapes(start, at, syntax.unenclosedEscape(), CsvSyntax.NONE) : at;
        return next;
    }

    private int nextOf(int from, long first, long second, long third) {
        for (int at = from; at < limit; at += Long.BYTES) {
            long word = ByteSearch.word(data, at);
            long found = ByteSearch.matches(word, first)
                    | ByteSearch.matches(word, second)
                    | ByteSearch.matches(word, third);
            if (found != 0) {
                return Math.min(limit, at + (Long.numberOfTrailingZeros(found) >> 3));
            }
        }
        return limit;
    }

    /** The position after the delimiter that stands there, or -1. */
    private int afterDelimiter(int at) {
        endsRecord = standsAt(at, syntax.recordDelimiter());
        Bytes delimiter = endsRecord ? syntax.recordDelimiter() : syntax.fieldDelimiter();
        return endsRecord || standsAt(at, delimiter) ? at + delimiter.length() : -1;
    }

    private boolean standsAt(int at, Bytes delimiter) {
        return delimiter.length() == 1
                ? at < limit && data[at] == delimiter.at(0)
                : delimiter.length() > 0 && ByteSearch.standsAt(new Bytes(data, 0, limit), at, delimiter);
    }

    private int skipSpaces(int from) {
        int at = from;
        while (trims && at < limit && isSpace(data[at]) && afterDelimiter(at) < 0) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(byte value) {
        return value == ' ' || value == '\t';
    }

    /** Gives the field's new end. The bytes freed become spaces, so that lines can still be counted. */
    private int removeEscapes(int start, int end, int escape, int otherEscape) {
        int written = start;
        int at = start;
        while (at < end) {
            at += data[at] == escape || data[at] == otherEscape ? 1 : 0;
            data[written++] = data[at++];
        }
        Arrays.fill(data, written, end, (byte) ' ');
        return written;
    }
}
