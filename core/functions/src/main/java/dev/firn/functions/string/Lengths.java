package dev.firn.functions.string;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.SqlFunction;

/** Lengths, and the codes of characters. */
public final class Lengths {
    private Lengths() {}

    @NeverFails
    @SqlFunction(
            value = "LENGTH|LEN|CHAR_LENGTH|CHARACTER_LENGTH(VARCHAR) -> NUMBER(18,0)",
            doc = "The number of characters, or of bytes in a binary value.")
    public static int characters(Bytes text) {
        return Utf8.length(text);
    }

    @NeverFails
    @SqlFunction("LENGTH|LEN(BINARY) -> NUMBER(18,0)")
    @SqlFunction(value = "OCTET_LENGTH(VARCHAR) -> NUMBER(18,0)", doc = "The number of bytes.")
    @SqlFunction("OCTET_LENGTH(BINARY) -> NUMBER(18,0)")
    public static int bytes(Bytes value) {
        return value.length();
    }

    @NeverFails
    @SqlFunction(value = "BIT_LENGTH(VARCHAR) -> NUMBER(18,0)", doc = "The number of bits.")
    @SqlFunction("BIT_LENGTH(BINARY) -> NUMBER(18,0)")
    public static long bits(Bytes value) {
        return 8L * value.length();
    }

    @NeverFails
    @SqlFunction(value = "RTRIMMED_LENGTH(VARCHAR) -> NUMBER(18,0)", doc = "The length without trailing spaces.")
    public static int trimmed(Bytes text) {
        int end = text.length();
        while (end > 0 && text.at(end - 1) == ' ') {
            end--;
        }
        return Utf8.length(text.slice(0, end));
    }

    @NeverFails
    @SqlFunction(value = "ASCII(VARCHAR) -> NUMBER(4,0)", doc = "The first byte, or 0 for empty text.")
    public static int ascii(Bytes text) {
        return text.length() == 0 ? 0 : text.at(0) & 0xFF;
    }

    @NeverFails
    @SqlFunction(value = "UNICODE(VARCHAR) -> NUMBER(9,0)", doc = "The first code point, or 0 for empty text.")
    public static int unicode(Bytes text) {
        return text.length() == 0 ? 0 : Utf8.codePointAt(text, 0);
    }

    @SqlFunction(value = "CHR|CHAR(code INTEGER) -> VARCHAR(1)", doc = "The character with that code point.")
    public static Bytes character(long code, Scratch out) {
        if (!Utf8.isCharacter(code)) {
            throw ErrorCode.BAD_ARGUMENT.error("Invalid character code " + code + " in the CHR input");
        }
        return out.clear().putCodePoint((int) code).view();
    }
}
