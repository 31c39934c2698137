package dev.firn.functions.registry;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Random arguments, and rows whose values lie close together around the places where functions change course. */
final class Samples {
    static final List<DataType> TYPES = List.of(
            DataType.BOOLEAN,
            DataType.INTEGER,
            DataType.number(12, 2),
            DataType.number(38, 10),
            DataType.number(4, 0),
            DataType.FLOAT,
            DataType.VARCHAR,
            DataType.varchar(3),
            DataType.BINARY,
            DataType.DATE,
            DataType.TIME,
            DataType.TIMESTAMP_NTZ,
            DataType.temporal(TypeKind.TIMESTAMP_NTZ, 3),
            DataType.TIMESTAMP_LTZ,
            DataType.TIMESTAMP_TZ,
            DataType.VARIANT,
            DataType.ARRAY);
    static final List<String> ZONES =
            List.of("UTC", "America/Los_Angeles", "Australia/Lord_Howe", "Pacific/Apia", "America/St_Johns");

    static final List<String> WORDS = List.of(
            "year",
            "quarter",
            "month",
            "week",
            "weekiso",
            "day",
            "hour",
            "minute",
            "ns",
            "yearofweekiso",
            "dow",
            "tzh",
            "epoch",
            "YYYY-MM",
            "YYYY-MM-DD HH24:MI",
            "MON YY",
            "DD",
            "999.99",
            "friday",
            "Asia/Tokyo",
            "Europe/London",
            "1 month, 2 hours",
            "ab%",
            "a_c",
            "a",
            "",
            "12.5",
            "2021-03-14");
    private static final List<String> NUMBERS =
            List.of("0", "1", "2", "3", "-1", "-2", "7", "24", "0.5", "-1.25", "100");
    /** Clock changes, the day that Samoa skipped, ends of months and years, and the ends of 64-bit nanoseconds. */
    private static final List<String> MOMENTS = List.of(
            "2021-03-14T10:00:00Z",
            "2021-03-14T02:30:00Z",
            "2021-11-07T09:00:00Z",
            "2021-11-07T01:30:00Z",
            "2011-12-30T10:00:00Z",
            "2006-10-29T02:31:00Z",
            "2021-04-03T15:00:00Z",
            "2020-01-31T00:00:00Z",
            "2021-01-01T00:00:00Z",
            "1970-01-01T00:00:00Z",
            "2262-04-11T23:47:16Z",
            "1677-09-21T00:12:44Z",
            "2300-03-11T10:00:00Z",
            "9999-12-31T23:59:59Z",
            "0001-01-01T00:00:00Z");

    private final Random random;

    Samples(Random random) {
        this.random = random;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Expr argument(int position) {
        DataType type = pick(TYPES);
        return switch (random.nextInt(8)) {
            case 0, 1 -> Calls.text(pick(WORDS));
            case 2, 3 -> Calls.number(pick(NUMBERS));
            case 4 -> new Literal(values(type, 1).getFirst(), type);
            default -> new Expr.Column(position, type);
        };
    }

    List<@Nullable Value> values(DataType type, int count) {
        long seed = random.nextLong();
        List<@Nullable Value> values = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            values.add(random.nextInt(20) == 0 ? null : value(type, new Random(seed)));
        }
        return values;
    }

    /** {@code shared} makes the same choices for every row, and so picks the neighbourhood. */
    private Value value(DataType type, Random shared) {
        return switch (type.kind()) {
            case BOOLEAN -> Int128.of(random.nextInt(2));
            case NUMBER -> number(type.precision(), shared);
            case FLOAT ->
                new Real(
                        random.nextInt(12) == 0
                                ? pick(List.of(
                                        Double.NaN,
                                        Double.POSITIVE_INFINITY,
                                        Double.NEGATIVE_INFINITY,
                                        0.0,
                                        -0.0,
                                        1e308))
                                : (random.nextDouble() - shared.nextInt(3) / 2.0)
                                        * Math.pow(10, shared.nextInt(-1, 3)));
            case VARCHAR, BINARY ->
                Bytes.of(pick(List.of("", "a", "ab", "aB", "b", "é")) + pick(List.of("", "c", " ", "1")));
            case DATE -> Int128.of(Timestamps.toDate(moment(shared)));
            case TIME -> Int128.of(Ticks.floorModulo(moment(shared), Timestamps.DAY));
            case TIMESTAMP_TZ -> Timestamps.withOffset(moment(shared), pick(List.of(0, -480, 330, 840, -720)));
            case VARIANT ->
                new VariantBuilder().addNumber(random.nextInt(-50, 50), 1).view();
            case ARRAY ->
                new VariantBuilder()
                        .beginArray()
                        .addNumber(random.nextInt(3), 0)
                        .endArray()
                        .view();
            default -> Ticks.floorTo(moment(shared), Digits.powerOfTen(9 - type.scale()));
        };
    }

    private Int128 number(int precision, Random shared) {
        List<Int128> centres = List.of(
                Int128.ZERO,
                Int128.ZERO,
                Int128.of(15),
                Int128.of(2020),
                Int128.of(3_037_000_500L),
                Int128.of(Long.MAX_VALUE),
                Int128.of(Long.MAX_VALUE / 100),
                Int128.powerOfTen(30),
                Int128.powerOfTen(precision));
        Int128 centre = centres.get(shared.nextInt(centres.size()));
        int spread = shared.nextBoolean() ? 10 : 300;
        Int128 value =
                (shared.nextBoolean() ? centre : centre.negate()).add(Int128.of(random.nextInt(-spread, spread)));
        return value.fitsDigits(precision)
                ? value
                : Int128.powerOfTen(precision).subtract(Int128.ONE);
    }

    private Int128 moment(Random shared) {
        long seconds =
                Instant.parse(MOMENTS.get(shared.nextInt(MOMENTS.size()))).getEpochSecond();
        long spread = List.of(30L, 5000L, 200_000L, 20_000_000L).get(shared.nextInt(4));
        return Timestamps.of(seconds + random.nextLong(-spread, spread), random.nextInt(1_000_000_000));
    }
}
