package dev.firn.engine.format;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.engine.format.csv.CsvFormat;
import dev.firn.engine.format.json.JsonFormat;
import dev.firn.engine.format.parquet.ParquetFormat;
import dev.firn.engine.format.text.FormatOptions;
import dev.firn.engine.load.ReadFormat;
import dev.firn.engine.unload.WriteFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A file format with its options, checked. */
public record FileFormat(String type, Map<String, List<String>> options, ReadFormat reading, WriteFormat writing) {
    /** Options go by upper-case name. Only NULL_IF has other than one value. */
    public static FileFormat of(Map<String, List<String>> given) {
        FormatOptions options = new FormatOptions(given);
        String type = options.text("TYPE", "CSV").toUpperCase(Locale.ROOT);
        FileFormat format = switch (type) {
            case "CSV" -> of(type, given, new CsvFormat(options));
            case "JSON" -> of(type, given, new JsonFormat(options));
            case "PARQUET" -> of(type, given, new ParquetFormat(options));
            default ->
                throw ErrorCode.UNSUPPORTED.error(
                        "Unsupported file format type " + type + ". Use CSV, JSON or PARQUET.");
        };
        options.refuseTheRest(type);
        return format;
    }

    private static <F extends ReadFormat & WriteFormat> FileFormat of(
            String type, Map<String, List<String>> options, F format) {
        return new FileFormat(type, options, format, format);
    }
}
