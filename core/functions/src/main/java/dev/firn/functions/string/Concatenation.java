package dev.firn.functions.string;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Routine;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.ArrayList;
import java.util.List;

/** Joins, repeats and pads values. */
public final class Concatenation {
    private static final Bytes SPACE = Bytes.of(" ");

    private Concatenation() {}

    @SqlFunction(value = "CONCAT(VARCHAR...)", doc = "Joins the values. It is NULL if any of them is.")
    @SqlFunction("CONCAT(BINARY...)")
    @SqlFunction(value = "||(VARCHAR, VARCHAR)", doc = "Joins two texts or binary values.")
    @SqlFunction("||(BINARY, BINARY)")
    public static Expr resolveConcat(Invocation call) {
        // A chain of || becomes one call, so that each part is copied once.
        String routine = Routine.id(Concatenation.class, "concat");
        List<Expr> parts = new ArrayList<>();
        long length = 0;
        for (Expr argument : call.arguments()) {
            length += argument.type().precision();
            if (argument instanceof Expr.Call inner && inner.routine().equals(routine)) {
                parts.addAll(inner.arguments());
            } else {
                parts.add(argument);
            }
        }
        DataType widest = Casts.widest(call.kind(0));
        DataType type = new DataType(widest.kind(), (int) Math.min(length, widest.precision()), 0);
        return Calls.call(Concatenation.class, "concat", type, parts);
    }

    public static Bytes concat(Scratch out, Bytes... parts) {
        out.clear();
        for (Bytes part : parts) {
            out.put(part);
        }
        return out.view();
    }

    @SqlFunction(
            value = "CONCAT_WS(separator VARCHAR, VARCHAR...) -> VARCHAR",
            doc = "Joins the values with a separator. It is NULL if any of them is.")
    @SqlFunction("CONCAT_WS(separator BINARY, BINARY...) -> BINARY")
    public static Bytes join(Scratch out, Bytes separator, Bytes... parts) {
        out.clear().put(parts[0]);
        for (int index = 1; index < parts.length; index++) {
            out.put(separator).put(parts[index]);
        }
        return out.view();
    }

    @SqlFunction(value = "REPEAT(VARCHAR, times INTEGER) -> VARCHAR", doc = "The text, that many times.")
    public static Bytes repeat(Bytes text, long times, Scratch out) {
        putRepeated(text, times, out.clear());
        return out.view();
    }

    @SqlFunction(value = "SPACE(count INTEGER) -> VARCHAR", doc = "That many spaces.")
    public static Bytes spaces(long count, Scratch out) {
        return repeat(SPACE, count, out);
    }

    @SqlFunction(
            value = "LPAD(VARCHAR, length INTEGER, padding VARCHAR = ' ') -> VARCHAR",
            doc = "Pads on the left, or cuts, to a length.")
    public static Bytes padStart(Bytes text, long length, Bytes padding, Scratch out) {
        return pad(Unit.CHARACTER, true, text, length, padding, out);
    }

    @SqlFunction("LPAD(BINARY, length INTEGER, padding BINARY) -> BINARY")
    public static Bytes padStartBinary(Bytes value, long length, Bytes padding, Scratch out) {
        return pad(Unit.BYTE, true, value, length, padding, out);
    }

    @SqlFunction(
            value = "RPAD(VARCHAR, length INTEGER, padding VARCHAR = ' ') -> VARCHAR",
            doc = "Pads on the right, or cuts, to a length.")
    public static Bytes padEnd(Bytes text, long length, Bytes padding, Scratch out) {
        return pad(Unit.CHARACTER, false, text, length, padding, out);
    }

    @SqlFunction("RPAD(BINARY, length INTEGER, padding BINARY) -> BINARY")
    public static Bytes padEndBinary(Bytes value, long length, Bytes padding, Scratch out) {
        return pad(Unit.BYTE, false, value, length, padding, out);
    }

    private static Bytes pad(Unit unit, boolean atStart, Bytes value, long length, Bytes padding, Scratch out) {
        long missing = Math.max(0, length) - unit.length(value);
        int paddingLength = unit.length(padding);
        if (missing <= 0 || paddingLength == 0) {
            return Substrings.part(unit, value, 1, length);
        }
        out.clear().put(atStart ? Bytes.EMPTY : value);
        putRepeated(padding, missing / paddingLength, out);
        out.put(Substrings.part(unit, padding, 1, missing % paddingLength));
        return out.put(atStart ? value : Bytes.EMPTY).view();
    }

    private static void putRepeated(Bytes part, long times, BytesBuilder out) {
        int count = part.length() == 0 ? 0 : Math.clamp(times, 0, Integer.MAX_VALUE);
        Bytes room = out.extend((long) count * part.length());
        System.arraycopy(
                part.array(), part.offset(), room.array(), room.offset(), Math.min(part.length(), room.length()));
        for (int done = part.length(); done < room.length(); done *= 2) {
            System.arraycopy(
                    room.array(),
                    room.offset(),
                    room.array(),
                    room.offset() + done,
                    Math.min(done, room.length() - done));
        }
    }
}
