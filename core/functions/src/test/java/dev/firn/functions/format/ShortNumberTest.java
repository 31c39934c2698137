package dev.firn.functions.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.value.Bytes;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class ShortNumberTest {
    /** Text inside a larger array is read a word at a time, and text on its own a digit at a time. */
    @Property(tries = 3000, seed = "1")
    void readsAlikeWhateverSurroundsIt(
            @ForAll @Chars({'0', '1', '5', '9', '.', '-', '/', ':', 'é'}) @StringLength(max = 7) String text,
            @ForAll @IntRange(min = 4, max = 20) int precision,
            @ForAll @IntRange(max = 4) int scale) {
        Bytes padded = Bytes.of("7777.777" + text);

        assertThat(NumberText.parseNarrow(padded.slice(8, padded.length()), precision, scale))
                .isEqualTo(NumberText.parseNarrow(Bytes.of(text), precision, scale));
    }
}
