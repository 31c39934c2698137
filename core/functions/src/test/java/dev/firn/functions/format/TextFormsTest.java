package dev.firn.functions.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.calendar.Civil;
import dev.firn.functions.calendar.Dates;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.calendar.Zone;
import dev.firn.functions.numeric.ExactArithmetic;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The hand-written readers, writers and arithmetic, against the JDK's. */
class TextFormsTest {
    private static final int ROUNDS = 20_000;

    private final Random random = new Random(7);

    private BigInteger digits() {
        BigInteger size = new BigInteger(random.nextInt(127), random);
        return random.nextBoolean() ? size : size.negate();
    }

    @Test
    void numbersAreReadRoundedAndWritten() {
        for (int round = 0; round < ROUNDS; round++) {
            BigDecimal value = new BigDecimal(digits(), random.nextInt(-3, 30));
            String text = random.nextBoolean() ? value.toPlainString() : value.toString();
            int scale = random.nextInt(20);
            int precision = random.nextInt(scale + 1, 39);
            BigDecimal expected = value.setScale(scale, RoundingMode.HALF_UP);
            if (expected.unscaledValue().abs().compareTo(BigInteger.TEN.pow(precision)) < 0) {
                Int128 read = NumberText.parse(Bytes.of(text), precision, scale);
                assertThat(NumberText.format(read, scale)).as(text).hasToString(expected.toPlainString());
            } else {
                assertThatThrownBy(() -> NumberText.parse(Bytes.of(text), precision, scale))
                        .hasMessageContaining("out of range");
            }
            assertThat(NumberText.parseReal(Bytes.of(text))).as(text).isEqualTo(value.doubleValue());
        }
    }

    @Test
    void smallNumbersAreWritten() {
        for (int round = 0; round < ROUNDS; round++) {
            BigDecimal value = BigDecimal.valueOf(random.nextInt() >> random.nextInt(32), random.nextInt(10));
            assertThat(NumberText.format(value.unscaledValue().longValue(), value.scale()))
                    .hasToString(value.toPlainString());
        }
    }

    @Test
    void floatsAreWrittenWithTenToFifteenDigits() {
        for (int round = 0; round < ROUNDS; round++) {
            double near = round % 2 == 0 ? random.nextDouble(-10, 10) : 1 - Math.pow(10, -random.nextInt(8, 17));
            double value = near * Math.pow(10, round % 5 == 0 ? random.nextInt(-320, 300) : random.nextInt(-8, 18));
            BigDecimal shortest = BigDecimal.valueOf(value);
            int digits = Math.clamp(shortest.precision() - shortest.scale() + 9L, 10, 15);
            BigDecimal rounded = shortest.round(new MathContext(digits)).stripTrailingZeros();
            int exponent = rounded.precision() - rounded.scale() - 1;
            assertThat(NumberText.formatReal(value))
                    .hasToString(
                            exponent >= -4 && exponent < 15
                                    ? rounded.toPlainString()
                                    : String.format(
                                            Locale.ROOT, "%se%+03d", rounded.scaleByPowerOfTen(-exponent), exponent));
        }
    }

    @Test
    void scaledDivisionIsExact() {
        for (int round = 0; round < 10 * ROUNDS; round++) {
            long divisor = (random.nextLong() >> random.nextInt(64)) | (1L << random.nextInt(2));
            // Some lie at or beside a half.
            long dividend = random.nextBoolean()
                    ? random.nextLong() >> random.nextInt(64)
                    : divisor * random.nextInt() + divisor / 2 + random.nextInt(-1, 2);
            int shift = random.nextInt(3) == 0 ? 0 : random.nextInt(20);
            BigDecimal exact =
                    BigDecimal.valueOf(dividend, -shift).divide(BigDecimal.valueOf(divisor), 0, RoundingMode.HALF_UP);
            assertThat(ExactArithmetic.divide(Int128.of(dividend), Int128.of(divisor), shift))
                    .isEqualTo(Int128.of(exact.toBigInteger()));
        }
    }

