package dev.firn.server.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A few small tables with random columns and rows. */
final class RandomSchema {
    record Table(String name, List<Field> fields) {}

    final List<Table> tables = new ArrayList<>();
    final List<String> statements = new ArrayList<>();

    RandomSchema(Random random) {
        for (int number = 0; number < 4; number++) {
            List<Field> fields = IntStream.range(0, 3 + random.nextInt(4))
                    .mapToObj(index -> new Field("c" + index, index == 0 ? Kind.INTEGER : Kind.any(random)))
                    .toList();
            Table table = new Table("t" + number, fields);
            tables.add(table);
            statements.add("CREATE OR REPLACE TABLE " + table.name()
                    + joined(fields.stream().map(field -> field.sql() + " " + field.kind().sql)));
            // Rising ids make the first column unique, unless a later statement repeats one.
            Iterator<String> ids = random.nextBoolean()
                    ? IntStream.iterate(-2, id -> id + 1)
                            .mapToObj(Integer::toString)
                            .iterator()
                    : Collections.emptyIterator();
            for (int insert = random.nextInt(12) == 0 ? 0 : 1 + random.nextInt(3); insert > 0; insert--) {
                statements.add(insert(table, ids, random));
            }
            switch (random.nextInt(8)) {
                case 0 -> statements.add(insert(table, Collections.emptyIterator(), random));
                case 1 -> statements.add("UPDATE " + table.name() + " SET c0 = 1 WHERE c0 = 2");
                case 2 -> statements.add("DELETE FROM " + table.name() + " WHERE c0 = 0");
                default -> {}
            }
        }
    }

    private static String insert(Table table, Iterator<String> ids, Random random) {
        int nullsInTen = random.nextBoolean() ? 0 : 2;
        Supplier<String> row = () -> joined(table.fields().stream()
                .map(field -> field.equals(table.fields().getFirst()) && ids.hasNext()
                        ? ids.next()
                        : random.nextInt(10) < nullsInTen
                                ? "NULL"
                                : field.kind().literal(random)));
        return Stream.generate(row)
                .limit(1 + random.nextInt(8))
                .collect(Collectors.joining(", ", "INSERT INTO " + table.name() + " VALUES ", ""));
    }

    private static String joined(Stream<String> items) {
        return items.collect(Collectors.joining(", ", " (", ")"));
    }
}
