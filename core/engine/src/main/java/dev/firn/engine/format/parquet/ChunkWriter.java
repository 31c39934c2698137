package dev.firn.engine.format.parquet;

import com.github.luben.zstd.Zstd;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.RealVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import dev.firn.engine.load.TargetColumn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/**
 * Encodes one column of a row group: a dictionary page if the values come from a small range, then one data page.
 *
 * <pre>
 * data page   the length of the levels (4), a level for each row (1 unless NULL), then the values or their codes
 * codes       their width in bits (1), and one bit-packed run
 * </pre>
 */
final class ChunkWriter {
    private static final int MAX_DICTIONARY_RANGE = 1 << 16;

    private final String name;
    private final Type type;
    private final CompressionCodec codec;
    private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
    private long plainBytes;
    private int dictionaryBytes;
    private int rows;

    ChunkWriter(TargetColumn column, CompressionCodec codec) {
        name = column.name();
        type = Objects.requireNonNull(StoredType.of(column).getType());
        this.codec = codec;
    }

    long storedBytes() {
        return pages.size();
    }

    long plainBytes() {
        return plainBytes;
    }

    ChunkWriter write(Vector values) {
        rows = values.size();
        int[] present = new int[rows];
        boolean[] nulls = values.nulls();
        int count = 0;
        for (int row = 0; row < rows; row++) {
            present[count] = row;
            count += nulls != null && nulls[row] ? 0 : 1;
        }
        int range = type == Type.BOOLEAN || count == 0 ? 0 : keyRange(values);
        ByteBuffer page;
        if (range == 0) {
            page = putPlain(values, present, count, beginPage(values, count, plainSize(values, present, count)));
        } else {
            int entries = writeDictionary(values, present, count, range);
            int width = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(entries - 1));
            page = beginPage(values, count, (count + 8L) * width / Byte.SIZE).put((byte) width);
            putPackedRun(present, count, width, page);
        }
        DataPageHeader header = new DataPageHeader(
                rows, range == 0 ? Encoding.PLAIN : Encoding.RLE_DICTIONARY, Encoding.RLE, Encoding.RLE);
        addPage(new PageHeader(PageType.DATA_PAGE, 0, 0).setData_page_header(header), page);
        return this;
    }

    /** How many different keys the rows could have, or 0 if a table of them would not pay. */
    private int keyRange(Vector values) {
        long range = switch (values) {
            case DictionaryVector coded -> coded.dictionary().size();
            case LongVector longs -> longs.max() - longs.min() + 1;
            default -> 0;
        };
        return range > 0 && range <= Math.min(MAX_DICTIONARY_RANGE, rows / 2) ? (int) range : 0;
    }

    /** Writes only the entries that these rows use, replaces each listed row by its code, and gives their number. */
    private int writeDictionary(Vector values, int[] present, int count, int range) {
        int[] codeAfter = new int[range];
        int[] firstRows = new int[range];
        int entries = 0;
        for (int index = 0; index < count; index++) {
            int row = present[index];
            int key = values instanceof LongVector longs
                    ? (int) (longs.values()[row] - longs.min())
                    : ((DictionaryVector) values).codes()[row];
            if (codeAfter[key] == 0) {
                firstRows[entries++] = row;
                codeAfter[key] = entries;
            }
            present[index] = codeAfter[key] - 1;
        }
        PageHeader header = new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                .setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN));
        addPage(header, putPlain(values, firstRows, entries, buffer(plainSize(values, firstRows, entries))));
        dictionaryBytes = pages.size();
        return entries;
    }

    private ByteBuffer beginPage(Vector values, int present, long valueBytes) {
        ByteBuffer page = buffer(valueBytes + rows / Byte.SIZE + 32).putInt(0);
        if (present == rows) {
            putVarint(rows << 1, page).put((byte) 1);
        } else {
            putPackedRun(
                    IntStream.range(0, rows)
                            .map(row -> values.isNull(row) ? 0 : 1)
                            .toArray(),
                    rows,
                    1,
                    page);
        }
        return page.putInt(0, page.position() - Integer.BYTES);
    }

    private long plainSize(Vector values, int[] listed, int count) {
        long size = (long) count * (type == Type.FIXED_LEN_BYTE_ARRAY ? StoredType.WIDE_BYTES : Long.BYTES);
        for (int index = 0; type == Type.BYTE_ARRAY && index < count; index++) {
            size += ((Bytes) values.valueAt(listed[index])).length() - Integer.BYTES;
        }
        return size;
    }

    private ByteBuffer putPlain(Vector values, int[] listed, int count, ByteBuffer out) {
        if (type == Type.BOOLEAN) {
            putBits(
                    Arrays.stream(listed, 0, count)
                            .map(row -> (int) ((Int128) values.valueAt(row)).low())
                            .toArray(),
                    count,
                    1,
                    out);
        } else if (values instanceof RealVector reals) {
            for (int index = 0; index < count; index++) {
                out.putDouble(reals.values()[listed[index]]);
            }
        } else if (values instanceof LongVector longs) {
            for (int index = 0; index < count; index++) {
                long value = longs.values()[listed[index]];
                putInteger(value >> 63, value, out);
            }
        } else if (values instanceof WideVector wide) {
            for (int index = 0; index < count; index++) {
                putInteger(wide.high()[listed[index]], wide.low()[listed[index]], out);
            }
        } else {
            for (int index = 0; index < count; index++) {
                Bytes value = (Bytes) values.valueAt(listed[index]);
                out.putInt(value.length()).put(value.array(), value.offset(), value.length());
            }
        }
        return out;
    }

    private void putInteger(long high, long low, ByteBuffer out) {
        if (type == Type.INT32) {
            out.putInt((int) low);
        } else if (type == Type.INT64) {
            out.putLong(low);
        } else {
            out.putLong(Long.reverseBytes(high)).putLong(Long.reverseBytes(low));
        }
    }

    private static void putPackedRun(int[] values, int count, int width, ByteBuffer out) {
        putBits(values, count, width, putVarint((Math.ceilDiv(count, 8) << 1) | 1, out));
    }

    /** Lowest bits first, padded to a multiple of eight values. */
    private static void putBits(int[] values, int count, int width, ByteBuffer out) {
        int end = out.position() + Math.ceilDiv(count, 8) * width;
        long bits = 0;
        int filled = 0;
        for (int index = 0; index < count; index++) {
            bits |= (long) values[index] << filled;
            filled += width;
            if (filled >= Integer.SIZE) {
                out.putInt((int) bits);
                bits >>>= Integer.SIZE;
                filled -= Integer.SIZE;
            }
        }
        for (; out.position() < end; bits >>>= Byte.SIZE) {
            out.put((byte) bits);
        }
    }

    private static ByteBuffer putVarint(int value, ByteBuffer out) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        return out.put((byte) rest);
    }

    private static ByteBuffer buffer(long bytes) {
        return ByteBuffer.allocate(Math.toIntExact(bytes)).order(ByteOrder.LITTLE_ENDIAN);
    }

    @SuppressWarnings("ByteBufferBackingArray") // The page was allocated here, on the heap.
    private void addPage(PageHeader header, ByteBuffer page) {
        int size = page.position();
        try {
            byte[] packed = codec == CompressionCodec.UNCOMPRESSED
                    ? page.array()
                    : new byte[Snappy.maxCompressedLength(size) + 128];
            int length = switch (codec) {
                case SNAPPY -> Snappy.compress(page.array(), 0, size, packed, 0);
                case ZSTD -> (int) Zstd.compressByteArray(packed, 0, packed.length, page.array(), 0, size, 1);
                default -> size;
            };
            int before = pages.size();
            Util.writePageHeader(header.setUncompressed_page_size(size).setCompressed_page_size(length), pages);
            plainBytes += pages.size() - before + size;
            pages.write(packed, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the chunk at that offset of the file, and describes it for the footer. */
    ColumnChunk copyTo(OutputStream out, long offset) throws IOException {
        pages.writeTo(out);
        List<Encoding> encodings = dictionaryBytes == 0
                ? List.of(Encoding.RLE, Encoding.PLAIN)
                : List.of(Encoding.RLE, Encoding.PLAIN, Encoding.RLE_DICTIONARY);
        ColumnMetaData metadata = new ColumnMetaData(
                type, encodings, List.of(name), codec, rows, plainBytes, pages.size(), offset + dictionaryBytes);
        return new ColumnChunk(0)
                .setMeta_data(dictionaryBytes == 0 ? metadata : metadata.setDictionary_page_offset(offset));
    }
}
