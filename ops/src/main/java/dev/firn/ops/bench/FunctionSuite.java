package dev.firn.ops.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Each family of functions over many rows, to find the slow ones. */
final class FunctionSuite {
    private FunctionSuite() {}

    static void run(Workbench bench) throws IOException, SQLException {
        String title = String.format(Locale.ROOT, "Functions, %,d rows", bench.settings().functionRows);
        QuerySuites.runAll(bench, bench.mixedValues(), title, queries(), 1);
    }

    private static List<NamedQuery> queries() throws IOException {
        List<NamedQuery> queries = new ArrayList<>();
        try (InputStream file = FunctionSuite.class.getResourceAsStream("functions.txt")) {
            new String(Objects.requireNonNull(file).readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" \\| ", -1))
                    .forEach(cells -> queries.add(new NamedQuery(
                            (queries.size() + 1) + " " + cells[0], select(cells[1]), select(cells[cells.length - 1]))));
        }
        return queries;
    }

    private static String select(String expressions) {
        return "select " + expressions + " from mixed";
    }
}
