package dev.firn.server.access;

import static dev.firn.server.support.TestNode.execute;
import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginTest {
    private static final String WHO = "select current_user(), current_role()";

    private final String user = TestNode.newDatabaseName();
    private final Connection admin = TestNode.connect(TestNode.url(), Map.of());

    LoginTest() throws SQLException {}

    @AfterEach
    void disconnect() throws SQLException {
        admin.close();
    }

    @Test
    void aUserStartsWithTheirDefaultsAndSeesOnlyTheirOwnStatements() throws SQLException {
        execute(
                admin,
                "create database " + user,
                "create user " + user + " password = 'first secret' default_role = sysadmin default_namespace = " + user
                        + ".public",
                "grant role sysadmin to user " + user,
                "grant ownership on database " + user + " to sysadmin",
                "grant usage on schema public to sysadmin");
        String adminQuery = rows(admin, "select last_query_id()").getFirst();
        try (Connection session = connect("password", "first secret")) {
            assertThat(rows(session, WHO + ", current_schema()")).containsExactly(user + " | SYSADMIN | PUBLIC");
            assertThat(rows(session, "select distinct user_name from table(information_schema.query_history())"))
                    .containsExactly(user);
            assertThatThrownBy(() -> rows(session, "select * from table(result_scan('" + adminQuery + "'))"))
                    .hasMessageContaining("not found");
            assertThatThrownBy(() -> execute(session, "use role accountadmin")).hasMessageContaining("must be granted");
            assertThatThrownBy(() -> execute(session, "alter user admin set password = 'taken over'"))
                    .hasMessageContaining("not authorized");
            assertThatThrownBy(() -> execute(session, "alter account set timezone = 'UTC'"))
                    .hasMessageContaining("ACCOUNTADMIN");

            execute(admin, "revoke role sysadmin from user " + user);
            assertThat(rows(session, WHO)).containsExactly(user + " | PUBLIC");
            execute(admin, "alter user " + user + " set disabled = true");
            assertThatThrownBy(() -> rows(session, WHO)).hasMessageContaining("disabled or removed");
        }
        assertThatThrownBy(() -> connect("password", "first secret"))
                .hasMessageContaining("Incorrect username or password");
    }

    @Test
    void aNewUserOfAnOldNameInheritsNoStatements() throws SQLException {
        String create = "create or replace user " + user + " password = 'first secret' default_namespace = " + user;
        execute(
                admin,
                "create database " + user,
                "create table pay (amount int)",
                "grant usage on database " + user + " to public",
                "grant usage on schema public to public",
                "grant select, insert on pay to public",
                create);
        String earlier;
        try (Connection session = connect("password", "first secret")) {
            execute(session, "insert into pay values (4711)");
            earlier = rows(session, "select last_query_id()").getFirst();
        }
        execute(admin, create);

        try (Connection session = connect("password", "first secret")) {
            execute(session, "insert into pay values (1)");
            for (String source : List.of("query_history()", "query_history_by_user()", "table_versions('pay')")) {
                assertThat(rows(
                                session,
                                "select query_text from table(information_schema." + source
                                        + ") where query_text like 'insert%'"))
                        .as(source)
                        .containsExactly("insert into pay values (1)");
            }
            for (String function : List.of("result_scan", "get_query_operator_stats")) {
                assertThatThrownBy(() -> rows(session, "select * from table(" + function + "('" + earlier + "'))"))
                        .hasMessageContaining("not found");
            }
        }
    }

    @Test
    void guessingIsThrottledUntilThePasswordChanges() throws SQLException {
        execute(admin, "create user " + user + " password = 'first secret'");
        for (int guess = 0; guess < 5; guess++) {
            assertThatThrownBy(() -> connect("password", "a guess"))
                    .hasMessageContaining("Incorrect username or password");
        }
        assertThatThrownBy(() -> connect("password", "first secret")).hasMessageContaining("Too many failed logins");
        execute(admin, "alter user " + user + " set password = 'second secret'");
        connect("password", "second secret").close();
    }

    @Test
    void aKeyPairLogsIn(@TempDir Path folder) throws SQLException, GeneralSecurityException, IOException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        KeyPair own = generator.generateKeyPair();
        String key = Base64.getEncoder().encodeToString(own.getPublic().getEncoded());
        execute(admin, "create user " + user + " type = service rsa_public_key = '" + key + "'");
        try (Connection session = connect("private_key_file", pem(own, folder.resolve("own.p8")))) {
            assertThat(rows(session, WHO)).containsExactly(user + " | PUBLIC");
        }
        String other = pem(generator.generateKeyPair(), folder.resolve("other.p8"));
        assertThatThrownBy(() -> connect("private_key_file", other)).hasMessageContaining("Incorrect");
    }

    @Test
    void anAccessTokenKeepsToItsRoleUntilItIsRemoved() throws SQLException {
        execute(admin, "create user " + user, "grant role sysadmin, useradmin to user " + user);
        String row = rows(
                        admin, "alter user " + user + " add programmatic access token ci role_restriction = 'sysadmin'")
                .getFirst();
        String secret = row.substring("CI | ".length());
        try (Connection session = connect("token", secret)) {
            assertThat(rows(session, WHO)).containsExactly(user + " | SYSADMIN");
            assertThatThrownBy(() -> execute(session, "use role useradmin")).hasMessageContaining("must be granted");
            assertThatThrownBy(() -> execute(session, "alter user add pat wider"))
                    .hasMessageContaining("access token");
            assertThatThrownBy(() -> execute(session, "alter user set password = 'a way back in'"))
                    .hasMessageContaining("access token");
            execute(admin, "alter user " + user + " remove pat ci");
            assertThatThrownBy(() -> rows(session, WHO)).hasMessageContaining("disabled or removed");
        }
        assertThatThrownBy(() -> connect("token", secret)).hasMessageContaining("Incorrect");
    }

    @Test
    void theHistoryKeepsNoPasswordEvenOfAStatementThatFails() throws SQLException {
        for (String sql : List.of(
                "create user u password /* c */ = 'hunter22' oops",
                "create user u password 'hunter22'",
                "create user u identified by hunter22",
                "alter user u set password = \"hunter22\"",
                "alter user u set password = 'it's hunter22'",
                "select 1; alter user u set password = $$hunter22$$")) {
            assertThatThrownBy(() -> execute(admin, sql)).isInstanceOf(SQLException.class);
        }
        assertThat(
                        rows(
                                admin,
                                "select query_text, error_message from table(snowflake.information_schema.query_history_by_session())"))
                .hasSize(6)
                .allSatisfy(row -> assertThat(row).contains("***").doesNotContainIgnoringCase("hunter22"));
    }

    private Connection connect(String property, String value) throws SQLException {
        String authenticator = switch (property) {
            case "token" -> "PROGRAMMATIC_ACCESS_TOKEN";
            case "private_key_file" -> "SNOWFLAKE_JWT";
            default -> "SNOWFLAKE";
        };
        return TestNode.connect(TestNode.url(), Map.of("user", user, "authenticator", authenticator, property, value));
    }

    private static String pem(KeyPair pair, Path file) throws IOException {
        String body = Base64.getMimeEncoder().encodeToString(pair.getPrivate().getEncoded());
        return Files.writeString(file, "-----BEGIN PRIVATE KEY-----\n" + body + "\n-----END PRIVATE KEY-----\n")
                .toString();
    }
}
