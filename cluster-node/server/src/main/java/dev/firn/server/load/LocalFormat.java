package dev.firn.server.load;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Chooses a file format from a file's name and, for text, from its first bytes. */
final class LocalFormat {

    private LocalFormat() {}

    /** The options, as SQL by name. Those that are {@code given} win. */
    static Map<String, String> of(List<Path> files, boolean hasHeader, Map<String, String> given) throws IOException {
        Path file = files.getFirst();
        String name =
                String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|zst|bz2)$", "");
        String type = given.getOrDefault(
                "TYPE",
                name.endsWith(".parquet") ? "PARQUET" : name.matches(".*\\.(json|jsonl|ndjson)") ? "JSON" : "CSV");
        Map<String, String> options = new TreeMap<>(Map.of("TYPE", type));
        if (type.equalsIgnoreCase("JSON")) {
            options.put("STRIP_OUTER_ARRAY", "TRUE");
        } else if (type.equalsIgnoreCase("CSV")) {
            CsvSample sample = new CsvSample(file);
            int above = hasHeader ? linesAboveHeader(files) : 0;
            String skip = given.getOrDefault("SKIP_HEADER", Integer.toString(above));
            int skipped = skip.matches("\\d{1,4}") ? Integer.parseInt(skip) : 0;
            String delimiter = sample.delimiter(name.endsWith(".tsv") ? "\t" : ",", skipped);
            options.put("FIELD_DELIMITER", delimiter);
            if (above > 0) {
                options.put("SKIP_HEADER", skip);
            }
            if (hasHeader && sample.padsFields(delimiter, skipped)) {
                options.put("TRIM_SPACE", "TRUE");
            }
            if (sample.endsLinesWithReturnAlone()) {
                options.put("RECORD_DELIMITER", "\r");
            }
            options.put("PARSE_HEADER", Boolean.toString(hasHeader));
        }
        options.putAll(given);
        return options;
    }

    /** One format serves all the files, so they have to agree. */
    private static int linesAboveHeader(List<Path> files) throws IOException {
        Set<Integer> counts = new HashSet<>();
        for (Path file : files) {
            counts.add(new CsvSample(file).linesAboveHeader());
        }
        return counts.size() == 1 ? counts.iterator().next() : 0;
    }
}