    @Test
    void wideDivisionIsExact() {
        for (int round = 0; round < ROUNDS; round++) {
            BigInteger dividend = digits();
            BigInteger divisor = digits();
            if (divisor.signum() != 0) {
                BigDecimal rounded = new BigDecimal(dividend).divide(new BigDecimal(divisor), RoundingMode.HALF_UP);
                assertThat(Int128.of(dividend).divide(Int128.of(divisor)))
                        .isEqualTo(Int128.of(dividend.divide(divisor)));
                assertThat(Int128.of(dividend).divideRounded(Int128.of(divisor)))
                        .isEqualTo(Int128.of(rounded.toBigInteger()));
            }
        }
    }

    @Test
    void theCalendarIsGregorian() {
        for (int round = 0; round < ROUNDS; round++) {
            long days = round % 2 == 0 ? random.nextLong(-Civil.MAX_DAYS, Civil.MAX_DAYS) : round - 3000;
            LocalDate date = LocalDate.ofEpochDay(days);
            assertThat(Civil.fields(days))
                    .isEqualTo(new Civil.Fields(date.getYear(), date.getMonthValue(), date.getDayOfMonth()));
            assertThat(Civil.days(date.getYear(), date.getMonthValue(), date.getDayOfMonth()))
                    .isEqualTo(days);
            assertThat(Dates.week(days, 1, /* fromJanuary= */ false))
                    .isEqualTo(date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        }
    }

    @Test
    void timestampsAreReadInTheirZone() {
        DateTimeParser parser = DateTimeParser.of(Bytes.of("AUTO"));
        DateTimeFormat format = DateTimeFormat.of(Bytes.of("YYYY-MM-DD\"T\"HH24:MI:SS"));
        for (int round = 0; round < ROUNDS; round++) {
            String zone = List.of("America/Los_Angeles", "Australia/Lord_Howe", "Pacific/Apia")
                    .get(round % 3);
            var change = ZoneId.of(zone)
                    .getRules()
                    .nextTransition(Instant.ofEpochSecond(random.nextLong(0, 9_000_000_000L)));
            LocalDateTime around = change == null ? LocalDateTime.of(2011, 12, 30, 0, 0) : change.getDateTimeBefore();
            LocalDateTime wall = around.plusSeconds(random.nextInt(-100_000, 100_000) / (1 + round % 20));
            Bytes text = Bytes.of(wall.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME));
            assertThat(DateTimeFormat.format(DateTimeParser.parseWall(text, parser, 1970, 9), 0, format))
                    .isEqualTo(text);
            assertThat(Timestamps.seconds(DateTimeParser.parseInstant(text, parser, 1970, 9, Zone.named(zone))))
                    .as("%s in %s", text, zone)
                    .isEqualTo(wall.atZone(ZoneId.of(zone)).toEpochSecond());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"YYYYMMDD", "DD/MM/YYYY", "YYYY-MM-DD HH24:MI:SS", "HH24.MI \"on\" MM.DD.YYYY"})
    void aFixedLayoutReadsWhatTheScannerReads(String format) {
        List<DateTimeElement> elements = DateTimeElement.parse(format);
        FixedLayout layout = FixedLayout.of(elements).orElseThrow();
        DateTimeScanner scanner = new DateTimeScanner();
        for (int round = 0; round < ROUNDS; round++) {
            Int128 wall = Timestamps.of(random.nextLong(-9_000_000_000L, 9_000_000_000L), 0);
            byte[] text = DateTimeFormat.format(wall, 0, DateTimeFormat.of(Bytes.of(format)))
                    .toArray();
            assertThat(layout.seconds(Bytes.of(text))).isNotEqualTo(FixedLayout.NO_MATCH);
            text[random.nextInt(text.length)] = (byte) random.nextInt(' ', '<');

            long seconds = layout.seconds(Bytes.of(text));

            if (seconds != FixedLayout.NO_MATCH) {
                assertThat(scanner.read(Bytes.of(text), elements))
                        .as("%s", Bytes.of(text))
                        .isTrue();
                assertThat(seconds)
                        .isEqualTo(
                                scanner.days(0) * Timestamps.SECONDS_PER_DAY + scanner.nanoOfDay() / Timestamps.SECOND);
            }
        }
    }
}
