package dev.firn.columnar.variant;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes one variant, and can be reused for the next. Inside an object, add each key as text and then its value; the
 * keys may come in any order.
 */
public class VariantBuilder {
    private static final int FRAME = 4;
    private static final int START = 0;
    private static final int FIRST_ENTRY = 1;
    private static final int DEEPEST_CHILD = 2;
    private static final int FLAGS = 3;

    private final BytesBuilder out = new BytesBuilder();
    private final byte[] digits = new byte[Digits.ROOM + Long.BYTES];
    /** For each open container: where it starts, its first slot in {@code ends}, its deepest child and its flags. */
    private int[] frames = new int[4 * FRAME];

    private int frame = -FRAME;
    /** Where each entry of the open containers ends. */
    private int[] ends = new int[16];

    private int entries;
    private @Nullable FieldSorter sorter;

    public final VariantBuilder clear() {
        out.clear();
        frame = -FRAME;
        entries = 0;
        return this;
    }

    /** The finished value, without copying: valid until {@link #clear}. */
    public final Bytes view() {
        return out.view();
    }

    /** Adds a finished variant. SQL's NULL becomes an array's undefined element. */
    public final VariantBuilder add(@Nullable Bytes variant) {
        Bytes value = variant == null ? Variant.UNDEFINED : variant;
        out.put(value);
        return added(Variant.depth(value), Variant.needsKey(value));
    }

    public final VariantBuilder addBoolean(boolean value) {
        out.put(VariantKind.BOOLEAN.tag).put(value ? 1 : 0);
        return added(0, false);
    }

    public final VariantBuilder addNumber(long unscaled, int scale) {
        int start = Digits.write(unscaled, digits, Digits.ROOM);
        return addExact(unscaled < 0, new Bytes(digits, start, Digits.ROOM - start), scale);
    }

    public final VariantBuilder addNumber(Int128 unscaled, int scale) {
        return unscaled.fitsLong()
                ? addNumber(unscaled.low(), scale)
                : addExact(
                        unscaled.signum() < 0,
                        Bytes.of(unscaled.toBigInteger().abs().toString()),
                        scale);
    }

    /** Adds ASCII digits as an exact number, or as a float when they are too many. */
    final VariantBuilder addExact(boolean negative, Bytes text, int scale) {
        return VariantNumber.writeExact(negative, text, scale, out)
                ? added(0, false)
                : addDouble(Double.parseDouble((negative ? "-" : "") + text + "e" + -scale));
    }

    public final VariantBuilder addDouble(double value) {
        VariantNumber.writeFloat(value, digits, out);
        return added(0, true);
    }

    public final VariantBuilder addText(Bytes text) {
        return addBytes(VariantKind.VARCHAR, text.array(), text.offset(), text.end());
    }

