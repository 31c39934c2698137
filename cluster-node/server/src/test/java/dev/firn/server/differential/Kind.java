package dev.firn.server.differential;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** The types that both dialects treat alike, with few values each so that joins and groups find matches. */
enum Kind {
    INTEGER("BIGINT"),
    DECIMAL("DECIMAL(12,2)"),
    /** Only quarters, whose sums are exact in any order. */
    FLOAT("DOUBLE"),
    TEXT("VARCHAR"),
    DATE("DATE"),
    BOOLEAN("BOOLEAN");

    private static final List<String> WORDS = List.of("", "a", "ab", "abc", "B", "b a", "ba", "zebra", "é", "1", "a%");

    final String sql;

    Kind(String sql) {
        this.sql = sql;
    }

    static Kind any(Random random) {
        return random.nextInt(3) == 0 ? INTEGER : values()[random.nextInt(values().length)];
    }

    String literal(Random random) {
        int small = random.nextInt(10) - 2;
        return switch (this) {
            case INTEGER -> "(" + (random.nextInt(12) == 0 ? small * 1000 : small) + ")";
            case DECIMAL -> "(" + BigDecimal.valueOf(small * 50L + (random.nextInt(5) == 0 ? 7 : 0), 2) + ")";
            case FLOAT -> "CAST(" + small / 4.0 + " AS DOUBLE)";
            case TEXT -> "'" + WORDS.get(random.nextInt(WORDS.size())) + "'";
            case DATE ->
                "DATE '" + LocalDate.of(2023, 12, 30).plusDays(small * (random.nextBoolean() ? 1L : 31L)) + "'";
            case BOOLEAN -> random.nextBoolean() ? "TRUE" : "FALSE";
        };
    }

    String nullValue() {
        return "CAST(NULL AS " + sql + ")";
    }
}
