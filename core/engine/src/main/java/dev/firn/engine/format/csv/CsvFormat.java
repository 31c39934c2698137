package dev.firn.engine.format.csv;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.format.text.Fields;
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
import dev.firn.engine.load.TargetColumn;
import dev.firn.engine.unload.WriteFormat;
import dev.firn.functions.session.SessionSettings;
import dev.firn.sql.parser.Parser;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** CSV. Its options mean what Snowflake's mean; left unset, they read an ordinary file rightly. */
public final class CsvFormat implements ReadFormat, WriteFormat {
    final TextOptions text;
    final CsvSyntax syntax;
    final OptionalInt skipHeader;
    final boolean parseHeader;
    final boolean skipBlankLines;
    final boolean checkColumnCount;
    final EmptyRecords emptyRecords;

    /** What a record of nothing but delimiters is. Spreadsheets write one for an empty row, and databases for NULLs. */
    enum EmptyRecords {
        REFUSED,
        SKIPPED,
        LOADED
    }

    public CsvFormat(FormatOptions options) {
        options.word("MULTI_LINE", "TRUE");
        boolean speaksOfNulls =
                options.has("NULL_IF") || options.has("EMPTY_FIELD_AS_NULL") || options.has("SKIP_EMPTY_RECORDS");
        emptyRecords = options.flag("SKIP_EMPTY_RECORDS", false)
                ? EmptyRecords.SKIPPED
                : speaksOfNulls ? EmptyRecords.LOADED : EmptyRecords.REFUSED;
        text = new TextOptions(options, List.of("\\N"));
        syntax = CsvSyntax.of(options);
        skipHeader = options.count("SKIP_HEADER");
        parseHeader = options.flag("PARSE_HEADER", false);
        skipBlankLines = options.flag("SKIP_BLANK_LINES", true);
        checkColumnCount = options.flag("ERROR_ON_COLUMN_COUNT_MISMATCH", true);
    }

    @Override
    public Splitter split(InputFile file, int chunkBytes) {
        return new CsvCutter(file, this, chunkBytes);
    }

    @Override
    public Parser parser(LoadRequest request) {
        if (request.matching().byName() && !parseHeader) {
            throw ErrorCode.INVALID_VALUE.error(
                    "MATCH_BY_COLUMN_NAME needs the names in a CSV file's header: set PARSE_HEADER = TRUE.");
        }
        return new CsvParser(this, request);
    }

    @Override
    public DataType fieldType() {
        return DataType.VARCHAR;
    }

    @Override
    public void infer(InputFile file, long maxRecords, InferredSchema schema) {
        TypeGuesser guesser = new TypeGuesser(text, schema.settings());
        CsvScanner scanner = new CsvScanner(syntax);
        Fields fields = new Fields(InferredSchema.MAX_COLUMNS, 1);
        List<InferredSchema.Column> columns = new ArrayList<>();
        FileChunk chunk = new FileChunk();
        long records = 0;
        try (Splitter splitter = split(file, FileSource.CHUNK_BYTES)) {
            while (records < maxRecords && splitter.next(chunk)) {
                scanner.over(chunk.data, chunk.end);
                fields.data = chunk.data;
                for (int at = chunk.start; at < chunk.end && records < maxRecords; records++) {
                    at = scanner.readRecord(at, fields.bounds, 0, fields.columns);
                    int width = Math.min(scanner.fieldCount(), parseHeader ? chunk.header.size() : fields.columns);
                    addColumns(columns, parseHeader ? chunk.header.size() : width, chunk, file, schema);
                    for (int field = 0; field < width; field++) {
                        guesser.include(fields.text(fields.slot(0, field)), true, columns.get(field));
                    }
                }
            }
            addColumns(columns, chunk.header.size(), chunk, file, schema);
        }
    }

    private void addColumns(
            List<InferredSchema.Column> columns, int count, FileChunk chunk, InputFile file, InferredSchema schema) {
        while (columns.size() < count) {
            columns.add(
                    schema.column(parseHeader ? chunk.header.get(columns.size()) : "c" + (columns.size() + 1), file));
        }
    }

    @Override
    public Encoder<?> encoder(List<TargetColumn> columns, boolean header, SessionSettings settings) {
        Supplier<BiConsumer<Batch, BytesBuilder>> printers = () -> new CsvPrinter(this, columns, settings)::print;
        return new TextEncoder(text, header ? new CsvPrinter(this, columns, settings).header() : Bytes.EMPTY, printers);
    }

    @Override
    public String extension() {
        return text.extension(".csv");
    }
}
