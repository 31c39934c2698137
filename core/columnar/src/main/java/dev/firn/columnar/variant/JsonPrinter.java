package dev.firn.columnar.variant;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Decimal;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.HexFormat;

/** Writes variants as JSON. One thread uses it, for many values; each result is valid until the next call. */
public final class JsonPrinter {
    private static final BigInteger NANOS_PER_SECOND = BigInteger.valueOf(1_000_000_000);
    static final int OFFSET_BITS = 12;
    static final int OFFSET_BIAS_MINUTES = 1440;
    private static final long SPACES = ByteSearch.repeated((byte) ' ');
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final BytesBuilder out = new BytesBuilder();
    private final ZoneId zone;
    private boolean indents;
    private boolean lossless;

    /** TIMESTAMP_LTZ values are shown in that zone. */
    public JsonPrinter(ZoneId zone) {
        this.zone = zone;
    }

    /** A printer for files: its output is strict JSON, but for NaN and Infinity, and rounds nothing away. */
    public static JsonPrinter lossless(ZoneId zone) {
        JsonPrinter printer = new JsonPrinter(zone);
        printer.lossless = true;
        return printer;
    }

    /** Makes a printer from the name of a time zone, so that a function can take it as a prepared argument. */
    public static JsonPrinter of(Bytes zoneName) {
        return new JsonPrinter(ZoneId.of(zoneName.toString()));
    }

    /** Without any spaces, as TO_JSON gives it. */
    public Bytes compact(Bytes variant) {
        return print(variant, false);
    }

    /** A float, as its variant would be printed. */
    public Bytes compact(double value) {
        out.clear();
        real(value + 0.0);
        return out.view();
    }

    /** With one element on each line, as a query's result shows it. */
    public Bytes indented(Bytes variant) {
        return print(variant, true);
    }

    private Bytes print(Bytes variant, boolean indent) {
        indents = indent;
        out.clear();
        value(variant, 0);
        return out.view();
    }

    private void value(Bytes variant, int depth) {
        VariantKind kind = Variant.kind(variant);
        switch (kind) {
            case NULL_VALUE -> out.put("null");
            case UNDEFINED -> out.put(lossless ? "null" : "undefined");
            case BOOLEAN -> out.put(Variant.booleanValue(variant) ? "true" : "false");
            case INTEGER, DECIMAL -> VariantNumber.printExact(variant, out);
            case DOUBLE -> real(VariantNumber.toDouble(variant));
            case VARCHAR -> string(variant.array(), variant.offset(), variant.end());
            case BINARY ->
                out.put('"')
                        .put(HEX.formatHex(Variant.bytesValue(variant).toArray()))
                        .put('"');
            case DATE ->
                date(LocalDate.ofEpochDay(Variant.temporalValue(variant).low()), out.put('"'))
                        .put('"');
            case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> {
                out.put('"');
                clock(kind, Variant.temporalValue(variant));
                out.put('"');
            }
            case OBJECT, ARRAY -> container(variant, kind == VariantKind.OBJECT, depth);
        }
    }

    private void container(Bytes container, boolean isObject, int depth) {
        int width = Variant.indexWidth(container);
        int entries = Variant.entryCount(container, width);
        out.put(isObject ? '{' : '[');
        for (int entry = 0, start = 1; entry < entries; entry++) {
            int end = Variant.entryStart(container, width, entries, entry + 1);
            if (isObject && entry % 2 == 1) {
                out.put(':');
                if (indents) {
                    out.put(' ');
                }
            } else {
                if (entry > 0) {
                    out.put(',');
                }
                newLine(depth + 1);
            }
            if (container.at(start) == VariantKind.VARCHAR.tag) {
                string(container.array(), container.offset() + start, container.offset() + end);
            } else {
                value(container.slice(start, end), depth + 1);
            }
            start = end;
        }
        if (entries > 0) {
            newLine(depth);
        }
        out.put(isObject ? '}' : ']');
    }

    private void newLine(int depth) {
        if (indents) {
            out.put('\n');
            for (int level = 0; level < depth; level++) {
                out.put(' ').put(' ');
            }
        }
    }

    private void real(double value) {
        if (Double.isFinite(value) && !lossless) {
            scientific(value);
            return;
        }
        String shortest = Double.toString(value);
        // The exponent is what makes it a float again.
        out.put(shortest).put(Double.isFinite(value) && !shortest.contains("E") ? "e0" : "");
    }

    /** With fifteen decimals and an exponent, as {@code -1.500000000000000e+02}. */
    private void scientific(double value) {
        Decimal shortest = Decimal.shortest(Math.abs(value));
        int count = value == 0 ? 1 : Digits.count(shortest.digits());
        long rounded = (shortest.digits() * Digits.powerOfTen(17 - count) + 5) / 10;
        boolean carried = rounded == Digits.powerOfTen(16);
        long digits = carried ? rounded / 10 : rounded;
        int exponent = count - shortest.scale() - (carried ? 0 : 1);
        if (value < 0) {
            out.put('-');
        }
        int start = out.size();
        byte[] text = out.extend(17).array();
        long first = Digits.spread((int) (digits / Digits.powerOfTen(8))) | Digits.ZEROS;
        ByteSearch.putWord(text, start + 1, first);
        ByteSearch.putWord(text, start + 9, Digits.spread((int) (digits % Digits.powerOfTen(8))) | Digits.ZEROS);
        text[start] = (byte) first;
        text[start + 1] = '.';
        Digits.putExponent(exponent, out);
    }

