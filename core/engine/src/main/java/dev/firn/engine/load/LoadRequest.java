package dev.firn.engine.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.session.SessionSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What to take from files, and what to make of it.
 *
 * @param fields what is read from each record
 * @param metadata further columns, after the fields
 * @param transform turns all those into the rows that come out; null leaves them as they are
 * @param truncates whether text that is too long is cut, and not an error
 */
public record LoadRequest(
        List<TargetColumn> fields,
        Matching matching,
        List<FileMetadata> metadata,
        @Nullable Transform transform,
        OnError onError,
        boolean truncates,
        SessionSettings settings) {

    /** How fields are found in a record. By position, a JSON or Parquet record is one field. */
    public enum Matching {
        /** By position, and the record must have just these. */
        ALL_POSITIONS,
        /** By position, whatever else the record has or lacks. */
        SOME_POSITIONS,
        CASE_SENSITIVE,
        CASE_INSENSITIVE;

        public boolean byName() {
            return this == CASE_SENSITIVE || this == CASE_INSENSITIVE;
        }
    }

    /** What a bad row or file does. */
    public enum OnError {
        FAIL,
        /** It is left out, and the file's report has the count and the first error. */
        SKIP,
        /** The same, but the report has every error. */
        LIST
    }

    /** {@code values} reads {@code inputs}, which stand for the fields and the metadata, and gives {@code outputs}. */
    public record Transform(List<Expr.Column> inputs, List<Expr> values, List<TargetColumn> outputs) {}

    /** For each field, its place among a file's names, or -1. An exact spelling comes before any other. */
    public int[] placesIn(List<String> names) {
        return fields.stream()
                .mapToInt(field -> names.contains(field.name())
                        ? names.indexOf(field.name())
                        : IntStream.range(0, names.size())
                                .filter(place -> matches(field, names.get(place)))
                                .findFirst()
                                .orElse(-1))
                .toArray();
    }

    public boolean matches(TargetColumn field, String name) {
        return matching == Matching.CASE_SENSITIVE
                ? field.name().equals(name)
                : field.name().equalsIgnoreCase(name);
    }

    /** Makes a record that is one value the first field. Any others are NULL. */
    public Transform ofWholeRecord(List<Expr.Column> inputs, Expr record) {
        DataType type = fields.getFirst().type();
        if (matching == Matching.ALL_POSITIONS
                && (fields.size() != 1 || !type.kind().isSemiStructured())) {
            throw ErrorCode.INVALID_VALUE.error(
                    "A JSON or Parquet record loads into one column of type VARIANT, OBJECT or ARRAY. "
                            + "For separate columns, set MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE, or copy from a SELECT.");
        }
        List<Expr> values = new ArrayList<>(List.of(new Casts(settings).explicit(record, type)));
        fields.stream().skip(1).forEach(field -> values.add(Calls.nullOf(field.type())));
        return new Transform(inputs, values, fields);
    }

    /** Rows of nothing but NULL would be no one's wish. */
    public FirnException noNameMatches(String fileName, List<String> names) {
        return ErrorCode.BAD_FILE_FORMAT.error("No name in file '" + fileName
                + "' matches a column of the table. It has: "
                + Bytes.of(String.join(", ", names)).excerpt()
                + (matching == Matching.CASE_SENSITIVE ? "\n  Try MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE." : ""));
    }
}
