package dev.firn.functions.conversion;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.conversion.NumberElement.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** One alternative of a number's format model, and the facts about it that both printing and reading need. */
final class NumberModel {
    final List<NumberElement> elements;
    final List<NumberElement> wholeDigits = new ArrayList<>();
    final List<NumberElement> fractionDigits = new ArrayList<>();
    final boolean hexadecimal;
    /** Whether a positive number leaves a space where the sign would be. */
    final boolean padsSign;

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);

    NumberModel(List<NumberElement> elements, String format) {
        this.elements = elements;
        boolean valid = true;
        for (NumberElement element : elements) {
            if (element.kind() == Kind.DIGIT) {
                (has(Kind.POINT) ? fractionDigits : wholeDigits).add(element);
            }
            valid &= kinds.add(element.kind())
                    || switch (element.kind()) {
                        case DIGIT, GROUP, LITERAL, FILL_MODE, EXACT_MODE, OPTIONAL_SPACE -> true;
                        default -> false;
                    };
        }
        hexadecimal = elements.stream().anyMatch(NumberElement::isHexadecimal);
        padsSign = elements.stream().anyMatch(each -> each.kind() == Kind.DIGIT && !each.compact());
        boolean fixed = has(Kind.DIGIT) || has(Kind.POINT) || has(Kind.EXPONENT);
        if (!valid
                || ((has(Kind.MINIMAL) || has(Kind.AUTO)) ? fixed : !has(Kind.DIGIT))
                || (has(Kind.SIGN) && has(Kind.MINUS))
                || (hexadecimal && (has(Kind.POINT) || has(Kind.EXPONENT)))) {
            throw ErrorCode.INVALID_VALUE.error(
                    "Bad format model '" + format + "': it has no digits, or elements that repeat or conflict");
        }
    }

    boolean has(Kind kind) {
        return kinds.contains(kind);
    }

    boolean hasExplicitSign() {
        return has(Kind.SIGN) || has(Kind.MINUS);
    }
}
