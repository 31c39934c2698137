package dev.firn.functions.string;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.routine.Interruption;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Scratch;
import dev.firn.functions.routine.Slow;
import dev.firn.functions.signature.SqlFunction;
import java.util.Arrays;

/** How alike two texts are, in spelling or in sound. */
public final class Similarity {
    /** The Soundex digit of each letter: 0 for a vowel, and a dash for the two letters that are ignored. */
    private static final String SOUNDEX_DIGITS = "0123012-02245501262301-202";

    private static final int SOUNDEX_LENGTH = 4;

    private Similarity() {}

    @Slow
    @SqlFunction(
            value = "EDITDISTANCE(VARCHAR, VARCHAR, limit INTEGER = 134217728) -> NUMBER(9,0)",
            doc = "The Levenshtein distance, or the limit if that is less.")
    public static int editDistance(Bytes left, Bytes right, long limit) {
        int most = Math.clamp(limit, 0, Integer.MAX_VALUE);
        int[] across = Utf8.codePoints(right);
        int[] distances = new int[across.length + 1];
        Arrays.setAll(distances, column -> column);
        for (int codePoint : Utf8.codePoints(left)) {
            Interruption.check();
            int diagonal = distances[0]++;
            int least = distances[0];
            for (int column = 1; column <= across.length; column++) {
                int replaced = diagonal + (across[column - 1] == codePoint ? 0 : 1);
                diagonal = distances[column];
                distances[column] = Math.min(replaced, Math.min(diagonal, distances[column - 1]) + 1);
                least = Math.min(least, distances[column]);
            }
            if (least >= most) {
                return most;
            }
        }
        return Math.min(distances[across.length], most);
    }

    @Slow
    @SqlFunction(
            value = "JAROWINKLER_SIMILARITY(VARCHAR, VARCHAR) -> NUMBER(9,0)",
            doc = "The Jaro-Winkler similarity from 0 to 100, ignoring case.")
    public static int jaroWinkler(Bytes leftText, Bytes rightText, Scratch scratch) {
        int[] left = Utf8.codePoints(CaseConversion.fold(leftText, scratch));
        int[] right = Utf8.codePoints(CaseConversion.fold(rightText, scratch));
        double jaro = jaro(left, right);
        int mismatch = Arrays.mismatch(left, right);
        int prefix = Math.min(4, mismatch < 0 ? left.length : mismatch);
        double similarity = jaro > 0.7 ? jaro + 0.1 * prefix * (1 - jaro) : jaro;
        // The small addition keeps a quotient such as 0.8 from being cut to 79.
        return (int) (100 * similarity + 1e-9);
    }

    private static double jaro(int[] left, int[] right) {
        int reach = Math.max(0, Math.max(left.length, right.length) / 2 - 1);
        boolean[] taken = new boolean[right.length];
        int[] matched = new int[left.length];
        int matches = 0;
        for (int index = 0; index < left.length; index++) {
            Interruption.check();
            for (int other = Math.max(0, index - reach); other < Math.min(right.length, index + reach + 1); other++) {
                if (!taken[other] && right[other] == left[index]) {
                    taken[other] = true;
                    matched[matches++] = left[index];
                    break;
                }
            }
        }
        int misplaced = 0;
        for (int other = 0, next = 0; other < right.length; other++) {
            misplaced += taken[other] && right[other] != matched[next++] ? 1 : 0;
        }
        int inOrder = matches - misplaced / 2;
        double count = matches;
        return matches == 0 ? 0 : (count / left.length + count / right.length + inOrder / count) / 3;
    }

    @NeverFails
    @SqlFunction(value = "SOUNDEX(VARCHAR) -> VARCHAR", doc = "A code for how English text sounds.")
    public static Bytes soundex(Bytes text, Scratch out) {
        return soundCode(text, true, out);
    }

    @NeverFails
    @SqlFunction(
            value = "SOUNDEX_P123(VARCHAR) -> VARCHAR",
            doc = "SOUNDEX, keeping a second letter that sounds like the first.")
    public static Bytes soundexKeepingSecond(Bytes text, Scratch out) {
        return soundCode(text, false, out);
    }

    private static Bytes soundCode(Bytes text, boolean firstAbsorbsSecond, Scratch out) {
        int first = text.length() == 0 ? '0' : Utf8.codePointAt(text, 0);
        out.clear().putCodePoint(first);
        int end = out.size() + SOUNDEX_LENGTH - 1;
        char previous = firstAbsorbsSecond ? soundDigit(first) : '0';
        for (int at = Utf8.advance(text, 0, 1); at < text.length() && out.size() < end; at++) {
            char digit = soundDigit(text.at(at));
            if (digit > '0' && digit != previous) {
                out.put(digit);
            }
            previous = digit == '-' ? previous : digit;
        }
        while (out.size() < end) {
            out.put('0');
        }
        return out.view();
    }

    private static char soundDigit(int character) {
        int letter = (character | 0x20) - 'a';
        return letter >= 0 && letter < SOUNDEX_DIGITS.length() ? SOUNDEX_DIGITS.charAt(letter) : '0';
    }
}
