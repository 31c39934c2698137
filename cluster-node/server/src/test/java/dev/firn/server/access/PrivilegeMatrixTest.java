package dev.firn.server.access;

import static dev.firn.server.support.TestNode.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.server.support.TestNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each statement is refused while any one of its grants is missing, and runs with exactly those grants. */
class PrivilegeMatrixTest {
    /** A statement, and what it takes besides USAGE on the database and schema. # is a name of the case's own. */
    private static final String MATRIX = """
            select * from t                                        | select on t
            select count(*) from t at (offset => 0)                | select on t
            explain select * from t                                | select on t
            select * from v                                        | select on view v
            select f(1)                                            | usage on function f(int)
            select q.nextval                                       | usage on sequence q
            select system$clustering_depth('t', '(a)')             | select on t
            select * from table(information_schema.table_versions('t')) | select on t
            select system$storage_freed_by_drop('t')               | ownership on t
            describe table t                                       | references on t
            insert into t values (2)                               | insert on t
            insert into t select * from v                          | insert on t; select on view v
            insert overwrite into t values (2)                     | insert on t; delete on t
            update t set a = a + 1                                 | update on t; select on t
            delete from t                                          | delete on t
            delete from t where a = 1                              | delete on t; select on t
            merge into t using (select 1 b) on a = b when matched then delete when not matched then insert values (b) | select on t; delete on t; insert on t
            truncate t                                             | truncate on t
            list @%t                                               | ownership on t
            list @files                                            | read on stage files
            remove @files                                          | write on stage files
            select $1 from @files (file_format => plain)           | read on stage files; usage on file format plain
            copy into t from @files purge = true                   | insert on t; read on stage files; write on stage files
            copy into @files from t                                | select on t; write on stage files
            create stage n                                         | create stage on schema s
            alter table t cluster by (a)                           | ownership on t
            create table n (a int)                                 | create table on schema s
            create table n as select * from t                      | create table on schema s; select on t
            create table n like t                                  | create table on schema s; select on t
            create table n clone t                                 | create table on schema s; select on t
            create table n (a int references t (a))                | create table on schema s; references on t
            create or replace table t (a int)                      | create table on schema s; ownership on t
            create view n as select * from t                       | create view on schema s; select on t
            create function n() returns int as 'select max(a) from t' | create function on schema s; select on t
            create sequence n                                      | create sequence on schema s
            create schema n clone s                                | create schema on database #
            alter table t add column b int                         | ownership on t
            alter table t set data_retention_time_in_days = 0      | ownership on t
            alter table t restore at (offset => 0)                 | ownership on t
            alter table t compact                                  | ownership on t
            alter table t rename to n                              | ownership on t; create table on schema s
            alter table t swap with other                          | ownership on t; ownership on other
            comment on view v is 'c'                               | ownership on view v
            drop table t                                           | ownership on t
            drop schema s                                          | ownership on schema s
            grant select on t to public                            | ownership on t
            grant select on future tables in schema s to public    | manage grants on account
            create database #_N                                    | create database on account
            create role #_N                                        | create role on account
            create user #_N                                        | create user on account
            create warehouse #_N initially_suspended = true        | create warehouse on account
            show nodes                                             | monitor on account
            select * from table(information_schema.query_history_by_user('other')) | monitor on account
            select * from snowflake.account_usage.query_history limit 1 | imported privileges on database snowflake
            """;

    private static final List<Integer> REFUSALS = List.of(2003, 2140, 3001);

    @TestFactory
    Stream<DynamicTest> statements() throws SQLException {
        Connection admin = TestNode.connect(TestNode.url(), Map.of());
        Connection member = TestNode.connect(TestNode.url(), Map.of());
        return MATRIX.lines()
                .map(line -> DynamicTest.dynamicTest(line.replaceAll(" +", " "), () -> check(line, admin, member)))
                .onClose(() -> {
                    try (admin;
                            member) {
                        execute(member, "use role public");
                    } catch (SQLException failure) {
                        throw new IllegalStateException(failure);
                    }
                });
    }

    private static void check(String line, Connection admin, Connection member) throws SQLException {
        String name = TestNode.newDatabaseName();
        String[] parts = line.replace("#", name).split("\\|", -1);
        String statement = parts[0].strip();
        List<String> grants = new ArrayList<>(List.of(parts[1].split(";", -1)));
        execute(
                admin,
                "create database " + name,
                "create schema s",
                "create table t (a int primary key) as select 1",
                "create table other (a int)",
                "create view v as select * from t",
                "create function f(x int) returns int as 'select max(a) + x from t'",
                "create sequence q",
                "create stage files",
                "create file format plain type = csv",
                "create role " + name,
                "grant role " + name + " to user admin",
                // So that the administrator keeps what the role comes to own.
                "grant role " + name + " to role sysadmin",
                "grant usage on database " + name + " to " + name,
                "grant usage on schema s to " + name);
        execute(member, "use role " + name, "use schema " + name + ".s");
        for (String missing : grants) {
            for (String grant : grants) {
                give(admin, grant, name, !grant.equals(missing));
            }
            assertThatThrownBy(() -> execute(member, statement), "without %s", missing)
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            error -> assertThat(error.getErrorCode())
                                    .as(error.getMessage())
                                    .isIn(REFUSALS));
        }
        give(admin, grants.getLast(), name, true);
        execute(member, statement);
        execute(
                admin,
                "drop database " + name,
                "drop database if exists " + name + "_N",
                "drop warehouse if exists " + name + "_N",
                "drop role " + name);
    }

    private static void give(Connection admin, String grant, String role, boolean held) throws SQLException {
        if (grant.contains("ownership")) {
            execute(admin, "grant " + grant + " to " + (held ? role : "accountadmin") + " copy current grants");
        } else {
            execute(admin, held ? "grant " + grant + " to " + role : "revoke " + grant + " from " + role);
        }
    }
}
