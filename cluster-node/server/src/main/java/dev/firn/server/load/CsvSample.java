package dev.firn.server.load;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The first lines of a CSV file, and what they show of its layout. */
final class CsvSample {
    private static final int BYTES = 1 << 16;
    private static final int MOST_LINES = 100;
    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");
    private static final Predicate<String> HAS_WORD = Pattern.compile("\\p{L}").asPredicate();
    private static final Predicate<String> IS_NUMBER_OR_DATE =
            Pattern.compile("\\P{L}*\\d\\P{L}*").asMatchPredicate();

    private final String text;

    /** Quoted text is one letter here, so that its delimiters do not count. */
    private final List<String> lines;

    CsvSample(Path file) throws IOException {
        try (InputStream stored = Files.newInputStream(file);
                InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
            boolean packed = file.toString().matches(".*\\.(zst|bz2)");
            text = packed ? "" : new String(in.readNBytes(BYTES), StandardCharsets.ISO_8859_1);
        }
        lines = text.lines().map(line -> line.replaceAll("\"[^\"]*\"", "q")).toList();
    }

    boolean endsLinesWithReturnAlone() {
        return text.stripTrailing().contains("\r") && !text.contains("\n");
    }

    /** The commonest of the usual delimiters in the first line that is not skipped. */
    String delimiter(String usual, int skippedLines) {
        String line = firstLine(skippedLines);
        return Stream.concat(Stream.of(usual), DELIMITERS.stream())
                .max(Comparator.comparingInt(candidate -> cells(line, candidate).size()))
                .orElse(usual);
    }

    /** Whether the header is typed as {@code a, b, c}. */
    boolean padsFields(String delimiter, int skippedLines) {
        List<String> names = cells(firstLine(skippedLines), delimiter);
        return names.size() > 1 && names.stream().skip(1).allMatch(name -> name.startsWith(" "));
    }

    /** How many lines stand above the header, such as a title. It is 0 unless there can be no doubt. */
    int linesAboveHeader() {
        return DELIMITERS.stream()
                .flatMap(delimiter -> IntStream.range(0, Math.min(lines.size(), MOST_LINES))
                        .filter(line -> isHeader(line, delimiter))
                        .boxed())
                .min(Comparator.naturalOrder())
                .filter(header -> !String.join("", lines.subList(0, header)).isBlank())
                .orElse(0);
    }

    /** A header names every column, has only sparse lines above it, and numbers or dates below one of its names. */
    private boolean isHeader(int line, String delimiter) {
        List<String> names = cells(lines.get(line), delimiter);
        if (names.size() < 2 || !names.stream().allMatch(HAS_WORD)) {
            return false;
        }
        boolean sparseAbove = lines.subList(0, line).stream().allMatch(above -> 2 * filledCells(above) <= names.size());
        List<List<String>> rows = lines.stream()
                .skip(line + 1)
                .limit(MOST_LINES)
                .map(below -> cells(below, delimiter))
                .filter(row -> row.size() == names.size())
                .toList();
        return sparseAbove
                && !rows.isEmpty()
                && IntStream.range(0, names.size())
                        .anyMatch(column ->
                                rows.stream().map(row -> row.get(column)).allMatch(IS_NUMBER_OR_DATE));
    }

    private static long filledCells(String line) {
        return DELIMITERS.stream()
                .mapToLong(delimiter -> cells(line, delimiter).stream()
                        .filter(cell -> !cell.isBlank())
                        .count())
                .max()
                .orElseThrow();
    }

    private String firstLine(int skippedLines) {
        return lines.stream()
                .skip(skippedLines)
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("");
    }

    private static List<String> cells(String line, String delimiter) {
        return List.of(line.split(Pattern.quote(delimiter), -1));
    }
}
