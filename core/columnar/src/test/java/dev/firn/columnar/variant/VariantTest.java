package dev.firn.columnar.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class VariantTest {
    private static Bytes parse(String json) {
        return Objects.requireNonNull(new JsonParser().parse(Bytes.of(json), false));
    }

    private static Bytes text(String value) {
        return new VariantBuilder().addText(value).view();
    }

    @Provide
    Arbitrary<BigDecimal> decimals() {
        BigInteger largest = BigInteger.TEN.pow(38).subtract(BigInteger.ONE);
        return Arbitraries.bigIntegers()
                .between(largest.negate(), largest)
                .flatMap(digits -> Arbitraries.integers().between(0, 37).map(scale -> new BigDecimal(digits, scale)));
    }

    /** Few characters, so that texts share prefixes, with the awkward ones among them. */
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings().withChars("\0\1a\"\\\né").ofMaxLength(4);
    }

    @Provide
    Arbitrary<Map<String, List<String>>> objects() {
        return Arbitraries.maps(texts(), texts().list().ofMaxSize(30)).ofMaxSize(20);
    }

    @Property(tries = 300, seed = "1")
    void exactNumbersKeepTheirValueAndOrder(@ForAll("decimals") BigDecimal left, @ForAll("decimals") BigDecimal right) {
        Bytes variant = new VariantBuilder()
                .addNumber(Int128.of(left.unscaledValue()), left.scale())
                .view();

        assertThat(variant).isEqualTo(parse(left.toPlainString()));
        assertThat(new BigDecimal(VariantNumber.unscaled(variant).toBigInteger(), VariantNumber.scale(variant)))
                .isEqualByComparingTo(left);
        assertThat(VariantNumber.toDouble(variant)).isEqualTo(left.doubleValue());
        assertThat(new JsonPrinter(ZoneOffset.UTC).compact(variant))
                .hasToString(left.stripTrailingZeros().toPlainString());
        assertThat(Integer.signum(variant.compareTo(parse(right.toPlainString()))))
                .isEqualTo(left.compareTo(right));
    }

    @Property(tries = 300, seed = "2")
    void floatsSortAmongExactNumbers(@ForAll double real, @ForAll("decimals") BigDecimal exact) {
        Bytes key = VariantKeys.of(new VariantBuilder().addDouble(real).view());

        assertThat(Integer.signum(key.compareTo(parse(exact.toPlainString()))))
                .isEqualTo(BigDecimal.valueOf(real).compareTo(exact));
    }

    @Property(tries = 2000, seed = "5")
    void floatsOfEverySizePrintFifteenDecimals(@ForAll long bits, @ForAll double plain) {
        for (double real :
                new double[] {Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L), plain, Math.nextDown(1e-5)}) {
            Bytes variant = new VariantBuilder().addDouble(real).view();

            assertThat(new JsonPrinter(ZoneOffset.UTC).compact(variant))
                    .hasToString(String.format(Locale.ROOT, "%.15e", real + 0.0));
        }
    }

    @Property(tries = 1000, seed = "6")
    void shortFloatsHaveTheDigitsOfTheirExactNumber(@ForAll int digits, @ForAll @IntRange(max = 8) int scale) {
        BigDecimal exact = BigDecimal.valueOf(digits, scale);
        Bytes variant = new VariantBuilder().addDouble(exact.doubleValue()).view();
        Bytes expected = parse(exact.toPlainString());
        assertThat(variant.slice(0, expected.length() - 1)).isEqualTo(expected.slice(0, expected.length() - 1));
        assertThat(variant.length()).isEqualTo(expected.length() + Long.BYTES);
    }

    @Property(tries = 1000, seed = "7")
    void timestampsPrintAsJavaPrintsThem(@ForAll long bits, @ForAll @IntRange(max = 3) int zoneNumber) {
        ZoneId zone = ZoneId.of(List.of("UTC", "America/St_Johns", "Asia/Kathmandu", "Europe/London")
                .get(zoneNumber));
        long mixed = bits * 0x9E3779B97F4A7C15L;
        Instant instant = Instant.ofEpochSecond(mixed >> (24 + (bits & 7)), mixed & 0xFFFFFFF);
        Int128 nanos = Int128.of(instant.getEpochSecond())
                .multiply(Int128.powerOfTen(9))
                .add(Int128.of(instant.getNano()));
        Bytes variant = new VariantBuilder()
                .addTemporal(VariantKind.TIMESTAMP_LTZ, nanos)
                .view();
        DateTimeFormatter shown = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS XX", Locale.ROOT);
        assertThat(new JsonPrinter(zone).compact(variant)).hasToString('"' + shown.format(instant.atZone(zone)) + '"');
        assertThat(JsonPrinter.lossless(zone).compact(variant))
                .hasToString('"' + DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant.atZone(zone)) + '"');
    }

    @Property(tries = 200, seed = "3")
    void objectsFindEveryKeyAndSurviveJson(
            @ForAll("objects") Map<String, List<String>> fields, @ForAll("texts") String other) {
        VariantBuilder builder = new VariantBuilder().beginObject();
        fields.forEach((key, values) -> {
            values.forEach(builder.addText(key).beginArray()::addText);
            builder.endArray();
        });
        Bytes object = builder.endObject().view();

        fields.forEach((key, values) -> {
            Bytes array = Objects.requireNonNull(Variant.field(object, Bytes.of(key)));
            assertThat(IntStream.range(0, Variant.size(array))
                            .mapToObj(index -> Variant.bytesValue(Variant.element(array, index))
                                    .toString()))
                    .containsExactlyElementsOf(values);
        });
        assertThat(Variant.field(object, Bytes.of(other)) != null).isEqualTo(fields.containsKey(other));
        assertThat(parse(new JsonPrinter(ZoneOffset.UTC).indented(object).toString()))
                .isEqualTo(object);
    }

    @Property(tries = 300, seed = "4")
    void arraysSortByTheirFirstDifferentElement(@ForAll("texts") String left, @ForAll("texts") String right) {
        Bytes first = new VariantBuilder()
                .beginArray()
                .add(text(left))
                .add(Variant.JSON_NULL)
                .endArray()
                .view();
        Bytes second =
                new VariantBuilder().beginArray().add(text(right)).endArray().view();

        assertThat(first.compareTo(second) > 0).isEqualTo(left.compareTo(right) >= 0);
    }

    @Test
    void resultsAreLaidOutAsSnowflakeDoes() {
        assertThat(new JsonPrinter(ZoneOffset.UTC).indented(parse("{b: [1,,{}], a: [], c: 1.5e2}")))
                .hasToString("""
                {
                  "a": [],
                  "b": [
                    1,
                    undefined,
                    {}
                  ],
                  "c": 1.500000000000000e+02
                }""");
    }

    @Test
    void floatsArePrintedWithSixteenDigits() {
        Random random = new Random(3);
        JsonPrinter printer = new JsonPrinter(ZoneOffset.UTC);
        for (int round = 0; round < 20_000; round++) {
            double digits = switch (round % 3) {
                case 0 -> random.nextDouble(-10, 10);
                case 1 -> (double) (random.nextLong() >> random.nextInt(64));
                default -> Math.nextDown((double) random.nextInt(-20, 20));
            };
            double value = digits * Math.pow(10, random.nextInt(-120, 120) / (1 + round % 10)) + 0.0;

            assertThat(printer.compact(new VariantBuilder().addDouble(value).view()))
                    .hasToString(String.format(Locale.ROOT, "%.15e", value));
        }
    }

    @Test
    void nestingIsLimitedHoweverItIsBuilt() {
        Bytes deepest = parse("[".repeat(Variant.MAX_DEPTH) + "]".repeat(Variant.MAX_DEPTH));

        assertThatThrownBy(() -> new VariantBuilder().beginArray().add(deepest).endArray())
                .hasMessageContaining("250 levels");
        assertThatThrownBy(() -> parse("[".repeat(1_000_000))).hasMessageContaining("250 levels");
    }
}
