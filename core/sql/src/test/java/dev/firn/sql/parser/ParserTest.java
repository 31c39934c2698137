package dev.firn.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParserTest {
    @Test
    void splitsAtSemicolonsOutsideTextAndComments() {
        assertThat(Parser.split("select '😀;'; ;\n-- a;b\nselect \"x;\", $$;$$ /* ; */; -- end"))
                .containsExactly("select '😀;'", "-- a;b\nselect \"x;\", $$;$$ /* ; */");
    }

    @Test
    void readsNamesGivenAsText() {
        assertThat(Parser.name("db..\"My.\"\"t\"", ParseOptions.DEFAULT).parts())
                .containsExactly("DB", "PUBLIC", "My.\"t");
        assertThatThrownBy(() -> Parser.name("t; drop table t", ParseOptions.DEFAULT))
                .hasMessageContaining("unexpected ';'");
    }

    @Test
    void readsTypeSynonyms() {
        assertThat(Stream.of(
                                "double precision",
                                "char varying(3)",
                                "timestamp(3) with local time zone",
                                "decimal(5)",
                                "char")
                        .map(text -> Parser.type(text, ParseOptions.DEFAULT).toString()))
                .containsExactly("FLOAT", "VARCHAR(3)", "TIMESTAMP_LTZ(3)", "NUMBER(5,0)", "VARCHAR(1)");
    }

    @Test
    void pointsAtWhatIsNeverClosed() {
        for (String opening : List.of("'", "\"", "$$", "/*")) {
            assertThatThrownBy(() -> Parser.statement("select 1,\n  " + opening + "abc", ParseOptions.DEFAULT))
                    .hasMessageContaining("line 2 at position 2 unclosed " + opening);
        }
    }
}
