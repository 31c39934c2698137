package dev.firn.services.load;

import dev.firn.engine.load.CsvFormat;
import dev.firn.sql.command.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of COPY INTO a table.
 *
 * @param files the names that FILES lists, if it is given
 * @param patterns PATTERN, if it is given
 */
record CopyOptions(
        CsvFormat format, @Nullable List<String> files, List<Option> patterns, boolean force, boolean purge) {
    static CopyOptions of(List<Option> options) {
        CsvFormat format = CsvFormat.DEFAULT;
        List<String> files = null;
        List<Option> patterns = new ArrayList<>();
        boolean force = false;
        boolean purge = false;
        for (Option option : options) {
            switch (option.name()) {
                case "FILE_FORMAT" -> format = format(option);
                case "FILES" -> files = option.values();
                case "PATTERN" -> patterns.add(option);
                case "FORCE" -> force = option.flag();
                case "PURGE" -> purge = option.flag();
                case "ON_ERROR" -> {
                    if (!option.value().equalsIgnoreCase("ABORT_STATEMENT")) {
                        throw option.position().unsupported("ON_ERROR = " + option.value());
                    }
                }
                default -> throw option.unsupported();
            }
        }
        return new CopyOptions(format, files, patterns, force, purge);
    }

    private static CsvFormat format(Option option) {
        if (!option.values().isEmpty()
                || option.nested().stream().anyMatch(part -> part.name().equals("FORMAT_NAME"))) {
            throw option.position().unsupported("named file formats");
        }
        Map<String, List<String>> parts = new HashMap<>();
        option.nested().forEach(part -> parts.put(part.name(), part.values()));
        return CsvFormat.of(parts);
    }
}
