package dev.firn.engine.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.format.FileFormat;
import dev.firn.engine.format.text.ChunkCutter;
import dev.firn.engine.memory.MemoryBudget;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Workers;
import dev.firn.functions.session.SessionSettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** What SQL scripts cannot reach: cuts between chunks at every kind of place, and bytes that are not text. */
class FileSourceTest {
    private static final List<TargetColumn> COLUMNS = List.of(
            new TargetColumn("ID", DataType.INTEGER, false),
            new TargetColumn("NOTE", DataType.VARCHAR, true),
            new TargetColumn("REST", DataType.VARCHAR, true));
    private static final List<String> PIECES =
            List.of("a", "bcdefghij", "\"", ",", "\n", "\r\n", "é", "\\", " ", "<", "|");

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record MemoryFile(String name, byte[] content) implements InputFile {
        @Override
        public long size() {
            return content.length;
        }

        @Override
        public String checksum() {
            return "";
        }

        @Override
        public Instant modified() {
            return Instant.EPOCH;
        }

        @Override
        public InputStream open() {
            return new ByteArrayInputStream(content);
        }

        @Override
        public byte[] read(long offset, int length) {
            return Arrays.copyOfRange(content, (int) offset, (int) offset + length);
        }
    }

    private static List<String> load(int chunkBytes, Map<String, String> options, byte[]... contents) {
        List<MemoryFile> files = IntStream.range(0, contents.length)
                .mapToObj(index -> new MemoryFile(index + ".csv", contents[index]))
                .toList();
        FileFormat format = FileFormat.of(options.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> List.of(entry.getValue()))));
        LoadRequest.Matching matching = format.type().equals("CSV")
                ? LoadRequest.Matching.ALL_POSITIONS
                : LoadRequest.Matching.CASE_INSENSITIVE;
        LoadRequest request = new LoadRequest(
                COLUMNS, matching, List.of(), null, LoadRequest.OnError.FAIL, false, SessionSettings.DEFAULTS);
        FileSource source = new FileSource(files, format.reading(), request, chunkBytes);
        Map<Integer, List<String>> morsels = new ConcurrentSkipListMap<>();
        try (Workers workers = new Workers(3, new MemoryBudget(1 << 20), Path.of("unused"));
                QueryContext context = new QueryContext(workers, false)) {
            context.run(source, () -> new Operator() {
                private List<String> rows = new ArrayList<>();

                @Override
                public void beginMorsel(int morsel) {
                    rows = morsels.computeIfAbsent(morsel, _ -> new ArrayList<>());
                }

                @Override
                public void accept(Batch batch) {
                    for (int row = 0; row < batch.size(); row++) {
                        rows.add(
                                batch.column(0).get(row) + "/" + batch.column(1).get(row) + "/"
                                        + batch.column(2).get(row));
                    }
                }
            });
        }
        return morsels.values().stream().flatMap(List::stream).toList();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }

    @Property(tries = 300, seed = "1")
    void readsWhatWasWrittenWhereverChunksAreCut(
            @ForAll long seed, @ForAll @IntRange(min = 4, max = 300) int chunkBytes) throws IOException {
        Random random = new Random(seed);
        String delimiter = List.of(",", "<>", "|").get(random.nextInt(3));
        String lineEnd = List.of("\n", "\r\n", "~#~").get(random.nextInt(3));
        boolean backslashes = random.nextBoolean();
        StringBuilder file = new StringBuilder("\uFEFFa \"title" + lineEnd);
        List<String> expected = new ArrayList<>();
        for (int row = 0; row < 40; row++) {
            List<String> values = List.of(randomText(random), randomText(random));
            file.append(random.nextInt(9) == 0 ? lineEnd : "").append(row);
            values.forEach(value -> file.append(delimiter).append(field(value, delimiter, backslashes)));
            file.append(row < 39 || random.nextBoolean() ? lineEnd : "");
            expected.add(row + "/" + String.join("/", values));
        }
        Map<String, String> options = Map.of(
                "FIELD_DELIMITER",
                delimiter,
                "RECORD_DELIMITER",
                lineEnd,
                "SKIP_HEADER",
                "1",
                "ESCAPE",
                backslashes ? "\\" : "NONE");
        byte[] plain = bytes(file.toString());

        assertThat(load(chunkBytes, options, plain, new byte[0], gzip(plain)))
                .isEqualTo(Stream.concat(expected.stream(), expected.stream()).toList());
    }

    @Property(tries = 200, seed = "3")
    void readsJsonInAnyLayoutWhereverChunksAreCut(
            @ForAll long seed, @ForAll @IntRange(min = 4, max = 300) int chunkBytes, @ForAll boolean outerArray) {
        Random random = new Random(seed);
        List<String> documents = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        JsonPrinter printer = new JsonPrinter(ZoneOffset.UTC);
        for (int row = 0; row < 40; row++) {
            String note = randomText(random) + "]}\n{" + randomText(random);
            VariantBuilder object = new VariantBuilder()
                    .beginObject()
                    .addText("id")
                    .addNumber(row, 0)
                    .addText("note")
                    .addText(note);
            Bytes document = object.addText("rest")
                    .beginArray()
                    .beginObject()
                    .endObject()
                    .beginArray()
                    .endArray()
                    .endArray()
                    .endObject()
                    .view();
            // Without its indentation, an inner bracket opens a line just as a document does.
            String spread = printer.indented(document).toString().replaceAll("\n +", "\n");
            documents.add(
                    random.nextBoolean() ? spread : printer.compact(document).toString());
            expected.add(row + "/" + note + "/[{},[]]");
        }
        String gap = List.of("\n", "\r\n", "", " ").get(random.nextInt(4));
        String file = outerArray ? "[" + String.join("," + gap, documents) + "]" : String.join(gap, documents);

        assertThat(load(chunkBytes, Map.of("TYPE", "JSON", "STRIP_OUTER_ARRAY", "" + outerArray), bytes(file)))
                .isEqualTo(expected);
    }

    private static String randomText(Random random) {
        return random.ints(random.nextInt(4), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private static String field(String value, String delimiter, boolean backslashes) {
        if (!value.isEmpty() && !value.startsWith("\"") && !value.contains(delimiter) && !value.contains("\n")) {
            return value;
        }
        return '"'
                + (backslashes ? value.replace("\\", "\\\\").replace("\"", "\\\"") : value.replace("\"", "\"\""))
                + '"';
    }

    @Property(tries = 50, seed = "2")
    void namesTheLineOfTheFirstError(@ForAll @IntRange(min = 4, max = 300) int chunkBytes) {
        String good = "1,\"two\n\"\"lines\",x\n".repeat(50);
        byte[] file = bytes(good + "oops,a,b\n" + "1,2\n".repeat(50) + "\"open");

        assertThatThrownBy(() -> load(chunkBytes, Map.of(), bytes(good), file))
                .hasMessage("Numeric value 'oops' is not recognized\n  File '1.csv', line 101, column 1 (ID)");
    }

    @Test
    void otherEncodingsAreNamedOrRead() {
        String text = "1,Zoë,x\r\n";
        byte[] latin = text.getBytes(StandardCharsets.ISO_8859_1);
        byte[] wide = text.getBytes(StandardCharsets.UTF_16);

        assertThatThrownBy(() -> load(99, Map.of(), latin))
                .hasMessageContainingAll("Invalid UTF8", "line 1, column 2", "ENCODING");
        assertThatThrownBy(() -> load(99, Map.of(), wide)).hasMessageContaining("ENCODING = 'UTF16'");
        assertThat(load(99, Map.of("ENCODING", "windows1252"), latin)).containsExactly("1/Zoë/x");
        assertThat(load(99, Map.of("ENCODING", "UTF16"), wide)).containsExactly("1/Zoë/x");
        assertThat(load(99, Map.of("REPLACE_INVALID_CHARACTERS", "TRUE"), latin))
                .containsExactly("1/Zo\uFFFD/x");
    }

    @Test
    void carriageReturnsAloneDoNotMakeTheFileOneSkippedHeader() {
        byte[] file = bytes("id,note,rest\r1,a,b\r");

        assertThatThrownBy(() -> load(99, Map.of("SKIP_HEADER", "1"), file))
                .hasMessageContaining("RECORD_DELIMITER = '\\r'");
        assertThat(load(99, Map.of("SKIP_HEADER", "1", "RECORD_DELIMITER", "\r"), file))
                .containsExactly("1/a/b");
    }

    @Test
    void aFileThatWasCutShortIsAnError() throws IOException {
        byte[] packed = gzip(bytes("1,a,b\n".repeat(1000)));

        assertThatThrownBy(() -> load(99, Map.of(), Arrays.copyOf(packed, packed.length - 9)))
                .hasMessageContainingAll("0.csv", "cut short");
    }

    @Test
    void aRecordWithoutEndIsRefusedAtTheLimit() {
        byte[] file = new byte[ChunkCutter.MAX_RECORD_BYTES + 100];
        Arrays.fill(file, (byte) 'x');

        assertThatThrownBy(() -> load(1 << 20, Map.of(), file)).hasMessageContainingAll("64 MB", "line 1");
    }
}
