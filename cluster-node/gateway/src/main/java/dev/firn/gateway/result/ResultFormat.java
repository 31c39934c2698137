package dev.firn.gateway.result;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.Vector;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.api.SessionContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The encodings of rows. */
public enum ResultFormat {
    ARROW,
    JSON,
    /** JSON as the SQL API spells it. */
    API,
    /** The same, with the text "null" for NULL. */
    API_WITHOUT_NULLS;

    public static ResultFormat named(String wireName) {
        return valueOf(wireName.toUpperCase(Locale.ROOT));
    }

    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A complete Arrow stream, or JSON rows with no brackets around them. No pages give no bytes. */
    public byte[] encode(Outcome.Rows result, int fromPage, int toPage, SessionContext session) {
        if (fromPage == toPage) {
            return new byte[0];
        }
        List<DataType> types = result.columns().stream().map(ResultColumn::type).toList();
        String zone = (String) session.parameters().getOrDefault("TIMEZONE", "UTC");
        List<Batch> pages = new ArrayList<>();
        for (int page = fromPage; page < toPage; page++) {
            pages.add(variantsAsText(types, result.rows().page(page), zone));
        }
        return this == ARROW ? ArrowStream.encode(types, pages) : JsonRows.encode(this, types, pages);
    }

    private static Batch variantsAsText(List<DataType> types, Batch page, String zone) {
        List<Vector> columns = new ArrayList<>(page.columns());
        for (int column = 0; column < columns.size(); column++) {
            if (types.get(column).kind().isSemiStructured()) {
                columns.set(column, asText(page.column(column), JsonPrinter.of(Bytes.of(zone))));
            }
        }
        return new Batch(page.size(), columns);
    }

    private static Vector asText(Vector variants, JsonPrinter printer) {
        BytesBuffer text = new BytesBuffer();
        for (int row = 0; row < variants.size(); row++) {
            if (variants.isNull(row)) {
                text.appendNull();
            } else {
                text.appendBytes(printer.indented((Bytes) variants.valueAt(row)));
            }
        }
        return text.view();
    }
}
