package dev.firn.ops.data;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Orders over five years in random date order, and a copy sorted by date. */
public final class PruningLab {
    private static final List<String> CHANNELS = List.of("web", "app", "marketplace", "wholesale");
    private static final List<String> DATES = LocalDate.of(2021, 1, 1)
            .datesUntil(LocalDate.of(2026, 1, 1))
            .map(LocalDate::toString)
            .toList();

    private PruningLab() {}

    public static DataSet dataSet(Path folder, long rows) {
        String name = "lab_" + rows;
        CsvTable orders = new CsvTable(
                "big_orders",
                "order_id bigint, order_date date, customer_id integer, channel varchar, amount decimal(18,6)",
                folder.resolve(name).resolve("big_orders.csv"),
                part -> {
                    SplittableRandom random = new SplittableRandom(part);
                    return LongStream.range(rows * part / CsvTable.PARTS, rows * (part + 1) / CsvTable.PARTS)
                            .mapToObj(id -> line(id, random));
                });
        String sort = "create or replace table big_orders_sorted as select * from big_orders order by order_date";
        return new DataSet(name, List.of(orders), List.of(sort));
    }

    private static String line(long id, SplittableRandom random) {
        return id + "|" + DATES.get(random.nextInt(DATES.size())) + "|" + random.nextInt(1, 6001) + "|"
                + CHANNELS.get(random.nextInt(CHANNELS.size())) + "|"
                + BigDecimal.valueOf(random.nextInt(500, 50_001), 2);
    }
}
