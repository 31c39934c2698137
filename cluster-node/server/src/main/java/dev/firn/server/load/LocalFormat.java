package dev.firn.server.load;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Chooses a file format from a file's name and, for text, from its first bytes. */
final class LocalFormat {
    private static final int SAMPLE_BYTES = 1 << 16;

    private LocalFormat() {}

    /** The options, as SQL by name. Those that are {@code given} win. */
    static Map<String, String> of(Path file, boolean hasHeader, Map<String, String> given) throws IOException {
        String name =
                String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|zst|bz2)$", "");
        String type = given.getOrDefault(
                "TYPE",
                name.endsWith(".parquet") ? "PARQUET" : name.matches(".*\\.(json|jsonl|ndjson)") ? "JSON" : "CSV");
        Map<String, String> options = new TreeMap<>(Map.of("TYPE", type));
        if (type.equalsIgnoreCase("JSON")) {
            options.put("STRIP_OUTER_ARRAY", "TRUE");
        } else if (type.equalsIgnoreCase("CSV")) {
            int skipped = given.getOrDefault("SKIP_HEADER", "").matches("\\d{1,4}")
                    ? Integer.parseInt(given.get("SKIP_HEADER"))
                    : 0;
            options.put("FIELD_DELIMITER", delimiter(file, name.endsWith(".tsv") ? "\t" : ",", skipped));
            options.put("PARSE_HEADER", Boolean.toString(hasHeader));
        }
        options.putAll(given);
        return options;
    }

    /** The commonest of the usual delimiters in the first line, outside its quotes. */
    private static String delimiter(Path file, String usual, int skippedLines) throws IOException {
        String line;
        try (InputStream stored = Files.newInputStream(file);
                InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
            String sample = new String(in.readNBytes(SAMPLE_BYTES), StandardCharsets.ISO_8859_1);
            boolean packed = file.toString().matches(".*\\.(zst|bz2)");
            line = packed
                    ? ""
                    : sample.lines()
                            .skip(skippedLines)
                            .filter(each -> !each.isBlank())
                            .findFirst()
                            .orElse("")
                            .replaceAll("\"[^\"]*\"", "");
        }
        return Stream.of(usual, ",", ";", "\t", "|")
                .max(Comparator.comparingLong(candidate ->
                        line.chars().filter(each -> each == candidate.charAt(0)).count()))
                .orElse(usual);
    }
}
