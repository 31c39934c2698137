package dev.firn.functions.format;

import static dev.firn.columnar.type.DataType.LONG_DIGITS;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Decimal;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.routine.NeverFails;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Numbers as text, without a format model. Plain numbers of up to 18 digits are read without allocation. */
public final class NumberText {
    /** What {@link #parseNarrow} gives for text that needs {@link #parse}. */
    public static final long NOT_NARROW = Long.MIN_VALUE;

    private static final int EXACT_REAL_DIGITS = 15;
    private static final int MAX_TEXT = 2000;
    /** Quicker than {@link Digits#powerOfTen} where the exponent is no constant. */
    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

    private static final Pattern HEXADECIMAL = Pattern.compile("[+-]?0x\\p{XDigit}+(\\.\\p{XDigit}*)?(p[+-]?\\d+)?");

    private NumberText() {}

    /** The digits of a plain number that fits the type without rounding, or else {@link #NOT_NARROW}. Never fails. */
    public static long parseNarrow(Bytes text, int precision, int scale) {
        return parseNarrow(text.array(), text.offset(), text.end(), precision, scale);
    }

    /** The same for a range of an array, so that a loop need not make a view of each value. */
    public static long parseNarrow(byte[] array, int start, int end, int precision, int scale) {
        int length = end - start;
        if (length >= 1 && length <= Long.BYTES && end >= Long.BYTES && scale <= LONG_DIGITS - Long.BYTES) {
            long digits = parseWord(ByteSearch.word(array, end - Long.BYTES), length, scale);
            if (digits >= 0 && digits < POWERS[Math.min(precision, LONG_DIGITS)]) {
                return digits;
            }
        }
        return parseDigitByDigit(array, start, end, precision, scale);
    }

    /** Reads the last bytes of a word at once, if they are digits with at most one point; otherwise it is negative. */
    private static long parseWord(long word, int length, int scale) {
        long values = (word ^ Digits.ZEROS) & (-1L << (Long.SIZE - Byte.SIZE * length));
        long point = ByteSearch.matches(values, ByteSearch.repeated((byte) ('.' ^ '0')));
        int fraction = 0;
        if (point != 0 && length > 1) {
            int bitsBefore = Long.numberOfTrailingZeros(point) - 7;
            long before = (1L << bitsBefore) - 1;
            values = ((values & before) << Byte.SIZE) | (values & (~before << Byte.SIZE));
            fraction = 7 - bitsBefore / Byte.SIZE;
        }
        if (((values | (values + 0x7676767676767676L)) & ByteSearch.HIGH_BITS) != 0 || fraction > scale) {
            return NOT_NARROW;
        }
        // Joins neighbours: digits into pairs, pairs into fours, fours into eight.
        values = (values * 10 + (values >>> 8)) & 0x00FF00FF00FF00FFL;
        values = (values * 100 + (values >>> 16)) & 0x0000FFFF0000FFFFL;
        return ((values * 10_000 + (values >>> 32)) & 0xFFFFFFFFL) * POWERS[scale - fraction];
    }

    private static long parseDigitByDigit(byte[] array, int from, int end, int precision, int scale) {
        int at = from;
        boolean negative = at < end && array[at] == '-';
        at += negative ? 1 : 0;
        int start = at;
        long digits = 0;
        for (; at < end && Ascii.isDigit(array[at]); at++) {
            digits = digits * 10 + (array[at] - '0');
        }
        int whole = at - start;
        int fraction = 0;
        if (at < end && array[at] == '.') {
            for (at++; at < end && Ascii.isDigit(array[at]); at++, fraction++) {
                digits = digits * 10 + (array[at] - '0');
            }
        }
        if (at < end || whole + fraction == 0 || fraction > scale || whole + scale > LONG_DIGITS) {
            return NOT_NARROW;
        }
        digits *= POWERS[scale - fraction];
        if (precision <= LONG_DIGITS && digits >= POWERS[precision]) {
            return NOT_NARROW;
        }
        return negative ? -digits : digits;
    }

    /** Reads any number, with spaces around it or an exponent, and rounds it to the scale. */
    public static Int128 parse(Bytes text, int precision, int scale) {
        long narrow = parseNarrow(text, precision, scale);
        return narrow != NOT_NARROW ? Int128.of(narrow) : parseGeneral(text, precision, scale);
    }

    @NeverFails
    public static @Nullable Bytes parseScreen(Bytes text) {
        return text.length() > 0 && text.at(0) <= '9' && text.at(text.length() - 1) <= '9' ? text : null;
    }

