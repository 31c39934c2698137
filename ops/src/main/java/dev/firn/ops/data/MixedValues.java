package dev.firn.ops.data;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** One table with a column of each kind that functions take, filled at random. */
public final class MixedValues {
    private static final List<String> WORDS = List.of(
            "glacier Moraine snow ridge Crevasse summit avalanche tarn névé serac icefall valley Boulder meltwater cirque pass"
                    .split(" ", -1));
    private static final LocalDateTime START = LocalDateTime.of(2015, 1, 1, 0, 0);
    private static final int DAYS = 3650;

    private MixedValues() {}

    public static DataSet dataSet(Path folder, long rows) {
        String name = "functions_" + rows;
        CsvTable table = new CsvTable(
                "mixed",
                "id bigint, n integer, amount decimal(12,2), x double, d date, ts timestamp,"
                        + " word varchar, line varchar, digits varchar, stamp varchar, doc varchar",
                folder.resolve(name).resolve("mixed.csv"),
                part -> {
                    SplittableRandom random = new SplittableRandom(part);
                    return LongStream.range(rows * part / CsvTable.PARTS, rows * (part + 1) / CsvTable.PARTS)
                            .mapToObj(id -> line(id, random));
                });
        return new DataSet(name, List.of(table), List.of());
    }

    private static String line(long id, SplittableRandom random) {
        String stamp = START.plusSeconds(random.nextInt(DAYS * 86_400))
                .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
                .replace('T', ' ');
        String amount = BigDecimal.valueOf(random.nextInt(10_000_000), 2).toString();
        return String.join(
                "|",
                Long.toString(id),
                Integer.toString(random.nextInt(1_000_000)),
                amount,
                Double.toString(random.nextDouble(1000)),
                START.toLocalDate().plusDays(random.nextInt(DAYS)).toString(),
                stamp,
                word(random),
                word(random) + " " + word(random) + " " + word(random) + " " + random.nextInt(1_000_000),
                amount,
                stamp,
                "{\"k\":" + random.nextInt(1000) + ",\"w\":\"" + word(random) + "\"}");
    }

    private static String word(SplittableRandom random) {
        return WORDS.get(random.nextInt(WORDS.size()));
    }
}
