package dev.firn.functions.conversion;

import static dev.firn.columnar.type.DataType.LONG_DIGITS;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.functions.conversion.NumberElement.Kind;
import dev.firn.functions.format.NumberText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Prints one number in a format model. */
final class NumberPrinter {

    private final NumberModel model;
    private final boolean negative;
    private final BytesBuilder out = new BytesBuilder();
    /** The sign and currency symbol, which wait to stand against the first character of the number. */
    private String floating = "";

    private boolean started;
    private Bytes whole = Bytes.EMPTY;
    private Bytes fraction = Bytes.EMPTY;
    private int exponent;
    private boolean overflow;

    private NumberPrinter(NumberModel model, boolean negative) {
        this.model = model;
        this.negative = negative;
    }

    static Bytes print(NumberModel model, BigDecimal number) {
        BigDecimal value = model.has(Kind.PERCENT) ? number.movePointRight(2) : number;
        NumberPrinter printer = new NumberPrinter(model, value.signum() < 0);
        if (model.hexadecimal) {
            printer.splitHexadecimal(value.setScale(0, RoundingMode.HALF_UP).toBigInteger());
        } else if (model.has(Kind.DIGIT)) {
            printer.splitDecimal(value.abs());
        }
        return printer.write(value.abs());
    }

    /** What a fixed model prints for infinity and NaN. */
    static Bytes printOverflow(NumberModel model, boolean negative) {
        NumberPrinter printer = new NumberPrinter(model, negative);
        printer.overflow = true;
        return printer.write(BigDecimal.ZERO);
    }

    private void splitHexadecimal(BigInteger value) {
        int bits = 4 * model.wholeDigits.size();
        overflow = (model.hasExplicitSign() ? value.abs() : value).bitLength() > bits;
        String digits =
                (model.hasExplicitSign() ? value.abs() : value.mod(BigInteger.ONE.shiftLeft(bits))).toString(16);
        boolean lowerCase =
                model.wholeDigits.stream().anyMatch(digit -> digit.text().equals("x"));
        whole = Bytes.of(lowerCase ? digits : digits.toUpperCase(Locale.ROOT));
    }

    private void splitDecimal(BigDecimal size) {
        int places = model.fractionDigits.size();
        BigDecimal value = size;
        if (model.has(Kind.EXPONENT) && size.signum() != 0) {
            value = size.round(new MathContext(model.wholeDigits.size() + places));
            exponent = value.precision() - value.scale() - model.wholeDigits.size();
            value = value.scaleByPowerOfTen(-exponent);
        }
        Bytes digits = plain(value.setScale(places, RoundingMode.HALF_UP));
        whole = digits.slice(0, digits.length() - (places > 0 ? places + 1 : 0));
        fraction = digits.slice(digits.length() - places, digits.length());
        if (whole.at(0) == '0' && (model.has(Kind.BLANK_ZERO) || model.wholeDigits.isEmpty())) {
            whole = Bytes.EMPTY;
        }
        overflow = whole.length() > model.wholeDigits.size();
    }

    private static Bytes plain(BigDecimal value) {
        return value.precision() <= LONG_DIGITS
                ? NumberText.format(value.movePointRight(value.scale()).longValue(), value.scale())
                : Bytes.of(value.toPlainString());
    }

    private Bytes write(BigDecimal size) {
        if (!model.hasExplicitSign() && !model.hexadecimal) {

            floating = negative ? "-" : model.padsSign ? " " : "";
        }
        int position = -model.wholeDigits.size();
        for (NumberElement element : model.elements) {
            switch (element.kind()) {
                case LITERAL, PERCENT -> out.put(element.text());
                case DIGIT -> digit(element, position++);
                case GROUP -> putOrPad(started, ',', element);
                case POINT -> start().put('.');
                case EXPONENT -> out.put(exponent(element));
                case SIGN -> attach(negative ? "-" : "+");
                case DOLLAR -> attach("$");
                case MINUS -> out.put(negative ? "-" : element.compact() ? "" : " ");
                case MINIMAL, AUTO -> put(minimal(element.text(), size));
                default -> {}
            }
        }
        return start().view();
    }

    /** @param position negative before the point, and from 0 after it */
    private void digit(NumberElement element, int position) {
        if (overflow) {
            put("#");
        } else if (position < 0) {
            int index = whole.length() + position;
            putOrPad(index >= 0 || started || element.isZero(), index >= 0 ? whole.at(index) : '0', element);
        } else {
            boolean needed = false;
            for (int index = position; index < fraction.length(); index++) {
                needed |= fraction.at(index) != '0'
                        || model.fractionDigits.get(index).isZero();
            }
            putOrPad(needed, fraction.at(position), element);
        }
    }

    private void attach(String symbol) {
        if (started) {
            out.put(symbol);
        } else {
            floating += symbol;
        }
    }

    private void putOrPad(boolean shown, int character, NumberElement element) {
        if (shown) {
            start().put(character);
        } else if (!element.compact()) {
            out.put(' ');
        }
    }

    private void put(String text) {
        start().put(text);
    }

    private BytesBuilder start() {
        if (!floating.isEmpty()) {
            out.put(floating);
            floating = "";
        }
        started = true;
        return out;
    }

    private String exponent(NumberElement element) {
        int width = element.text().length() - 2;
        String digits = Integer.toString(Math.abs(exponent));
        if (width == 0) {
            return element.text().substring(0, 1) + exponent;
        }
        return element.text().charAt(0)
                + (exponent < 0 ? "-" : "+")
                + (digits.length() > width ? "#".repeat(width) : "0".repeat(width - digits.length()) + digits);
    }

    private static String minimal(String element, BigDecimal size) {
        String[] options = element.toUpperCase(Locale.ROOT).split("[(,)]", -1);
        if (options.length > 1) {
            int places = options[1].equals("ALL") ? size.scale() : Math.min(size.scale(), Integer.parseInt(options[1]));
            StringBuilder text = new StringBuilder(
                    size.setScale(places, RoundingMode.HALF_UP).toPlainString());
            int group = options[2].isEmpty() ? 0 : Integer.parseInt(options[2]);
            for (int at = (places > 0 ? text.indexOf(".") : text.length()) - group; group > 0 && at > 0; at -= group) {
                text.insert(at, ',');
            }
            return text.toString();
        }
        BigDecimal stripped = size.stripTrailingZeros();
        int power = stripped.precision() - stripped.scale() - 1;
        String scientific =
                stripped.scaleByPowerOfTen(-power).toPlainString() + (element.charAt(0) == 't' ? "e" : "E") + power;
        String plain = size.toPlainString();
        boolean shorter = options[0].equals("TM") && scientific.length() < plain.length();
        return options[0].equals("TME") || shorter ? scientific : plain;
    }
}
