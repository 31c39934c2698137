package dev.firn.ops.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A query in each engine's words. */
record NamedQuery(String name, String firn, String duckDb) {
    private static final String NAME = "-- name: ";
    private static final String FOR_DUCKDB = "-- for DuckDB: ";

    /** Reads a file of queries, each under its name. A line "for DuckDB: A => B" rewords all of them by a pattern. */
    static List<NamedQuery> read(String suite) throws IOException {
        try (InputStream file = NamedQuery.class.getResourceAsStream(suite + ".sql")) {
            String[] parts =
                    new String(Objects.requireNonNull(file).readAllBytes(), StandardCharsets.UTF_8).split(NAME, -1);
            List<String[]> rewordings = parts[0].lines()
                    .filter(line -> line.startsWith(FOR_DUCKDB))
                    .map(line -> line.substring(FOR_DUCKDB.length()).split(" => ", 2))
                    .toList();
            List<NamedQuery> queries = new ArrayList<>();
            for (int number = 1; number < parts.length; number++) {
                String[] nameAndText = parts[number].split("\n", 2);
                String reworded = nameAndText[1];
                for (String[] rewording : rewordings) {
                    reworded = reworded.replaceAll(rewording[0], rewording[1]);
                }
                queries.add(new NamedQuery(number + " " + nameAndText[0], nameAndText[1], reworded));
            }
            return queries;
        }
    }
}
