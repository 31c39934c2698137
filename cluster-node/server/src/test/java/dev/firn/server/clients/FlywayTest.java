package dev.firn.server.clients;

import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlywayTest {
    @Test
    void migratesValidatesAndCleans(@TempDir Path scripts) throws IOException, SQLException {
        Files.writeString(scripts.resolve("V1__people.sql"), """
                create table people (id int primary key, name varchar);
                create sequence ids;
                insert into people values (ids.nextval, 'Ann; the first');
                """);
        Files.writeString(scripts.resolve("R__views.sql"), """
                create or replace function shout(s varchar) returns varchar as $$ upper(s) || ';' $$;
                create or replace view loud as select shout(name) as name from people;
                """);
        try (Connection connection = TestNode.connect()) {
            String url = "jdbc:snowflake://" + TestNode.url().getAuthority()
                    + "/?ssl=off&account=firn&disablePlatformDetection=true&disableOCSPChecks=true&db="
                    + connection.getCatalog();
            Flyway flyway = Flyway.configure()
                    .dataSource(url, "ADMIN", TestNode.PASSWORD)
                    .schemas("APP")
                    .locations("filesystem:" + scripts)
                    .cleanDisabled(false)
                    .load();
            assertThat(flyway.migrate().migrationsExecuted).isEqualTo(2);
            Files.writeString(scripts.resolve("V2__age.sql"), "alter table people add column age int default 0;");
            assertThat(Flyway.configure()
                            .configuration(flyway.getConfiguration())
                            .load()
                            .migrate()
                            .migrationsExecuted)
                    .isEqualTo(1);
            assertThat(rows(connection, "select l.name, age from app.loud l, app.people"))
                    .containsExactly("ANN; THE FIRST; | 0");
            flyway.validate();
            flyway.clean();
            assertThat(rows(connection, "select count(*) from information_schema.tables"))
                    .containsExactly("0");
        }
    }
}
