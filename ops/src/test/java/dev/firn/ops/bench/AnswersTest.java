package dev.firn.ops.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswersTest {
    private static boolean agree(Object firn, Object duckDb) {
        return Answers.difference(List.of(List.of(firn)), List.of(List.of(duckDb)))
                .isEmpty();
    }

    @Test
    void decimalsMustBeEqualAndFloatsMayDifferOnlyByRounding() {
        assertThat(agree(new BigDecimal("1.50"), new BigDecimal("1.5"))).isTrue();
        assertThat(agree(new BigDecimal("123456789012.34"), new BigDecimal("123456789012.35")))
                .isFalse();
        assertThat(agree(new BigDecimal("0.333333"), 1 / 3.0)).isTrue();
        assertThat(agree(new BigDecimal("0.333334"), 1 / 3.0)).isFalse();
        assertThat(agree("NULL", BigDecimal.ZERO)).isFalse();
    }

    @Test
    void aMissingRowIsADifference() {
        assertThat(Answers.difference(List.of(), List.of(List.of("a")))).contains("Firn has 0 rows, DuckDB 1");
    }
}
