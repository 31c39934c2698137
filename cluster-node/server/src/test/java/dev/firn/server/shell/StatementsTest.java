package dev.firn.server.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class StatementsTest {
    @Test
    void cutsOnlyAtSemicolonsOutsideQuotesAndComments() {
        Statements statements = Statements.split(
                "\uFEFF-- it's\nselect 'a;\\';''', \"b;\", $$;$$ /* ; */;;put file:///tmp/*.csv @%t; // done;");
        assertThat(statements.all())
                .containsExactly("select 'a;\\';''', \"b;\", $$;$$ /* ; */", "put file:///tmp/*.csv @%t");
        assertThat(statements.finished()).isTrue();
    }

    @Test
    void waitsForWhatIsStillOpen() {
        assertThat(List.of("select 1", "select ';", "select $$;", "select 1; /* ;"))
                .noneMatch(text -> Statements.split(text).finished());
    }

    @Test
    void takesALongLiteral() {
        assertThat(Statements.split("select '" + "\\n;".repeat(200_000) + "'; select 2")
                        .all())
                .hasSize(2);
    }
}
