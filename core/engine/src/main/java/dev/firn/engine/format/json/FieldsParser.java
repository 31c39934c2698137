package dev.firn.engine.format.json;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Utf8;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.variant.JsonTokens;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantKind;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.format.text.ColumnReader;
import dev.firn.engine.format.text.Fields;
import dev.firn.engine.load.FileChunk;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.ReadFormat;
import dev.firn.engine.load.RowOutput;
import dev.firn.engine.load.TargetColumn;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes named fields out of objects as text, without building the objects, and converts them as CSV's are. */
final class FieldsParser implements ReadFormat.Parser {
    private static final int NO_COLUMN = -1;
    private static final int MAX_KNOWN_KEYS = 10_000;

    private final JsonFormat format;
    private final LoadRequest request;
    private final Documents documents;
    private final JsonTokens tokens;
    private final Fields fields;
    private final List<ColumnReader> readers;
    private final boolean[] keepsJson;

    /** The values that are not spelt so in the chunk. They go after its end. */
    private final BytesBuilder texts = new BytesBuilder();

    private int chunkEnd;
    private final JsonPrinter printer = JsonPrinter.lossless(ZoneOffset.UTC);
    private final Map<Bytes, Key> keys = new HashMap<>();
    private final Key opening = new Key(Bytes.EMPTY, NO_COLUMN);

    /** A key that has been seen. Objects mostly list theirs in one order, so it remembers the one that followed. */
    private static final class Key {
        final Bytes text;
        final int column;

        @Nullable
        Key next;
        /** What stood between this key's value and that of the next: a comma, the key and a colon. */
        Bytes bridge = Bytes.EMPTY;

        Key(Bytes text, int column) {
            this.text = text;
            this.column = column;
        }
    }

    FieldsParser(JsonFormat format, LoadRequest request) {
        this.format = format;
        this.request = request;
        documents = new Documents(format);
        tokens = documents.tokens();
        fields = new Fields(request.fields().size());
        readers = request.fields().stream()
                .map(column -> new ColumnReader(column, format.text, request))
                .toList();
        keepsJson = new boolean[fields.columns];
        for (int column = 0; column < keepsJson.length; column++) {
            keepsJson[column] = request.fields().get(column).type().kind().isSemiStructured();
        }
    }

    @Override
    public void parse(InputFile file, FileChunk chunk, RowOutput out) {
        boolean validText = Utf8.firstInvalid(new Bytes(chunk.data, chunk.start, chunk.end - chunk.start)) < 0;
        documents.over(chunk);
        chunkEnd = chunk.end;
        while (documents.next() && !out.isSatisfied()) {
            texts.clear();
            fields.rows = 0;
            do {
                readRecord(out);
            } while (fields.rows < fields.capacity && documents.next());
            if (chunk.opensFile && !keys.isEmpty() && keys.values().stream().allMatch(key -> key.column == NO_COLUMN)) {
                throw request.noNameMatches(
                        file.name(),
                        keys.keySet().stream().map(Bytes::toString).sorted().toList());
            }
            chunk.putAfterEnd(texts.view());
            fields.data = chunk.data;
            List<Vector> vectors = new ArrayList<>();
            for (int column = 0; column < fields.columns; column++) {
                vectors.add(readers.get(column).read(fields, column, validText, _ -> "", out));
            }
            out.emit(fields.rows, vectors, (row, _) -> chunk.place(fields.recordStarts[row], fields.recordStarts[row]));
        }
    }

    private void readRecord(RowOutput out) {
        fields.recordStarts[fields.rows] = documents.start();
        fields.setMissing(fields.rows, 0);
        try {
            for (Key key = after(opening); key != null; key = after(key)) {
                readField(key);
            }
        } catch (FirnException e) {
            out.reject(fields.rows, RowOutput.NO_FIELD, "", e, "");
            documents.recover();
        }
        fields.rows++;
    }

    @SuppressWarnings("ReferenceEquality") // There is one opening.
    private @Nullable Key after(Key previous) {
        if (previous.next != null && tokens.skip(previous.bridge)) {
            return previous.next;
        }
        int from = tokens.position();
        Bytes name = documents.nextKey(previous == opening);
        if (name == null) {
            return null;
        }
        Key key = lookUp(name);
        if (keys.size() < MAX_KNOWN_KEYS) {
            previous.next = key;
            previous.bridge = tokens.since(from).copy();
        }
        return key;
    }

    private void readField(Key key) {
        if (key.column == NO_COLUMN) {
            documents.value();
            return;
        }
        int slot = fields.slot(fields.rows, key.column);
        if (!fields.isMissing(slot) && !format.allowDuplicate) {
            throw ErrorCode.BAD_JSON.error("Error parsing JSON: duplicate object attribute \"" + key.text.excerpt()
                    + "\". To keep the last, set ALLOW_DUPLICATE = TRUE");
        }
        Bytes text = valueText(keepsJson[key.column]);
        if (text != null && tokens.isViewOfText(text)) {
            fields.bounds[slot] = ~text.offset();
            fields.bounds[slot + 1] = text.end();
        } else {
            fields.bounds[slot] = ~(chunkEnd + texts.size());
            fields.bounds[slot + 1] =
                    text == null ? -1 : chunkEnd + texts.put(text).size();
        }
    }

    private @Nullable Bytes valueText(boolean asJson) {
        int first = tokens.nextToken();
        if (!asJson && first == '"') {
            return tokens.string();
        } else if (!asJson && first >= '0' && first <= '9') {
            return tokens.bareWord();
        }
        Bytes value = documents.value();
        if (Variant.isUndefined(value) || (Variant.isJsonNull(value) && (!asJson || format.stripNullValues))) {
            return null;
        }
        return asJson || Variant.kind(value) != VariantKind.VARCHAR
                ? printer.compact(value)
                : Variant.bytesValue(value);
    }

    private Key lookUp(Bytes name) {
        Key key = keys.get(name);
        if (key == null) {
            String text = name.toString();
            List<TargetColumn> columns = request.fields();
            int column = IntStream.range(0, columns.size())
                    .filter(index -> request.matches(columns.get(index), text))
                    .findFirst()
                    .orElse(NO_COLUMN);
            key = new Key(name.copy(), column);
            if (keys.size() < MAX_KNOWN_KEYS) {
                keys.put(key.text, key);
            }
        }
        return key;
    }
}
