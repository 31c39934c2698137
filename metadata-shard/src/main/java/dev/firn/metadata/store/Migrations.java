package dev.firn.metadata.store;

import dev.firn.columnar.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;

/** Brings the store's tables up to date, by running the numbered scripts beside this class that it has not yet run. */
final class Migrations {
    private static final int LATEST = 2;

    private Migrations() {}

    /** Makes the counter row, which the migrations lock like any other write. */
    static int prepare(Sql sql) {
        sql.update("""
                CREATE TABLE IF NOT EXISTS counter (
                    store_id TEXT NOT NULL,
                    only_row INTEGER PRIMARY KEY DEFAULT 1,
                    schema_version INTEGER NOT NULL DEFAULT 0,
                    last_commit BIGINT NOT NULL DEFAULT 0,
                    last_time BIGINT NOT NULL DEFAULT 0,
                    last_id BIGINT NOT NULL DEFAULT 0,
                    last_lease BIGINT NOT NULL DEFAULT 0)""");
        return sql.update(
                "INSERT INTO counter (store_id, only_row) VALUES (?, 1) ON CONFLICT DO NOTHING",
                UUID.randomUUID().toString());
    }

    static int apply(Sql sql) {
        long version = sql.number("SELECT schema_version FROM counter").orElseThrow();
        if (version > LATEST) {
            throw ErrorCode.STORAGE_FAILURE.error(
                    "The metadata store is in format %d, from a newer Firn. This one reads up to format %d."
                            .formatted(version, LATEST));
        }
        for (long next = version + 1; next <= LATEST; next++) {
            Arrays.stream(script(next).split(";\n")).forEach(sql::update);
        }
        return sql.update("UPDATE counter SET schema_version = ?", LATEST);
    }

    private static String script(long version) {
        try (InputStream text = Migrations.class.getResourceAsStream("migration-" + version + ".sql")) {
            return new String(Objects.requireNonNull(text).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
