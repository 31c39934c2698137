package dev.firn.functions.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.firn.columnar.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Java's own matcher is the reference, on the syntax that the two share. */
class RegexTest {
    private static final List<String> ATOMS =
            List.of("a", "b", "é", "😀", "ab", ".", "[ab]", "[^a]", "\\w", "\\W", "\\d", "[a-é]", "\\.", " ", "B");
    private static final List<String> ANCHORS = List.of("\\A", "\\z", "\\b");
    private static final List<String> REPEATS = List.of("", "", "", "*", "+", "?", "{2}", "{1,3}", "{2,}", "*?", "+?");
    private static final List<String> LETTERS = List.of("a", "a", "a", "b", "b", "B", "é", "😀", "1", ".", " ", "\n");

    private final Random random = new Random(11);

    @Test
    void findsWhatJavaFinds() {
        for (int round = 0; round < 4000; round++) {
            String source = pattern(2);
            boolean anyCase = random.nextInt(4) == 0;
            Pattern reference = Pattern.compile(
                    source, Pattern.UNIX_LINES | Pattern.UNICODE_CASE | (anyCase ? Pattern.CASE_INSENSITIVE : 0));
            Regex regex = Regex.of(Bytes.of(source));
            for (int sample = 0; sample < 10; sample++) {
                String text = Stream.generate(() -> pick(LETTERS))
                        .limit(random.nextInt(12))
                        .collect(Collectors.joining());
                // Within a larger array, as a column's values are.
                Bytes padded = Bytes.of("a" + text + "a");
                regex.over(padded.slice(1, padded.length() - 1), RegexOptions.of(Bytes.of(anyCase ? "i" : "c")), 1);
                Matcher expected = reference.matcher(text);
                assertThat(regex.matchesWhole()).as("%s on %s", source, text).isEqualTo(expected.matches());
                List<String> found = new ArrayList<>();
                while (regex.find()) {
                    found.add(String.valueOf(regex.group(0)));
                }
                assertThat(found)
                        .as("%s in %s", source, text)
                        .isEqualTo(expected.reset()
                                .results()
                                .map(MatchResult::group)
                                .toList());
            }
        }
    }

    @Test
    void judgesManyTextsAsJavaDoes() {
        int matches = 0;
        for (int round = 0; round < 1000; round++) {
            String source =
                    pick(List.of("", ".*")) + "(" + pattern(2).replace("\\b", "") + ")" + pick(List.of("", ".*"));
            Pattern reference = Pattern.compile(source, Pattern.UNIX_LINES);
            Regex regex = Regex.of(Bytes.of(source));
            for (int sample = 0; sample < 400; sample++) {
                String text = Stream.generate(() -> pick(LETTERS))
                        .limit(random.nextInt(8))
                        .collect(Collectors.joining());
                boolean expected = reference.matcher(text).matches();
                matches += expected ? 1 : 0;
                if (regex.over(Bytes.of(text), RegexOptions.of(Bytes.EMPTY), 1).matchesWhole() != expected) {
                    fail("%s on %s", source, text);
                }
            }
        }
        assertThat(matches).isGreaterThan(20_000);
    }

    @Test
    void givesTheLastTurnOfEachGroup() {
        Regex regex = over("xk=1,mm=22;", "(?:([k-m]+)=(\\d+),?)+(!)?");
        assertThat(regex.find()).isTrue();
        assertThat(IntStream.rangeClosed(0, 3).mapToObj(group -> String.valueOf(regex.group(group))))
                .containsExactly("k=1,mm=22", "mm", "22", "null");
    }

    @Test
    void neverTriesTheSameThingTwice() {
        String text = "a".repeat(100_000);
        for (String source : List.of("(a+)+", "(a|aa)*", "(a*)*", "[a]*[a]*[a]*", "(x?|y?){60}.*")) {
            assertThat(over(text + "\n", source + "\\d").find()).isFalse();
            assertThat(over(text + "1", source + "\\d").matchesWhole()).isTrue();
        }
    }

    @Test
    void namesWhatIsWrongWithAPattern() {
        Map.of(
                        "a)",
                        "unexpected )",
                        "[a",
                        "missing ]",
                        "a**",
                        "no argument",
                        "a{1001}",
                        "at most 1000",
                        "\\y",
                        "invalid escape",
                        "(a)\\1",
                        "refer back",
                        "[b-a]",
                        "range",
                        "((a{1000}){1000}){1000}",
                        "a million parts",
                        "(".repeat(300),
                        "200 deep")
                .forEach((source, problem) ->
                        assertThatThrownBy(() -> over("", source)).hasMessageContaining(problem));
    }

    /** Each alternative reads something, since Java has rules of its own for empty turns and for surrogates. */
    private String pattern(int depth) {
        StringBuilder out = new StringBuilder(pick(ATOMS));
        for (int piece = random.nextInt(4); piece > 0; piece--) {
            String next = random.nextInt(10) == 0
                    ? pick(ANCHORS)
                    : (depth > 0 && random.nextInt(3) == 0 ? "(" + pattern(depth - 1) + ")" : pick(ATOMS))
                            + pick(REPEATS);
            out.insert(random.nextBoolean() ? 0 : out.length(), next);
        }
        return depth > 0 && random.nextInt(4) == 0 ? out + "|" + pattern(depth - 1) : out.toString();
    }

    private static Regex over(String text, String source) {
        return Regex.of(Bytes.of(source)).over(Bytes.of(text), RegexOptions.of(Bytes.EMPTY), 1);
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
