package dev.firn.server.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.store.FolderStore;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.server.support.BareNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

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
            new Rule("an alias that is given twice is ambiguous", "(col\\d) ?,.* \\1\\b.*FROM.*HAVING", "ambiguous"),
            new Rule("an IN list is not empty", "IN \\(\\)", "syntax error"),
            new Rule("BINARY does not compare with NUMBER", "x'", "Can not convert"),
            new Rule("division does not truncate", "/", WRONG_ROWS),
            new Rule("division by zero is an error", "/", "Division by zero"),
            new Rule("a cast to an integer rounds", "CAST.*AVG|AVG.*CAST", WRONG_ROWS));

    private static final Pattern CHANGE = Pattern.compile("INSERT OR|REPLACE|UPDATE");
    private static final Pattern INDEXED_COPY = Pattern.compile("(?<=tab)[1-4]");
    /** Several, so that a core always has a statement to go on with. */
    private static final int SESSIONS = 2 * Runtime.getRuntime().availableProcessors();

    private final Map<String, Integer> outcomes = new ConcurrentSkipListMap<>();
    private final AtomicInteger unexplained = new AtomicInteger();
    private final int every = Integer.getInteger("every", 1);

    @Test
    void everyDifferenceIsASnowflakeRule(@TempDir Path folder) throws Exception {
        Pattern files = Pattern.compile(System.getProperty("files", "") + ".*\\.test$");
        try (ZipFile corpus = new ZipFile(System.getProperty("corpus"));
                JdbcStore metadata = JdbcStore.sqlite(folder.resolve("metadata.db"));
                BareNode node = new BareNode(
                        folder.resolve("scratch"),
                        metadata,
                        new FolderStore(folder.resolve("objects")),
                        Clock.systemUTC(),
                        1);
                ExecutorService sessions = Executors.newFixedThreadPool(SESSIONS)) {
            List<Callable<ZipEntry>> runs = corpus.stream()
                    .filter(entry -> files.matcher(entry.getName()).find())
                    .<Callable<ZipEntry>>map(entry -> () -> {
                        run(
                                node,
                                entry.getName(),
                                new String(corpus.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
                        System.out.printf("%s: %d agree so far%n", entry, outcomes.get(AGREES));
                        return entry;
                    })
                    .toList();
            for (Future<ZipEntry> run : sessions.invokeAll(runs)) {
                run.get();
            }
        }
        outcomes.forEach((outcome, count) -> System.out.printf("%8d %s%n", count, outcome));
        assertThat(unexplained).as("differences without a rule").hasValue(0);
        assertThat(outcomes).containsKey(AGREES);
    }

    private void run(BareNode node, String file, String text) throws NoSuchAlgorithmException {
        try (BareNode.Session session = node.login()) {
            session.run("CREATE DATABASE \"%s\"".formatted(file));
            // SQLite sorts NULL lowest.
            session.run("ALTER SESSION SET DEFAULT_NULL_ORDERING = 'FIRST', USE_CACHED_RESULT = FALSE");
            Set<CorpusRecord> asked = new HashSet<>();
            int queries = 0;
            boolean lacksAChange = false;
            for (CorpusRecord record : CorpusRecord.parse(text)) {
                if (!record.isQuery()) {
                    asked.clear();
                }
                if (record.isQuery() && file.contains("/index/") && !asked.add(onFirstCopy(record))) {
                    outcomes.merge("not run: a repeat on a copy of the table with other indexes", 1, Integer::sum);
                } else if (!record.isQuery() || queries++ % every == 0) {
                    String outcome = outcome(session, record);
                    if (lacksAChange && outcome.equals(WRONG_ROWS)) {
                        outcome = "after a change that a rule refused";
                    } else if (!outcome.equals(AGREES)) {
                        lacksAChange |= CHANGE.matcher(record.sql()).lookingAt();
                        outcome = explain(file, record, outcome);
                    }
                    outcomes.merge(outcome, 1, Integer::sum);
                }
            }
        }
    }

    private static CorpusRecord onFirstCopy(CorpusRecord record) {
        return new CorpusRecord(
                record.header(), INDEXED_COPY.matcher(record.sql()).replaceAll("0"), record.expected());
    }

    private String explain(String file, CorpusRecord record, String outcome) {
        for (Rule rule : RULES) {
            if (rule.sql().matcher(record.sql()).find()
                    && rule.outcome().matcher(outcome).find()) {
                return "Snowflake's rule: " + rule.name();
            }
        }
        unexplained.incrementAndGet();
        System.out.printf("UNEXPLAINED in %s: %s%n  -> %s%n", file, record.sql(), outcome);
        return "UNEXPLAINED: %.70s".formatted(outcome.replaceAll("\\d+|'[^']*'|\n", " "));
    }

    private static String outcome(BareNode.Session session, CorpusRecord record) throws NoSuchAlgorithmException {
        boolean mustFail = record.header().get(1).equals("error");
        try {
            List<List<Object>> result = session.run(record.sql());
            if (!record.isQuery()) {
                return mustFail ? "no error" : AGREES;
            }
            List<List<String>> rows = result.stream()
                    .map(row -> IntStream.range(0, row.size())
                            .mapToObj(column -> record.print(column, row.get(column)))
                            .toList())
                    .toList();
            return record.accepts(rows) ? AGREES : WRONG_ROWS;
        } catch (FirnException e) {
            return mustFail ? AGREES : e.getMessage();
        }
    }
}
