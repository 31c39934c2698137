package dev.firn.server.differential;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One record of a sqllogictest file.
 *
 * @param header such as {@code statement ok}, or {@code query IT rowsort}
 * @param expected one value a line, or one line with the values' count and hash
 */
record CorpusRecord(List<String> header, String sql, List<String> expected) {
    /** The records that apply to an engine that the file does not name. */
    static List<CorpusRecord> parse(String file) {
        List<CorpusRecord> records = new ArrayList<>();
        for (String block : file.replace("\r", "").split("\n\n+")) {
            List<String> lines = block.lines()
                    .filter(line -> !line.startsWith("#") && !line.startsWith("skipif"))
                    .toList();
            if (lines.equals(List.of("halt"))) {
                break;
            } else if (!lines.isEmpty()
                    && (lines.getFirst().startsWith("statement")
                            || lines.getFirst().startsWith("query"))) {
                int divider = lines.contains("----") ? lines.indexOf("----") : lines.size();
                records.add(new CorpusRecord(
                        List.of(lines.getFirst().split(" +")),
                        String.join("\n", lines.subList(1, divider)),
                        lines.subList(Math.min(lines.size(), divider + 1), lines.size())));
            }
        }
        return records;
    }

    boolean isQuery() {
        return header.getFirst().equals("query");
    }

    /** A value as the corpus prints it in that column. */
    String print(int column, Object value) {
        char type = header.get(1).charAt(Math.min(column, header.get(1).length() - 1));
        Object plain = value instanceof Boolean truth ? (Object) (truth ? 1 : 0) : value;
        return switch (plain) {
            case null -> "NULL";
            case Number number when type == 'R' -> String.format(Locale.ROOT, "%.3f", number.doubleValue() + 0.0);
            case Number number when type == 'I' -> Long.toString(number.longValue());
            case String _ when type == 'I' -> "0";
            default -> plain.toString().isEmpty() ? "(empty)" : plain.toString();
        };
    }

    boolean accepts(List<List<String>> rows) throws NoSuchAlgorithmException {
        String sorting = header.size() > 2 ? header.get(2) : "nosort";
        Stream<List<String>> ordered = sorting.equals("rowsort")
                ? rows.stream()
                        .sorted((left, right) ->
                                Arrays.compare(left.toArray(String[]::new), right.toArray(String[]::new)))
                : rows.stream();
        Stream<String> flat = ordered.flatMap(List::stream);
        List<String> values = (sorting.equals("valuesort") ? flat.sorted() : flat).toList();
        MessageDigest digest = MessageDigest.getInstance("MD5");
        values.forEach(value -> digest.update((value + "\n").getBytes(StandardCharsets.UTF_8)));
        return expected.equals(values)
                || expected.equals(List.of(
                        values.size() + " values hashing to " + HexFormat.of().formatHex(digest.digest())));
    }
}