    /** It takes no {@link Bytes}, which a caller would have to allocate wherever this is too large to be inlined. */
    private VariantBuilder addBytes(VariantKind kind, byte[] array, int from, int to) {
        int start = out.size() + 1;
        byte[] target = out.extend(2L + to - from).array();
        target[start - 1] = kind.tag;
        long zeros = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = ByteSearch.word(array, at);
            zeros |= ByteSearch.matches(word, 0);
            ByteSearch.putWord(target, start + at - from, word);
        }
        // The zeros above the last bytes are the end mark.
        long last = ByteSearch.partOfWord(array, at, to - at);
        ByteSearch.putWord(target, start + at - from, last);
        if ((zeros | ByteSearch.matches(last | (-1L << (Byte.SIZE * (to - at))), 0)) != 0) {
            out.truncate(start);
            Variant.escape(array, from, to, out).put(0);
        }
        return added(0, false);
    }

    /** Adds the texts between a separator as an array's elements. The text must hold no zero byte. */
    public final VariantBuilder addSplit(Bytes text, byte separator) {
        byte[] source = text.array();
        int start = text.offset();
        int end = text.end();
        for (int from = start; from <= end; from += Long.SIZE) {
            // A mask of where the parts end spares a wrongly guessed branch for each.
            long stops = ByteSearch.positions(source, from, Math.min(end, from + Long.SIZE), separator);
            stops |= end - from < Long.SIZE ? 1L << (end - from) : 0;
            if (stops == 0) {
                continue;
            }
            int parts = Long.bitCount(stops);
            ends = ends.length >= entries + parts ? ends : Arrays.copyOf(ends, 2 * (entries + parts));
            int at = out.size();
            byte[] target = out.extend((long) from + Long.SIZE - Long.numberOfLeadingZeros(stops) - start + parts)
                    .array();
            for (; stops != 0; stops &= stops - 1) {
                int length = from + Long.numberOfTrailingZeros(stops) - start;
                target[at] = VariantKind.VARCHAR.tag;
                ByteSearch.copyOver(source, start, target, at + 1, length);
                at += length + 2;
                target[at - 1] = 0;
                ends[entries++] = at;
                start += length + 1;
            }
        }
        return this;
    }

    public final VariantBuilder addText(String text) {
        return addText(Bytes.of(text));
    }

    public final VariantBuilder addBinary(Bytes bytes) {
        return addBytes(VariantKind.BINARY, bytes.array(), bytes.offset(), bytes.end());
    }

    /** Adds a date, time or timestamp, as a column of that type holds it. */
    public final VariantBuilder addTemporal(VariantKind kind, Int128 value) {
        out.put(kind.tag);
        if (kind == VariantKind.DATE || kind == VariantKind.TIME) {
            out.putBigEndian(value.low() ^ Long.MIN_VALUE, Long.BYTES);
        } else {
            out.putBigEndian(value.high() ^ Long.MIN_VALUE, Long.BYTES).putBigEndian(value.low(), Long.BYTES);
        }
        return added(0, kind == VariantKind.TIMESTAMP_TZ);
    }

    public final VariantBuilder beginArray() {
        return begin(VariantKind.ARRAY);
    }

    public final VariantBuilder endArray() {
        return end();
    }

    public final VariantBuilder beginObject() {
        return begin(VariantKind.OBJECT);
    }

    /** Ends an object, in which a repeated key is an error. */
    public final VariantBuilder endObject() {
        Bytes repeated = endObjectKeepingLast();
        if (repeated != null) {
            throw ErrorCode.DUPLICATE_KEY.error("Duplicate field key '" + repeated + "'");
        }
        return this;
    }

    /** Ends an object, keeping the last value of each key. Gives a key that was repeated, if any was. */
    public final @Nullable Bytes endObjectKeepingLast() {
        Bytes repeated = null;
        if (!keysAscend()) {
            if (sorter == null) {
                sorter = new FieldSorter();
            }
            int first = frames[frame + FIRST_ENTRY];
            int fields = sorter.sort(out.view(), frames[frame + START] + 1, ends, first, entries);
            out.truncate(frames[frame + START] + 1);
            entries = first;
            frames[frame + DEEPEST_CHILD] = 0;
            frames[frame + FLAGS] = 0;
            for (int field = 0; field < fields; field++) {
                add(sorter.key(field)).add(sorter.value(field));
            }
            repeated = sorter.repeatedKey();
        }
        end();
        return repeated;
    }

    private boolean keysAscend() {
        Bytes written = out.view();
        int previousStart = frames[frame + START] + 1;
        for (int key = frames[frame + FIRST_ENTRY] + 2; key < entries; key += 2) {
            if (Bytes.compare(written.slice(previousStart, ends[key - 2]), written.slice(ends[key - 1], ends[key]))
                    >= 0) {
                return false;
            }
            previousStart = ends[key - 1];
        }
        return true;
    }

    private VariantBuilder begin(VariantKind kind) {
        frame += FRAME;
        checkDepth(frame / FRAME + 1);
        if (frame == frames.length) {
            frames = Arrays.copyOf(frames, 2 * frames.length);
        }
        frames[frame + START] = out.size();
        frames[frame + FIRST_ENTRY] = entries;
        frames[frame + DEEPEST_CHILD] = 0;
        frames[frame + FLAGS] = 0;
        out.put(kind.tag);
        return this;
    }

    private VariantBuilder end() {
        int start = frames[frame + START];
        int first = frames[frame + FIRST_ENTRY];
        int depth = frames[frame + DEEPEST_CHILD] + 1;
        int flags = frames[frame + FLAGS];
        checkDepth(depth);
        int length = out.size() - start;
        int width = length < 1 << 8 ? 1 : length < 1 << 16 ? 2 : 4;
        out.put(0);
        if (width == 1) {
            Bytes index = out.extend(entries - first);
            for (int entry = 0; entry < index.length(); entry++) {
                index.array()[index.offset() + entry] = (byte) (ends[first + entry] - start);
            }
        } else {
            for (int entry = first; entry < entries; entry++) {
                out.putBigEndian(ends[entry] - start, width);
            }
        }
        out.putBigEndian(entries - first, width).put(width | flags).put(depth);
        entries = first;
        frame -= FRAME;
        return added(depth, flags != 0);
    }

    private VariantBuilder added(int depth, boolean needsKey) {
        if (frame >= 0) {
            if (entries == ends.length) {
                ends = Arrays.copyOf(ends, 2 * entries);
            }
            ends[entries++] = out.size();
            frames[frame + FLAGS] |= needsKey ? Variant.NEEDS_KEY : 0;
            frames[frame + DEEPEST_CHILD] = Math.max(frames[frame + DEEPEST_CHILD], depth);
        }
        return this;
    }

    private static void checkDepth(int depth) {
        if (depth > Variant.MAX_DEPTH) {
            throw ErrorCode.BAD_JSON.error(
                    "Arrays and objects are nested deeper than the limit of " + Variant.MAX_DEPTH + " levels.");
        }
    }
}
