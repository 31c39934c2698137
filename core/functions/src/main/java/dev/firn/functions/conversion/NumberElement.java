package dev.firn.functions.conversion;

import dev.firn.columnar.error.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One piece of a number's format model.
 *
 * @param text as it was written, or what a literal stands for
 * @param compact whether FM is in force, so that it is not padded
 */
record NumberElement(Kind kind, String text, boolean compact) {
    /** What an element stands for, with the way that it is written. */
    enum Kind {
        MINIMAL("TM9\\((?:ALL|\\d{1,2})(?:,\\d{1,2})?\\)|TM[9E]?"),
        FILL_MODE("FM"),
        EXACT_MODE("FX"),
        DIGIT("[09X]"),
        GROUP("(?<=[09X])[,G]"),
        POINT("(?<=[09X])\\.|\\.(?=[09])|D"),
        EXPONENT("E{2,7}"),
        SIGN("S"),
        MINUS("MI"),
        DOLLAR("\\$"),
        PERCENT("%"),
        BLANK_ZERO("B"),
        OPTIONAL_SPACE("_"),
        ALTERNATIVE("\\|"),
        AUTO("AUTO"),
        LITERAL("\"(?:[^\"]|\"\")*+\"|[ .,;:=/()-]");

        private final String syntax;

        Kind(String syntax) {
            this.syntax = syntax;
        }
    }

    private static final int MAX_LENGTH = 500;
    private static final Pattern SYNTAX = Pattern.compile(
            Arrays.stream(Kind.values()).map(kind -> "(" + kind.syntax + ")").collect(Collectors.joining("|")),
            Pattern.CASE_INSENSITIVE);

    /** The elements of each alternative. */
    static List<List<NumberElement>> parse(String format) {
        List<List<NumberElement>> alternatives = new ArrayList<>(List.of(new ArrayList<>()));
        Matcher matcher = SYNTAX.matcher(format).useTransparentBounds(true);
        boolean compact = false;
        for (int at = 0; at < format.length(); at = matcher.end()) {
            if (format.length() > MAX_LENGTH) {
                throw ErrorCode.INVALID_VALUE.error("A format model can have at most " + MAX_LENGTH + " characters");
            } else if (!matcher.region(at, format.length()).lookingAt()) {
                throw ErrorCode.INVALID_VALUE.error("Bad format model '" + format
                        + "': invalid numeric format keyword at '" + format.substring(at) + "'");
            }
            int group = 1;
            while (matcher.start(group) < 0) {
                group++;
            }
            Kind kind = Kind.values()[group - 1];
            String text = matcher.group();
            compact = kind != Kind.ALTERNATIVE && compact != (kind == Kind.FILL_MODE);
            if (kind == Kind.ALTERNATIVE) {
                alternatives.add(new ArrayList<>());
            } else {
                String meant = text.startsWith("\"")
                        ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
                        : text;
                alternatives.getLast().add(new NumberElement(kind, meant, compact));
            }
        }
        return alternatives;
    }

    boolean isZero() {
        return kind == Kind.DIGIT && text.charAt(0) == '0';
    }

    boolean isHexadecimal() {
        return kind == Kind.DIGIT && text.equalsIgnoreCase("X");
    }
}
