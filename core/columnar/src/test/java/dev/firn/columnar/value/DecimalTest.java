package dev.firn.columnar.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DecimalTest {
    private static final int DRAWS = Integer.getInteger("draws", 100_000);

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void findsTheDigitsThatJavaPrints() {
        for (int draw = 0; draw < DRAWS; draw++) {
            double any = Math.scalb(random.nextDouble(-2, 2), random.nextInt(-40, 60));
            checkShortest(any);
            // Few bits make ties, and few digits are what people store.
            checkShortest(Double.longBitsToDouble(Double.doubleToLongBits(any) & (-1L << random.nextInt(53))));
            checkShortest(BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(25))
                    .doubleValue());
        }
    }

    /** The gap below a power of two is half of that above it. */
    @Test
    void findsTheDigitsAroundPowersOfTwo() {
        checkShortest(0);
        for (int exponent = Double.MIN_EXPONENT - 52; exponent <= Double.MAX_EXPONENT; exponent++) {
            double power = Math.scalb(1.0, exponent);
            checkShortest(Math.nextDown(power));
            checkShortest(power);
            checkShortest(Math.nextUp(power));
        }
    }

    @Test
    void roundsToTheNearestFloat() {
        for (int draw = 0; draw < DRAWS; draw++) {
            checkReal(BigDecimal.valueOf(random.nextLong() >> random.nextInt(16), random.nextInt(25)));
            double any = Math.scalb(random.nextDouble(1, 2), random.nextInt(-15, 55));
            BigDecimal tie = new BigDecimal(any).add(new BigDecimal(Math.ulp(any) / 2));
            checkReal(tie.round(new MathContext(18, RoundingMode.FLOOR)));
            checkReal(tie.round(new MathContext(18, RoundingMode.CEILING)));
        }
        checkReal(BigDecimal.valueOf(Long.MAX_VALUE, 3));
        checkReal(BigDecimal.valueOf(Long.MIN_VALUE, 3));
    }

    private static void checkShortest(double value) {
        Decimal shortest = Decimal.shortest(value);
        assertThat(BigDecimal.valueOf(shortest.digits(), shortest.scale()))
                .isEqualByComparingTo(BigDecimal.valueOf(value));
    }

    private static void checkReal(BigDecimal exact) {
        assertThat(Decimal.toReal(exact.unscaledValue().longValueExact(), exact.scale()))
                .as("%s", exact)
                .isEqualTo(Double.parseDouble(exact.toString()));
    }
}
