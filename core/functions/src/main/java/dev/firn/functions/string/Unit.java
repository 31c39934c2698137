package dev.firn.functions.string;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;

/** What positions and lengths count: characters in text, bytes in a binary value. */
enum Unit {
    CHARACTER,
    BYTE;

    int length(Bytes value) {
        return this == BYTE ? value.length() : Utf8.length(value);
    }

    /** The byte position that many units further on, or the end. */
    int advance(Bytes value, int from, long count) {
        return this == BYTE ? from + Math.clamp(count, 0, value.length() - from) : Utf8.advance(value, from, count);
    }
}
