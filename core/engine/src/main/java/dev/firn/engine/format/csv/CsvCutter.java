package dev.firn.engine.format.csv;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Utf8;
import dev.firn.engine.format.text.ChunkCutter;
import dev.firn.engine.format.text.Fields;
import dev.firn.engine.load.FileChunk;
import dev.firn.engine.load.InferredSchema;
import dev.firn.engine.load.InputFile;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Cuts CSV between records. It looks closely only at those that have a quote. */
final class CsvCutter extends ChunkCutter {
    private final CsvFormat format;
    private final CsvSyntax syntax;
    private final CsvScanner scanner;
    private int linesToSkip;
    private List<String> header = List.of();

    CsvCutter(InputFile file, CsvFormat format, int chunkBytes) {
        super(file, format.text, format.syntax.recordDelimiter(), chunkBytes);
        this.format = format;
        syntax = format.syntax;
        scanner = new CsvScanner(syntax);
        linesToSkip = format.skipHeader.orElse(0);
    }

    @Override
    protected void checkBeginning(String start) {
        super.checkBeginning(start);
        int carriageReturn = start.indexOf('\r');
        if (carriageReturn >= 0
                && carriageReturn + 1 < start.length()
                && start.charAt(carriageReturn + 1) != '\n'
                && syntax.endsRecordsWithLines()) {
            String before = start.substring(0, carriageReturn);
            if (!before.contains("\n")
                    && before.chars().filter(each -> each == syntax.quote()).count() % 2 == 0) {
                throw refusal("ends its lines with a carriage return alone. Set RECORD_DELIMITER = '\\r'.");
            }
        }
    }

    @Override
    protected void cut(FileChunk chunk, int filled, boolean fileEnded) {
        scanner.over(chunk.data, filled);
        Bytes text = new Bytes(chunk.data, 0, filled);
        for (; linesToSkip > 0; linesToSkip--) {
            int found = ByteSearch.indexOf(text, syntax.recordDelimiter(), chunk.start);
            if (found < 0) {
                break;
            }
            chunk.start = found + syntax.recordDelimiter().length();
        }
        while (linesToSkip == 0 && wantsHeader() && scanner.skipRecord(chunk.start) >= 0) {
            readHeader(chunk);
        }
        chunk.header = header;
        chunk.end = linesToSkip > 0 || wantsHeader() ? chunk.start : lastRecordEnd(chunk.data, chunk.start, filled);
    }

    private boolean wantsHeader() {
        return format.parseHeader && header.isEmpty();
    }

    /** Reads the record that was just skipped. A blank one leaves the header still to be found. */
    private void readHeader(FileChunk chunk) {
        if (scanner.fieldCount() > InferredSchema.MAX_COLUMNS) {
            throw refusal("has more than " + InferredSchema.MAX_COLUMNS + " names in its header.");
        }
        Fields fields = new Fields(scanner.fieldCount(), 1);
        fields.data = chunk.data;
        chunk.start = scanner.readRecord(chunk.start, fields.bounds, 0, fields.columns);
        Set<String> names = new LinkedHashSet<>();
        for (int field = 0; field < fields.columns; field++) {
            Bytes spelt = fields.text(fields.slot(0, field));
            if (Utf8.firstInvalid(spelt) >= 0) {
                throw refusal(
                        "has a header that is not UTF-8. Set ENCODING to its character set, such as 'WINDOWS1252'.");
            }
            String name = spelt.toString().strip();
            if (name.isEmpty() && fields.columns == 1) {
                return;
            } else if (!names.add(name.isEmpty() ? "c" + (field + 1) : name)) {
                throw refusal("has the name '" + spelt.excerpt() + "' twice in its header.");
            }
        }
        header = List.copyOf(names);
    }

    private int lastRecordEnd(byte[] data, int from, int to) {
        boolean canLeap = syntax.recordDelimiter().length() == 1 && syntax.unenclosedEscape() == CsvSyntax.NONE;
        int start = from;
        while (true) {
            if (canLeap) {
                int quote = syntax.quote() == CsvSyntax.NONE
                        ? -1
                        : ByteSearch.indexOf(data, start, to, (byte) syntax.quote());
                start = startOfLine(data, start, quote < 0 ? to : quote);
            }
            int next = scanner.skipRecord(start);
            if (next < 0) {
                return start;
            }
            start = next;
        }
    }

    private int startOfLine(byte[] data, int earliest, int position) {
        int start = position;
        while (start > earliest && data[start - 1] != syntax.recordDelimiter().at(0)) {
            start--;
        }
        return start;
    }

    @Override
    protected String unfinished(boolean fileEnded) {
        return fileEnded
                ? "The file ends inside a field: its closing quote is missing. " + CsvAdvice.QUOTES_AS_DATA
                : "Check RECORD_DELIMITER, and look for a quote that is never closed.";
    }
}
