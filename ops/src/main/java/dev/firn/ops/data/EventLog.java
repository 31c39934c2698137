package dev.firn.ops.data;

import static dev.firn.ops.data.Draws.pick;
import static dev.firn.ops.data.Draws.skewed;
import static dev.firn.ops.data.Draws.words;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;

/** Ninety days of a web shop's events in time order: skewed users and pages, long strings, NULLs and JSON. */
public final class EventLog {
    private static final String COLUMNS = """
            event_id bigint, event_time timestamp, user_id bigint, session_key varchar, event_type varchar,
            country varchar, device varchar, user_agent varchar, url varchar, referrer varchar, search_phrase varchar,
            status integer, duration_ms integer, bytes_sent bigint, revenue decimal(12,2), score double,
            is_member boolean, properties variant""";
    private static final long START_SECONDS = LocalDate.of(2026, 1, 1).toEpochDay() * 86_400;
    private static final long SPAN_SECONDS = 90 * 86_400;

    private static final List<String> TYPES =
            words("view click scroll search cart login checkout purchase error share");
    private static final List<String> COUNTRIES = words("US DE GB IN BR FR JP CA ES IT NL SE PL MX AU KR NO CH TR ZA");
    private static final List<String> DEVICES = words("phone desktop tablet television");
    private static final List<String> SITES =
            words("www.search.example News.example mail.example social.example blog.example");
    private static final List<String> GOODS =
            words("boots jacket tent lamp kettle rope Gloves map stove blanket helmet "
                    + "compass backpack socks bottle knife goggles hammock skis paddle");
    private static final List<String> TRAITS =
            words("red blue light warm cheap Waterproof small large used classic alpine winter");

    private EventLog() {}

    public static DataSet dataSet(Path folder, long rows) {
        String name = "events_" + rows;
        CsvTable events =
                CsvTable.drawn("events", COLUMNS, folder.resolve(name), rows, (id, random) -> line(id, rows, random));
        return new DataSet(name, List.of(events), List.of());
    }

    private static String line(long id, long rows, SplittableRandom random) {
        long second = id * SPAN_SECONDS / rows;

        long user = skewed(random, rows / 10 + 1) * 7919 % 1_000_000_007;
        String type = pick(random, TYPES);
        long product = skewed(random, 200_000);
        long browser = skewed(random, 400);
        return id + "|" + CsvTable.timestamp(START_SECONDS + second)
                + "|" + user
                + "|" + Long.toHexString(new SplittableRandom(user * 100 + second / 86_400).nextLong())
                + "|" + type + "|" + pick(random, COUNTRIES) + "|" + pick(random, DEVICES)
                + "|Mozilla/5.0 (" + (browser % 3 == 0 ? "Linux; Android " : "Windows NT ") + browser % 15
                + ") AppleWebKit/537.36 (KHTML, like Gecko) " + (browser % 4 == 0 ? "Firefox/" : "Chrome/") + browser
                + ".0"
                + "|https://shop.example/" + GOODS.get((int) (product % GOODS.size())) + "/"
                + TRAITS.get((int) (product % TRAITS.size())) + "-item-" + product
                + (random.nextInt(4) == 0 ? "?campaign=" + pick(random, TRAITS) + "&slot=" + random.nextInt(1000) : "")
                + "|"
                + (random.nextBoolean() ? "https://" + pick(random, SITES) + "/page/" + skewed(random, 50_000) : "")
                + "|"
                + (random.nextInt(8) == 0
                        ? pick(random, TRAITS) + " " + pick(random, GOODS) + " " + skewed(random, 3000)
                        : "")
                + "|" + (random.nextInt(30) > 0 ? 200 : random.nextBoolean() ? 404 : 500)
                + "|" + (long) Math.exp(5 + random.nextGaussian())
                + "|" + random.nextInt(200, 2_000_000)
                + "|" + (type.equals("purchase") ? BigDecimal.valueOf(random.nextInt(100, 90_000), 2) : "")
                + "|" + random.nextInt(1_000_000) / 1024.0
                + "|" + (user % 3 == 0)
                + "|{\"plan\":\"" + pick(random, TRAITS) + "\",\"cart\":{\"items\":" + skewed(random, 12) + "}"
                + (random.nextInt(5) == 0 ? ",\"tags\":[\"" + pick(random, GOODS) + "\"]" : "") + "}";
    }
}
