package dev.firn.ops.bench;

import dev.firn.ops.data.CsvTable;
import dev.firn.ops.node.Folders;
import dev.firn.ops.node.Sql;
import dev.firn.ops.node.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Loads of each format, as one file and as many, and an unload. Both engines use the files where they lie. */
final class FileSuite {
    private static final int SMALL_FILES = 1000;

    private final Workbench bench;
    private final Engines engines;
    private final CsvTable table;
    private final Path folder;

    private enum Format {
        CSV("(format csv, header false)", "(format csv, header false, auto_detect false)", "(type = csv)"),
        JSON("(format json)", "(format json)", "(type = json) match_by_column_name = case_insensitive"),
        PARQUET("(format parquet)", "(format parquet)", "(type = parquet) match_by_column_name = case_insensitive");

        final String writing;
        final String duckDbReading;
        final String firnReading;

        Format(String writing, String duckDbReading, String firnReading) {
            this.writing = writing;
            this.duckDbReading = duckDbReading;
            this.firnReading = firnReading;
        }
    }

    private FileSuite(Workbench bench, Engines engines, CsvTable table, Path folder) {
        this.bench = bench;
        this.engines = engines;
        this.table = table;
        this.folder = folder;
    }

    static void run(Workbench bench) throws IOException, SQLException {
        try (TemporaryFolder files = bench.temporaryFolder();
                Sandbox sandbox =
                        Sandbox.open(bench, List.of("-Xmx2g"), "--external-stage", "file://" + files.path())) {
            new FileSuite(bench, sandbox.engines(), bench.tpch().table("lineitem"), files.path()).run();
        }
    }

    private void run() throws IOException, SQLException {
        bench.report().heading("Files of lineitem at scale " + bench.settings().scale + ", in a 2 GB heap");
        table.loadIntoDuckDb(engines.duckDb());
        Sql.execute(engines.duckDb(), "alter table lineitem rename to original");
        Sql.execute(engines.firn(), "create stage files url = " + Sql.literal("file://" + folder));
        long lastKey = Sql.numbers(engines.duckDb(), "select max(l_orderkey) from original")[0];
        for (Format format : Format.values()) {
            Path one = Files.createDirectory(folder.resolve(format + "-one"));
            Sql.execute(engines.duckDb(), "copy original to " + Sql.literal(one.resolve("all")) + format.writing);
            load(format + ", one file", one, format);
            Path many = Files.createDirectory(folder.resolve(format + "-many"));
            long keys = lastKey / SMALL_FILES + 1;
            for (int part = 0; part < SMALL_FILES; part++) {
                Sql.execute(
                        engines.duckDb(),
                        "copy (from original where l_orderkey >= %d and l_orderkey < %d) to %s %s"
                                .formatted(
                                        part * keys,
                                        (part + 1) * keys,
                                        Sql.literal(many.resolve("part" + (SMALL_FILES + part))),
                                        format.writing));
            }
            load(format + ", 1,000 files", many, format);
        }
        unload(Format.CSV, "*", "compression = none");
        unload(Format.JSON, "object_construct(*)", "compression = none");
        unload(Format.PARQUET, "*", "");
    }

    private void load(String name, Path files, Format format) throws IOException, SQLException {
        String create = table.createStatement("");
        List<Times> times = Times.alternately(
                bench.settings(),
                () -> Sql.execute(
                        engines.firn(),
                        create,
                        "copy into lineitem from @files/" + files.getFileName() + "/ file_format = "
                                + format.firnReading),
                () -> Sql.execute(
                        engines.duckDb(),
                        create,
                        "copy lineitem from " + Sql.literal(files.resolve("*")) + format.duckDbReading,
                        "checkpoint"));
        bench.report().comparison(name, times.get(0), times.get(1), Target.atLeast(1.5, "x"));
        engines.difference(StorageSuites.LINEITEM_TOTALS)
                .ifPresent(difference -> bench.report().failure(name, difference));
        Folders.delete(files);
    }

    /** DuckDB then loads Firn's files, to compare. */
    private void unload(Format format, String selected, String options) throws IOException, SQLException {
        Path out = Files.createDirectory(folder.resolve("out"));
        List<Times> times = Times.alternately(
                bench.settings(),
                () -> Sql.execute(
                        engines.firn(),
                        "copy into @files/out/firn/ from (select %s from lineitem) file_format = (type = %s %s) overwrite = true"
                                .formatted(selected, format, options)),
                () -> Sql.execute(
                        engines.duckDb(), "copy original to " + Sql.literal(out.resolve("duckdb")) + format.writing));
        String name = "Unload as " + format;
        bench.report().comparison(name, times.get(0), times.get(1), Target.atLeast(1, "x"));
        Sql.execute(
                engines.duckDb(),
                // Firn writes the keys of JSON in capitals.
                table.createStatement("").toUpperCase(Locale.ROOT),
                "copy lineitem from " + Sql.literal(out.resolve("firn/*")) + format.duckDbReading);
        engines.difference(StorageSuites.LINEITEM_TOTALS)
                .ifPresent(difference -> bench.report().failure(name, difference));
        Folders.delete(out);
    }
}