    private static Int128 parseGeneral(Bytes original, int precision, int scale) {
        Bytes text = Ascii.trim(original);
        int end = endOfDigits(text);
        if (end < 0) {
            throw notRecognized(original);
        }
        int start = text.at(0) == '-' || text.at(0) == '+' ? 1 : 0;
        int point = start;
        while (point < end && text.at(point) != '.') {
            point++;
        }
        long wanted = point - start + exponent(text, end) + scale;
        Int128 digits = Int128.ZERO;
        Int128 ten = Int128.of(10);
        for (int at = start; wanted >= 0 && (at < end || digits.signum() != 0); at++) {
            if (at == point && at < end) {
                continue;
            }
            int digit = at < end ? text.at(at) - '0' : 0;
            if (wanted-- == 0) {
                digits = digit >= 5 ? digits.add(Int128.ONE) : digits;
            } else if (digits.fitsDigits(DataType.MAX_PRECISION - 1)) {
                digits = digits.multiply(ten).add(Int128.of(digit));
            } else {
                throw outOfRange(original, precision, scale);
            }
        }
        if (!digits.fitsDigits(precision)) {
            throw outOfRange(original, precision, scale);
        }
        return text.at(0) == '-' ? digits.negate() : digits;
    }

    /** Where the exponent starts, or the text's length if it has none; -1 when the text is not a number. */
    private static int endOfDigits(Bytes text) {
        int start = afterSign(text, 0);
        int at = afterDigits(text, start);
        int count = at - start;
        if (at < text.length() && text.at(at) == '.') {
            at = afterDigits(text, at + 1);
            count = at - start - 1;
        }
        if (count == 0 || at == text.length()) {
            return count == 0 ? -1 : at;
        }
        int exponent = afterSign(text, at + 1);
        boolean valid =
                (text.at(at) | 0x20) == 'e' && exponent < text.length() && afterDigits(text, exponent) == text.length();
        return valid ? at : -1;
    }

    private static long exponent(Bytes text, int marker) {
        long exponent = 0;
        for (int at = afterSign(text, marker + 1); at < text.length(); at++) {
            exponent = Math.min(Integer.MAX_VALUE, exponent * 10 + text.at(at) - '0');
        }
        return exponent > 0 && text.at(marker + 1) == '-' ? -exponent : exponent;
    }

    private static int afterSign(Bytes text, int at) {
        return at < text.length() && (text.at(at) == '-' || text.at(at) == '+') ? at + 1 : at;
    }

    private static int afterDigits(Bytes text, int from) {
        int at = from;
        while (at < text.length() && Ascii.isDigit(text.at(at))) {
            at++;
        }
        return at;
    }

