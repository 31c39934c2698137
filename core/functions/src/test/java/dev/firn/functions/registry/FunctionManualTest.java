package dev.firn.functions.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class FunctionManualTest {
    @Test
    void theManualIsCurrent() throws IOException {
        Path root = Path.of("").toAbsolutePath();
        while (!Files.exists(root.resolve("docs"))) {
            root = Objects.requireNonNull(root.getParent());
        }
        Path page = root.resolve("docs/functions.md");
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(page, FunctionManual.markdown());
        }
        assertThat(page)
                .as("Run this test with -Dregenerate=true to rewrite the page")
                .hasContent(FunctionManual.markdown());
    }
}
