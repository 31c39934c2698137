package dev.firn.server.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Runs SQLite's sqllogictest corpus from the jar that {@code -Dcorpus} names. {@code -Dfiles=REGEX} chooses files and
 * {@code -Devery=N} runs each Nth query. A difference must fall under one of the rules in which Snowflake differs.
 */
@EnabledIfSystemProperty(named = "corpus", matches = ".+")
class SqliteCorpusTest {
    private static final String AGREES = "agrees";
    private static final String WRONG_ROWS = "wrong rows";

    /** It explains an outcome that matches, of a statement that matches. */
    private record Rule(String name, Pattern sql, Pattern outcome) {
        Rule(String name, String sql, String outcome) {
            this(name, Pattern.compile(sql, Pattern.CASE_INSENSITIVE | Pattern.DOTALL), Pattern.compile(outcome));
        }
    }

    private static final List<Rule> RULES = List.of(
            new Rule("there are no indexes", "^(CREATE (UNIQUE )?|DROP |RE)INDEX", "."),
            new Rule("there are no triggers", "^(CREATE|DROP) TRIGGER", "."),
            new Rule("there is no REPLACE or <<", "^(INSERT OR )?REPLACE|<<", "syntax error"),
            new Rule("a column is set once", "^UPDATE", "duplicate column name"),
            new Rule("a star can follow DISTINCT in COUNT", "DISTINCT \\*\\)", "no error"),
            new Rule(
                    "a column is grouped or aggregated even where its value cannot matter",
                    "(COALESCE|NULLIF|CASE).*GROUP BY",
                    "neither an aggregate"),
            new Rule("in HAVING, a column hides an alias", "AS (col\\d).*HAVING.*\\1", "neither an aggregate"),
            new Rule("division does not truncate", "/", WRONG_ROWS),
            new Rule("division by zero is an error", "/", "Division by zero"),
            new Rule("a cast to an integer rounds", "CAST.*AVG|AVG.*CAST", WRONG_ROWS));

    private final Map<String, Integer> outcomes = new TreeMap<>();
    private final List<String> unexplained = new ArrayList<>();
    private final int every = Integer.getInteger("every", 1);
    private int queriesSeen;

    @Test
    void everyDifferenceIsASnowflakeRule() throws IOException, SQLException, NoSuchAlgorithmException {
        Pattern files = Pattern.compile(System.getProperty("files", "") + ".*\\.test$");
        try (ZipFile corpus = new ZipFile(System.getProperty("corpus"))) {
            for (ZipEntry entry : Collections.list(corpus.entries())) {
                if (files.matcher(entry.getName()).find()) {
                    run(
                            entry.getName(),
                            new String(corpus.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
                }
            }
        }
        outcomes.forEach((outcome, count) -> System.out.printf("%8d %s%n", count, outcome));
        unexplained.sort(Comparator.comparingInt(String::length));
        unexplained.stream().limit(Integer.getInteger("show", 10)).forEach(System.out::println);
        assertThat(unexplained.size()).as("differences without a rule").isZero();
        assertThat(outcomes).containsKey(AGREES);
    }

    private void run(String file, String text) throws SQLException, NoSuchAlgorithmException {
        try (Connection connection = TestNode.connect();
                Statement statement = connection.createStatement()) {
            // SQLite sorts NULL lowest.
            statement.execute("ALTER SESSION SET DEFAULT_NULL_ORDERING = 'FIRST'");
            for (CorpusRecord record : CorpusRecord.parse(text)) {
                if (!record.isQuery() || queriesSeen++ % every == 0) {
                    String outcome = outcome(statement, record);
                    outcomes.merge(outcome.equals(AGREES) ? AGREES : explain(file, record, outcome), 1, Integer::sum);
                }
            }
        }
    }

    private String explain(String file, CorpusRecord record, String outcome) {
        for (Rule rule : RULES) {
            if (rule.sql().matcher(record.sql()).find()
                    && rule.outcome().matcher(outcome).find()) {
                return "Snowflake's rule: " + rule.name();
            }
        }
        unexplained.add("%s: %s%n  -> %s".formatted(file, record.sql(), outcome));
        return "UNEXPLAINED: %.70s".formatted(outcome.replaceAll("\\d+|'[^']*'|\n", " "));
    }

    private static String outcome(Statement statement, CorpusRecord record) throws NoSuchAlgorithmException {
        boolean mustFail = record.header().get(1).equals("error");
        try {
            if (!record.isQuery()) {
                statement.execute(record.sql());
                return mustFail ? "no error" : AGREES;
            }
            List<List<String>> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery(record.sql())) {
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int column = 0; column < result.getMetaData().getColumnCount(); column++) {
                        row.add(record.print(column, result.getObject(column + 1)));
                    }
                    rows.add(row);
                }
            }
            return record.accepts(rows) ? AGREES : WRONG_ROWS;
        } catch (SQLException e) {
            return mustFail ? AGREES : e.getMessage();
        }
    }
}