    public static double parseReal(Bytes text) {
        if (text.length() <= LONG_DIGITS + 2) {
            int scale = Math.max(0, text.length() - afterDigits(text, afterSign(text, 0)) - 1);
            long digits = parseNarrow(text, LONG_DIGITS, scale);
            if (digits != NOT_NARROW && digits != 0) {
                return Decimal.toReal(digits, scale);
            }
        }
        Bytes trimmed = Ascii.trim(text);
        if (trimmed.length() > MAX_TEXT) {
            throw notRecognized(text);
        } else if (endOfDigits(trimmed) >= 0) {
            return NumberInput.parseDouble(trimmed.toString(), true);
        }
        String word = trimmed.toString().toLowerCase(Locale.ROOT);
        return switch (word) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> {
                if (!HEXADECIMAL.matcher(word).matches()) {
                    throw notRecognized(text);
                }
                yield Double.parseDouble(word.contains("p") ? word : word + "p0");
            }
        };
    }

    @NeverFails
    public static @Nullable Bytes parseRealScreen(Bytes text) {
        boolean possible = text.length() > 0
                && (text.at(0) <= '9' || Ascii.hasWord(text, 0, "nan", 3) || Ascii.hasWord(text, 0, "inf", 3));
        return possible ? text : null;
    }

    public static Bytes format(long digits, int scale) {
        return digits >= 0 && digits < POWERS[Long.BYTES - 1] && scale < Long.BYTES - 1
                ? formatInWord((int) digits, scale)
                : formatInPlace(digits, scale);
    }

    /** A text that was stored in one piece can be read at once, where one in several must wait for them. */
    private static Bytes formatInWord(int digits, int scale) {
        long places = Digits.spread(digits);
        long word = places | Digits.ZEROS;
        int zeros = Math.min(Long.numberOfTrailingZeros(places) >> 3, Long.BYTES - 1 - scale);
        if (scale > 0) {
            long fraction = -1L << (Long.SIZE - Byte.SIZE * scale);
            word = (word & fraction) | ((word & ~fraction) >>> Byte.SIZE) | ((long) '.' << (56 - Byte.SIZE * scale));
            zeros--;
        }
        byte[] text = new byte[2 * Long.BYTES];
        ByteSearch.putWord(text, 0, word >>> (Byte.SIZE * zeros));
        return new Bytes(text, 0, Long.BYTES - zeros);
    }

    private static Bytes formatInPlace(long digits, int scale) {
        byte[] text = new byte[1 + Digits.ROOM + 1 + scale];
        int end = text.length;
        long whole = digits;
        if (scale > 0) {
            whole = scale > LONG_DIGITS ? 0 : digits / Digits.powerOfTen(scale);
            long fraction = scale > LONG_DIGITS ? digits : digits - whole * Digits.powerOfTen(scale);
            for (int padded = 2 * Long.BYTES; padded < scale + Long.BYTES; padded += Long.BYTES) {
                ByteSearch.putWord(text, end - padded, Digits.ZEROS);
            }
            Digits.write(fraction, text, end);
            end -= scale + 1;
            text[end] = '.';
        }
        int at = Math.min(Digits.write(whole, text, end), end - 1);
        if (digits < 0) {
            text[--at] = '-';
        }
        return new Bytes(text, at, text.length - at);
    }

    public static Bytes format(Int128 digits, int scale) {
        return digits.fitsLong()
                ? format(digits.low(), scale)
                : Bytes.of(new BigDecimal(digits.toBigInteger(), scale).toPlainString());
    }

    /** Without the zeros at the end of its fraction. */
    @NeverFails
    public static Bytes formatShortest(long digits, int scale) {
        return withoutLastZeros(format(digits, scale), scale);
    }

    public static Bytes formatShortest(Int128 digits, int scale) {
        return withoutLastZeros(format(digits, scale), scale);
    }

    private static Bytes withoutLastZeros(Bytes text, int scale) {
        int zeros = 0;
        while (zeros < scale && text.at(text.length() - 1 - zeros) == '0') {
            zeros++;
        }
        return text.slice(0, text.length() - (zeros == scale && scale > 0 ? zeros + 1 : zeros));
    }

    /** As Snowflake writes a FLOAT: from 10 to 15 significant digits, more for larger numbers. */
    public static Bytes formatReal(double value) {
        if (!Double.isFinite(value)) {
            return Bytes.of(Double.isNaN(value) ? "NaN" : value > 0 ? "inf" : "-inf");
        } else if (Math.abs(value) < 1e15 && value == Math.rint(value)) {
            return format((long) value, 0);
        }
        // From 1 to a million they have nine decimals, which a product gives unless it lies near a half.
        double scaled = value * 1e9;
        double nearest = Math.rint(scaled);
        boolean isClear = Math.abs(scaled - nearest) + 2 * Math.ulp(scaled) < 0.5;
        return Math.abs(value) >= 1 && Math.abs(value) < 1e6 && isClear
                ? formatShortest((long) nearest, 9)
                : formatAnyReal(value);
    }

    private static Bytes formatAnyReal(double value) {
        Decimal shortest = Decimal.shortest(value);
        long size = Math.abs(shortest.digits());
        int count = Digits.count(size);
        int dropped = Math.max(0, count - Math.clamp(count - shortest.scale() + 9L, 10, EXACT_REAL_DIGITS));
        long rounded = (size + POWERS[dropped] / 2) / POWERS[dropped];
        int scale = shortest.scale() - dropped;
        int exponent = Digits.count(rounded) - scale - 1;
        long digits = value < 0 ? -rounded : rounded;
        if (exponent >= -4 && exponent < EXACT_REAL_DIGITS) {
            return formatShortest(digits, scale);
        }
        BytesBuilder text = new BytesBuilder().put(formatShortest(digits, exponent + scale));
        return Digits.putExponent(exponent, text).view();
    }

    static FirnException notRecognized(Bytes text) {
        return ErrorCode.BAD_NUMBER.error("Numeric value '" + Ascii.excerpt(text) + "' is not recognized");
    }

    public static FirnException outOfRange(Bytes text, int precision, int scale) {
        return ErrorCode.NUMBER_OUT_OF_RANGE.error(
                "Numeric value '" + Ascii.excerpt(text) + "' is out of range for " + DataType.number(precision, scale));
    }
}
