package dev.firn.ops.data;

import static dev.firn.ops.data.Draws.pick;
import static dev.firn.ops.data.Draws.skewed;
import static dev.firn.ops.data.Draws.words;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A year of a taxi firm: trips in time order, their payments in no order, and the tables around them. */
public final class Rides {
    private static final long START = LocalDate.of(2026, 1, 1).toEpochDay() * 86_400;
    private static final int HOURS = 365 * 24;
    private static final int ZONES = 480;
    private static final int TARIFFS_PER_CITY = 50;
    private static final List<String> CITIES =
            words("Lisbon Madrid Paris Berlin Warsaw Vienna Prague Oslo Dublin Rome Athens Zürich");
    private static final List<String> PLACES = words("centre suburb station airport harbour");
    private static final List<String> PRODUCTS = words("standard shared comfort van electric");
    private static final List<String> METHODS = words("card wallet cash voucher invoice");
    private static final List<String> DOMAINS = words("mail.example post.example Work.example uni.example");
    private static final List<String> REMARKS =
            words("friendly quick clean late music quiet detour luggage rude Smooth traffic cold great wrong address");
    private static final String TRIP_COLUMNS = """
            trip_id bigint, rider_id bigint, driver_id integer, from_zone integer, to_zone integer,
            requested_at timestamp, started_at timestamp, ended_at timestamp, product varchar, outcome varchar,
            distance_km double, fare decimal(9,2), tip decimal(9,2), rating integer, promo_code varchar, remark varchar""";

    private final long trips;
    private final long riders;
    private final long drivers;

    private Rides(long trips) {
        this.trips = trips;
        riders = trips / 10 + 1;
        drivers = trips / 200 + 1;
    }

    public static DataSet dataSet(Path folder, long trips) {
        String name = "rides_" + trips;
        return new DataSet(name, new Rides(trips).tables(folder.resolve(name)), List.of());
    }

    private List<CsvTable> tables(Path folder) {
        return List.of(
                CsvTable.drawn("trips", TRIP_COLUMNS, folder, trips, this::trip),
                CsvTable.drawn(
                        "payments",
                        "reference varchar, trip_id bigint, method varchar, amount decimal(9,2), refunded boolean",
                        folder,
                        trips * 4 / 5,
                        this::payment),
                CsvTable.drawn(
                        "riders",
                        "rider_id bigint, email varchar, joined_on date, referred_by bigint",
                        folder,
                        riders,
                        Rides::rider),
                CsvTable.drawn(
                        "drivers",
                        "driver_id integer, city varchar, licence varchar, hired_on date",
                        folder,
                        drivers,
                        Rides::driver),
                CsvTable.drawn(
                        "zones",
                        "zone_id integer, city varchar, kind varchar, latitude double, longitude double",
                        folder,
                        ZONES,
                        Rides::zone),
                CsvTable.drawn(
                        "weather",
                        "city varchar, hour_start timestamp, rain_mm double",
                        folder,
                        (long) HOURS * CITIES.size(),
                        Rides::weather),
                CsvTable.drawn(
                        "tariffs",
                        "city varchar, valid_from timestamp, per_km decimal(5,2)",
                        folder,
                        (long) TARIFFS_PER_CITY * CITIES.size(),
                        Rides::tariff));
    }

    private String trip(long row, SplittableRandom random) {
        long requested = START + row * HOURS * 3600 / trips;
        long started = requested + 60 + skewed(random, 1200);
        long metres = 500 + skewed(random, 40_000);
        long from = skewed(random, ZONES);
        long to = skewed(random, ZONES / CITIES.size()) * CITIES.size() + from % CITIES.size();
        boolean done = random.nextInt(12) > 0;
        return fields(
                row,
                riderId(skewed(random, riders)),
                done || random.nextBoolean() ? random.nextLong(drivers) : "",
                from,
                to,
                CsvTable.timestamp(requested),
                done ? CsvTable.timestamp(started) : "",
                done ? CsvTable.timestamp(started + metres / 8 + random.nextInt(600)) : "",
                pick(random, PRODUCTS),
                done ? "completed" : random.nextBoolean() ? "cancelled" : "no driver",
                metres / 1000.0,
                done ? BigDecimal.valueOf(300 + metres / 7 + random.nextInt(300), 2) : "",
                done && random.nextInt(3) == 0 ? BigDecimal.valueOf(50 * random.nextLong(1, 12), 2) : "",
                done && random.nextBoolean() ? 5 - skewed(random, 5) : "",
                random.nextInt(10) == 0 ? pick(random, CITIES) + "-" + skewed(random, 900) : "",
                random.nextInt(15) == 0 ? remark(random) : "");
    }

    private static String remark(SplittableRandom random) {
        return Stream.generate(() -> pick(random, REMARKS))
                .limit(random.nextInt(2, 9))
                .collect(Collectors.joining(" "));
    }

    private String payment(long row, SplittableRandom random) {
        return fields(
                "PAY-" + Long.toString(row * 2_654_435_761L % 78_364_164_096L, 36),
                random.nextLong(trips),
                pick(random, METHODS),
                BigDecimal.valueOf(300 + skewed(random, 6000), 2),
                random.nextInt(50) == 0);
    }

    /** Sparse, as keys from another system are. */
    private static long riderId(long row) {
        return 1_000_000_000 + row * 48_271 % 2_147_483_647;
    }

    private static String rider(long row, SplittableRandom random) {
        return fields(
                riderId(row),
                pick(random, REMARKS) + "." + row + "@" + pick(random, DOMAINS),
                LocalDate.of(2025, 12, 31).minusDays(skewed(random, 1500)),
                row > 0 && random.nextInt(4) == 0 ? riderId(skewed(random, row)) : "");
    }

    private static String driver(long row, SplittableRandom random) {
        return fields(
                row,
                pick(random, CITIES),
                "L" + random.nextInt(100_000_000),
                LocalDate.of(2025, 12, 31).minusDays(random.nextInt(3000)));
    }

    private static String zone(long row, SplittableRandom random) {
        return fields(
                row,
                city(row),
                pick(random, PLACES),
                random.nextInt(38_000, 60_000) / 1000.0,
                random.nextInt(-9000, 24_000) / 1000.0);
    }

    private static String weather(long row, SplittableRandom random) {
        return fields(
                city(row),
                CsvTable.timestamp(START + row / CITIES.size() * 3600),
                random.nextInt(5) == 0 ? skewed(random, 200) / 10.0 : 0);
    }

    private static String tariff(long row, SplittableRandom random) {
        return fields(
                city(row),
                CsvTable.timestamp(START + row / CITIES.size() * 7 * 86_400),
                BigDecimal.valueOf(random.nextInt(90, 220), 2));
    }

    private static String city(long row) {
        return CITIES.get((int) (row % CITIES.size()));
    }

    private static String fields(Object... values) {
        return Stream.of(values).map(Object::toString).collect(Collectors.joining("|"));
    }
}
