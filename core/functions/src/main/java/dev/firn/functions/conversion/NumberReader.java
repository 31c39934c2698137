package dev.firn.functions.conversion;

import dev.firn.functions.conversion.NumberElement.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers in one format model, which it turns into a regular expression. */
final class NumberReader {
    private static final String EXPONENT = "E(?<exponent>[+-]?\\d{1,3})";
    private static final Pattern NOT_DIGITS = Pattern.compile("\\P{XDigit}");
    private static final int MAX_TEXT = 1000;

    private final NumberModel model;
    private final Pattern pattern;

    NumberReader(NumberModel model) {
        this.model = model;
        StringBuilder regex = new StringBuilder();
        List<NumberElement> elements = model.elements;
        int first = 0;
        int last = elements.size() - 1;
        while (!isNumeral(elements.get(first))) {
            first++;
        }
        while (!isNumeral(elements.get(last))) {
            last--;
        }
        boolean signPending = !model.hasExplicitSign();
        for (int index = 0; index < elements.size(); index++) {
            NumberElement element = elements.get(index);
            if (signPending && (index == first || element.kind() == Kind.DOLLAR)) {
                regex.append(" *+(?<sign>[+-]?+)");
                signPending = false;
            }
            if (index == first) {
                regex.append(" *+").append(numeral(elements.subList(first, last + 1)));
                index = last;
            } else {
                regex.append(other(element));
            }
        }
        pattern = Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE);
    }

    private static boolean isNumeral(NumberElement element) {
        return switch (element.kind()) {
            case DIGIT, POINT, MINIMAL, AUTO -> true;
            default -> false;
        };
    }

    private static String other(NumberElement element) {
        return switch (element.kind()) {
            case LITERAL, DOLLAR, PERCENT -> element.text().equals(" ") ? " +" : Pattern.quote(element.text());
            case GROUP -> ",?";
            case SIGN -> " *+(?<sign>[+-])";
            case MINUS -> " *+(?<sign>[+-]?+)";
            case EXPONENT -> EXPONENT;
            case OPTIONAL_SPACE -> " *+";
            default -> "";
        };
    }

    private String numeral(List<NumberElement> elements) {
        if (!model.has(Kind.DIGIT)) {
            String element = elements.getFirst().text().toUpperCase(Locale.ROOT);
            return "(?<whole>[\\d" + (element.contains(",") ? "," : "") + "]*+)\\.?(?<fraction>\\d*+)"
                    + (element.startsWith("TM9") ? "" : element.equals("TME") ? EXPONENT : "(?:" + EXPONENT + ")?");
        }
        String digit = model.hexadecimal ? "\\p{XDigit}" : "\\d";
        String whole = "";
        boolean required = false;
        for (NumberElement element :
                elements.stream().takeWhile(each -> each.kind() != Kind.POINT).toList()) {
            required |= element.isZero();
            whole = element.kind() != Kind.DIGIT
                    ? whole + other(element)
                    : required ? whole + digit : "(?:" + whole + digit + ")?";
        }
        int places = model.fractionDigits.size();
        int least = places;
        while (least > 0 && !model.fractionDigits.get(least - 1).isZero()) {
            least--;
        }
        String fraction = "\\.(?<fraction>\\d{" + least + "," + places + "})";
        return "(?<whole>" + whole + ")"
                + (model.has(Kind.POINT) ? "(?:" + fraction + ")" + (least == 0 ? "?" : "") : "");
    }

    /** Null when the text does not fit the model. */
    @Nullable
    BigDecimal read(String text) {
        Matcher matcher = pattern.matcher(text.strip());
        if (text.length() > MAX_TEXT || !matcher.matches()) {
            return null;
        }
        String fraction = group(matcher, "fraction");
        String digits = NOT_DIGITS.matcher(group(matcher, "whole")).replaceAll("") + fraction;
        if (digits.isEmpty()) {
            return null;
        }
        String exponent = group(matcher, "exponent");
        int scale = fraction.length()
                - (exponent.isEmpty() ? 0 : Integer.parseInt(exponent))
                + (model.has(Kind.PERCENT) ? 2 : 0);
        BigDecimal size = new BigDecimal(new BigInteger(digits, model.hexadecimal ? 16 : 10), scale);
        BigDecimal value = group(matcher, "sign").equals("-") ? size.negate() : size;
        return !model.has(Kind.EXACT_MODE)
                        || NumberPrinter.print(model, value).toString().equalsIgnoreCase(text)
                ? value
                : null;
    }

    private static String group(Matcher matcher, String name) {
        return matcher.namedGroups().containsKey(name) ? Objects.requireNonNullElse(matcher.group(name), "") : "";
    }
}
