package dev.firn.functions.conversion;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.format.NumberText;
import java.math.BigDecimal;
import java.util.List;

/** The routines that write and read numbers in a format model, such as {@code $9,999.00}. */
public final class NumberFormat {
    private final String format;
    private final NumberModel printed;
    private final List<NumberReader> readers;

    private NumberFormat(String format) {
        this.format = format;
        List<NumberModel> models = NumberElement.parse(format).stream()
                .map(elements -> new NumberModel(elements, format))
                .toList();
        printed = models.getFirst();
        readers = models.stream().map(NumberReader::new).toList();
    }

    public static NumberFormat of(Bytes format) {
        return new NumberFormat(format.toString());
    }

    public static Bytes format(Int128 digits, int scale, NumberFormat format) {
        BigDecimal value = digits.fitsLong()
                ? BigDecimal.valueOf(digits.low(), scale)
                : new BigDecimal(digits.toBigInteger(), scale);
        return NumberPrinter.print(format.printed, value);
    }

    public static Bytes formatReal(double value, NumberFormat format) {
        if (Double.isFinite(value)) {
            return NumberPrinter.print(format.printed, BigDecimal.valueOf(value).stripTrailingZeros());
        }
        return format.printed.has(NumberElement.Kind.DIGIT)
                ? NumberPrinter.printOverflow(format.printed, value < 0)
                : NumberText.formatReal(value);
    }

    public static Int128 parse(Bytes text, NumberFormat format, int precision, int scale) {
        return NumberText.parse(Bytes.of(format.read(text).toString()), precision, scale);
    }

    public static double parseReal(Bytes text, NumberFormat format) {
        return format.read(text).doubleValue();
    }

    private BigDecimal read(Bytes text) {
        for (NumberReader reader : readers) {
            BigDecimal value = reader.read(text.toString());
            if (value != null) {
                return value;
            }
        }
        throw ErrorCode.BAD_NUMBER.error("Can't parse '" + text + "' as number with format '" + format + "'");
    }
}
