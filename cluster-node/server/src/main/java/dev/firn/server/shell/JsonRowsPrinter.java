package dev.firn.server.shell;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An array with an object for each row. */
final class JsonRowsPrinter implements ResultPrinter {
    private static final JsonFactory JSON = new JsonFactory();

    @Override
    public long print(ResultSet rows, PrintWriter out) throws SQLException, IOException {
        List<Column> columns = Column.of(rows);
        List<String> keys = distinctKeys(columns);
        long count = 0;
        try (JsonGenerator json = JSON.createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
            json.setRootValueSeparator(null);
            json.writeRaw("[");
            for (; rows.next(); count++) {
                json.writeRaw(count == 0 ? "\n  " : ",\n  ");
                json.writeStartObject();
                for (Column column : columns) {
                    json.writeFieldName(keys.get(column.index() - 1));
                    writeValue(json, column, column.text(rows));
                }
                json.writeEndObject();
            }
            json.writeRaw(count == 0 ? "]\n" : "\n]\n");
        }
        return count;
    }

    /** Readers of JSON would keep only one of two columns with the same name. */
    private static List<String> distinctKeys(List<Column> columns) {
        Set<String> keys = new LinkedHashSet<>();
        for (Column column : columns) {
            String key = column.name();
            for (int copy = 2; !keys.add(key); copy++) {
                key = column.name() + "_" + copy;
            }
        }
        return List.copyOf(keys);
    }

    private static void writeValue(JsonGenerator json, Column column, @Nullable String text) throws IOException {
        if (text == null) {
            json.writeNull();
        } else if (column.type().equals("BOOLEAN")) {
            json.writeBoolean(text.equalsIgnoreCase("true"));
        } else if ((column.isNumeric() || column.isSemiStructured()) && isJson(text)) {
            json.writeRawValue(text.replaceAll("\n *", ""));
        } else {
            json.writeString(text);
        }
    }

    /** NaN, the infinities and a variant's {@code undefined} are not. */
    private static boolean isJson(String text) throws IOException {
        try (JsonParser parser = JSON.createParser(text)) {
            parser.nextToken();
            parser.skipChildren();
            return true;
        } catch (JsonProcessingException _) {
            return false;
        }
    }
}
