package dev.firn.engine.format.json;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantNumber;
import dev.firn.engine.format.text.FormatOptions;
import dev.firn.engine.format.text.TextEncoder;
import dev.firn.engine.format.text.TextOptions;
import dev.firn.engine.format.text.TypeGuesser;
import dev.firn.engine.load.FileChunk;
import dev.firn.engine.load.FileSource;
import dev.firn.engine.load.InferredSchema;
import dev.firn.engine.load.InputFile;
import dev.firn.engine.load.LoadRequest;
import dev.firn.engine.load.ReadFormat;
import dev.firn.engine.load.RowError;
import dev.firn.engine.load.TargetColumn;
import dev.firn.engine.unload.WriteFormat;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.format.NumberText;
import dev.firn.functions.semistructured.Json;
import dev.firn.functions.session.SessionSettings;
import dev.firn.functions.session.Setting;
import dev.firn.sql.parser.Parser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** JSON: documents one after another, on one line each or several, or the elements of an outer array. */
public final class JsonFormat implements ReadFormat, WriteFormat {
    private static final Bytes NULL = Bytes.of("null");

    final TextOptions text;
    final boolean stripOuterArray;
    final boolean stripNullValues;
    final boolean allowDuplicate;

    public JsonFormat(FormatOptions options) {
        options.word("ENABLE_OCTAL", "FALSE");
        options.word("TRIM_SPACE", "FALSE");
        options.flag("MULTI_LINE", true);
        text = new TextOptions(options, List.of());
        stripOuterArray = options.flag("STRIP_OUTER_ARRAY", false);
        stripNullValues = options.flag("STRIP_NULL_VALUES", false);
        allowDuplicate = options.flag("ALLOW_DUPLICATE", false);
    }

    @Override
    public Splitter split(InputFile file, int chunkBytes) {
        return new JsonCutter(file, this, chunkBytes);
    }

    @Override
    public Parser parser(LoadRequest request) {
        return request.matching().byName() ? new FieldsParser(this, request) : new DocumentParser(this, request);
    }

    @Override
    public DataType fieldType() {
        return DataType.VARIANT;
    }

    @Override
    public void infer(InputFile file, long maxRecords, InferredSchema schema) {
        TypeGuesser guesser = new TypeGuesser(text, schema.settings());
        Documents documents = new Documents(this);
        Map<Bytes, InferredSchema.Column> columns = new HashMap<>();
        FileChunk chunk = new FileChunk();
        long records = 0;
        try (Splitter splitter = split(file, FileSource.CHUNK_BYTES)) {
            while (records < maxRecords && splitter.next(chunk)) {
                documents.over(chunk);
                for (; records < maxRecords && documents.next(); records++) {
                    try {
                        for (Bytes key = documents.nextKey(true); key != null; key = documents.nextKey(false)) {
                            InferredSchema.Column column = columns.get(key);
                            if (column == null) {
                                column = schema.column(key.toString(), file);
                                columns.put(key.copy(), column);
                            }
                            include(documents.value(), guesser, column);
                        }
                    } catch (FirnException e) {
                        throw new RowError(
                                        e.code(),
                                        e.getMessage(),
                                        file.name(),
                                        chunk.place(documents.start(), documents.start()),
                                        "",
                                        "")
                                .toException();
                    }
                }
            }
        }
    }

    private static void include(Bytes value, TypeGuesser guesser, InferredSchema.Column column) {
        switch (Variant.kind(value)) {
            case VARCHAR -> guesser.include(Variant.bytesValue(value), false, column);
            case INTEGER, DECIMAL ->
                guesser.include(
                        NumberText.format(VariantNumber.unscaled(value), VariantNumber.scale(value)), true, column);
            case DOUBLE -> column.include(DataType.FLOAT);
            case BOOLEAN -> column.include(DataType.BOOLEAN);
            case ARRAY -> column.include(DataType.ARRAY);
            case OBJECT -> column.include(DataType.OBJECT);
            default -> {}
        }
    }

    @Override
    public Encoder<?> encoder(List<TargetColumn> columns, boolean header, SessionSettings settings) {
        if (columns.size() != 1 || !columns.getFirst().type().kind().isSemiStructured()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "JSON is unloaded from one column of type VARIANT, OBJECT or ARRAY. Select OBJECT_CONSTRUCT(*).");
        }
        return new TextEncoder(text, Bytes.EMPTY, () -> (batch, out) -> {
            for (int row = 0; row < batch.size(); row++) {
                out.put(batch.column(0).get(row) instanceof Bytes json ? json : NULL)
                        .put('\n');
            }
        });
    }

    @Override
    public Expr prepared(Expr.Column column, SessionSettings settings) {
        return Calls.call(
                Json.class, "printForFile", DataType.VARCHAR, column, Calls.text(settings.get(Setting.TIMEZONE)));
    }

    @Override
    public String extension() {
        return text.extension(".json");
    }
}
