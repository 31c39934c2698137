package dev.firn.ops.data;

import dev.firn.ops.node.Sql;
import dev.firn.ops.node.TemporaryFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A table whose rows are generated into a file with {@code |} between the fields.
 *
 * @param columns as in CREATE TABLE, in words that Firn and DuckDB share, except that a variant is JSON there
 * @param lines gives the lines of each of the file's {@link #PARTS} parts, which are generated side by side
 */
public record CsvTable(String name, String columns, Path file, IntFunction<Stream<String>> lines) {
    public static final int PARTS = 16;

    /** Makes the line of one row. */
    interface Line {
        String of(long row, SplittableRandom random);
    }

    /** A table of seeded random rows. */
    static CsvTable drawn(String name, String columns, Path folder, long rows, Line line) {
        return new CsvTable(name, columns, folder.resolve(name + ".csv"), part -> {
            SplittableRandom random = new SplittableRandom(part);
            return LongStream.range(rows * part / PARTS, rows * (part + 1) / PARTS)
                    .mapToObj(row -> line.of(row, random));
        });
    }

    static String timestamp(long epochSecond) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC);
        return time.toLocalDate() + " " + time.toLocalTime() + (time.getSecond() == 0 ? ":00" : "");
    }

    public String createStatement(String options) {
        return "create or replace table " + name + " (" + columns + ") " + options;
    }

    /** Writes the file unless it is there. It appears whole or not at all. */
    public Path generate(Runnable onPartDone) throws IOException {
        if (Files.exists(file)) {
            return file;
        }
        try (TemporaryFolder drafts = new TemporaryFolder(Objects.requireNonNull(file.getParent()), "generating")) {
            List<Path> parts = IntStream.range(0, PARTS)
                    .parallel()
                    .mapToObj(part -> writePart(part, drafts.path().resolve("part" + part), onPartDone))
                    .toList();
            Path whole = drafts.path().resolve("whole");
            try (OutputStream out = Files.newOutputStream(whole)) {
                for (Path part : parts) {
                    Files.copy(part, out);
                    Files.delete(part);
                }
            }
            return Files.move(whole, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private Path writePart(int part, Path draft, Runnable onDone) {
        try (Writer out = Files.newBufferedWriter(draft)) {
            for (Iterator<String> remaining = lines.apply(part).iterator(); remaining.hasNext(); ) {
                out.append(remaining.next()).append('\n');
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        onDone.run();
        return draft;
    }

    public String putStatement() {
        return "put " + Sql.literal("file://" + file.toAbsolutePath()) + " @%" + name + " auto_compress = false";
    }

    public String copyStatement() {
        return "copy into " + name + " file_format = (field_delimiter = '|')";
    }

    public void loadIntoFirn(Connection firn) throws SQLException, IOException {
        generate(() -> {});
        Sql.execute(firn, createStatement(""), putStatement(), copyStatement() + " purge = true");
    }

    public String duckDbCopyStatement() {
        return "copy " + name + " from " + Sql.literal(file) + " (delimiter '|', header false, auto_detect false)";
    }

    public void loadIntoDuckDb(Connection duckDb) throws SQLException, IOException {
        generate(() -> {});
        Sql.execute(duckDb, createStatement("").replace(" variant", " json"), duckDbCopyStatement(), "checkpoint");
    }
}
