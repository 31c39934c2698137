package dev.firn.ops.bench;

import java.math.BigDecimal;
import java.util.function.DoublePredicate;

/** What a figure should be. */
record Target(String description, DoublePredicate isMet) {
    static final Target NONE = new Target("", _ -> true);

    static Target atLeast(double least, String unit) {
        return new Target(">= " + plain(least) + unit, figure -> figure >= least);
    }

    static Target atMost(double most, String unit) {
        return new Target("<= " + plain(most) + unit, figure -> figure <= most);
    }

    String verdict(double figure) {
        return description.isEmpty() ? "" : (isMet.test(figure) ? "met " : "MISSED ") + description;
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