    /** Prints a text variant from where it lies, between its tag and its end mark. */
    private void string(byte[] array, int from, int to) {
        int start = out.size();
        int length = to - from;
        byte[] target = out.extend(length).array();
        long specials = 0;
        for (int at = 1; at < length - 1; at += Long.BYTES) {
            int left = length - 1 - at;
            long word = left < Long.BYTES
                    ? ByteSearch.partOfWord(array, from + at, left) | (SPACES << (Byte.SIZE * left))
                    : ByteSearch.word(array, from + at);
            ByteSearch.putWord(target, start + at, word);
            specials |= ByteSearch.matches(word, ByteSearch.repeated((byte) '"'))
                    | ByteSearch.matches(word, ByteSearch.repeated((byte) '\\'))
                    | ByteSearch.matches(word & ByteSearch.repeated((byte) -' '), 0);
        }
        // The quotes take the places of the tag and the end mark.
        target[start] = '"';
        target[start + length - 1] = '"';
        if (specials != 0) {
            out.truncate(start + 1);
            withEscapes(array, from + 1, to - 1);
        }
    }

    private void withEscapes(byte[] array, int from, int to) {
        int start = from;
        for (int at = from; at < to; at = Math.max(start, at + 1)) {
            if (array[at] == '"' || array[at] == '\\' || (array[at] >= 0 && array[at] < ' ')) {
                out.put(array, start, at).put('\\').put(escape(array[at]));
                start = at + (array[at] == 0 ? 2 : 1);
            }
        }
        out.put(array, start, to).put('"');
    }

    private static String escape(byte special) {
        return switch (special) {
            case '"' -> "\"";
            case '\\' -> "\\";
            case '\b' -> "b";
            case '\f' -> "f";
            case '\n' -> "n";
            case '\r' -> "r";
            case '\t' -> "t";
            default -> "u00" + HEX.toHexDigits(special);
        };
    }

    private void clock(VariantKind kind, Int128 value) {
        switch (kind) {
            case TIME -> time(LocalTime.ofNanoOfDay(value.low()), false);
            case TIMESTAMP_NTZ -> wallClock(instant(value), ZoneOffset.UTC);
            case TIMESTAMP_LTZ -> zoned(instant(value), zone);
            default -> {
                int minutes = (int) (value.low() & ((1 << OFFSET_BITS) - 1)) - OFFSET_BIAS_MINUTES;
                Int128 nanos = new Int128(
                        value.high() >> OFFSET_BITS, (value.high() << -OFFSET_BITS) | (value.low() >>> OFFSET_BITS));
                zoned(instant(nanos), ZoneOffset.ofTotalSeconds(60 * minutes));
            }
        }
    }

    private void zoned(Instant instant, ZoneId where) {
        ZoneOffset offset = where.getRules().getOffset(instant);
        wallClock(instant, offset);
        int minutes = offset.getTotalSeconds() / 60;
        if (lossless) {
            out.put(offset.getId());
        } else if (minutes == 0) {
            out.put(" Z");
        } else {
            Digits.put(
                    Math.abs(minutes / 60 * 100L + minutes % 60),
                    4,
                    out.put(' ').put(minutes < 0 ? '-' : '+'));
        }
    }

    private void wallClock(Instant instant, ZoneOffset offset) {
        LocalDateTime wall = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), offset);
        date(wall.toLocalDate(), out).put(lossless ? 'T' : ' ');
        time(wall.toLocalTime(), true);
    }

    private static BytesBuilder date(LocalDate date, BytesBuilder out) {
        if (date.getYear() < 0 || date.getYear() > 9999) {
            return out.put(date.toString());
        }
        Digits.put(date.getYear(), 4, out).put('-');
        Digits.put(date.getMonthValue(), 2, out).put('-');
        return Digits.put(date.getDayOfMonth(), 2, out);
    }

    private void time(LocalTime time, boolean withMillis) {
        if (lossless) {
            out.put(DateTimeFormatter.ISO_LOCAL_TIME.format(time));
            return;
        }
        Digits.put(time.getHour(), 2, out).put(':');
        Digits.put(time.getMinute(), 2, out).put(':');
        Digits.put(time.getSecond(), 2, out);
        if (withMillis) {
            Digits.put(time.get(ChronoField.MILLI_OF_SECOND), 3, out.put('.'));
        }
    }

    private static Instant instant(Int128 nanos) {
        if (nanos.fitsLong()) {
            return Instant.ofEpochSecond(0, nanos.low());
        }
        BigInteger[] parts = nanos.toBigInteger().divideAndRemainder(NANOS_PER_SECOND);
        return Instant.ofEpochSecond(parts[0].longValue(), parts[1].longValue());
    }
}
