package dev.firn.functions.regex;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import java.util.Arrays;
import java.util.List;

/** Rules out a text that lacks something which every match holds. A test that seldom rules anything out is given up. */
final class RequiredTexts {
    private static final int FULL_CREDIT = 1000;
    private static final int CREDIT_FOR_RULING_OUT = 8;

    private final Bytes[] texts;
    private final int[] credits;

    RequiredTexts(List<Bytes> required) {
        texts = required.toArray(Bytes[]::new);
        credits = new int[texts.length];
        Arrays.fill(credits, FULL_CREDIT);
    }

    boolean ruleOut(Bytes text, int from) {
        for (int index = 0; index < texts.length; index++) {
            if (credits[index] > 0) {
                if (ByteSearch.indexOf(text, texts[index], from) < 0) {
                    credits[index] = Math.min(FULL_CREDIT, credits[index] + CREDIT_FOR_RULING_OUT);
                    return true;
                }
                credits[index]--;
            }
        }
        return false;
    }
}
