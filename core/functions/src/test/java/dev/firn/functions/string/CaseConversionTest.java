package dev.firn.functions.string;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.functions.routine.Scratch;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CaseConversionTest {
    @Test
    void everyCharacterChangesAsJavaChangesIt() {
        Scratch out = new Scratch();
        IntStream.range(0, 0x20000).filter(Utf8::isCharacter).forEach(character -> {
            String text = "Plain Text".substring(character % 10) + Character.toString(character) + " Éé@[`{Zz";
            assertThat(CaseConversion.upper(Bytes.of(text), out)).hasToString(text.toUpperCase(Locale.ROOT));
            assertThat(CaseConversion.lower(Bytes.of(text), out)).hasToString(text.toLowerCase(Locale.ROOT));
        });
    }
}
