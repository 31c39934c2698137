package dev.firn.server.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** The runner must notice each kind of wrong answer, or the scripts prove nothing. */
class ScriptRunTest {
    @Test
    void reportsEveryWrongExpectationWithItsLine() throws Exception {
        String script = """
                create table t (a int);
                insert into t values (1), (2);
                ---- count 3
                select a from t order by a;
                ----
                2
                1

                select a from t;
                ----
                1

                select 1.5::number(3,2);
                ----
                1.5

                select a from t;
                ---- types FLOAT
                select a from t;
                ---- columns B
                select 1;
                ---- error
                select 1 / 0;
                ---- error 100038
                select missing from t;
                select a from t;
                ----
                2
                1
                """;
        assertThat(ScriptRun.run("wrong.sql", script, Mode.DEFAULT))
                .map(failure -> failure.split("[: ]", 3)[1])
                .containsExactly("2", "4", "9", "13", "17", "19", "21", "23", "25");
    }

    @Test
    void refusesAMistypedCheck() {
        assertThatThrownBy(() -> new Script("typo.sql", "select 1;\n---- cuont 1\n"))
                .hasMessage("typo.sql:2: unknown check 'cuont'");
    }
}
