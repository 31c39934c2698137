package dev.firn.columnar.partition;

import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.value.ByteReader;
import dev.firn.columnar.value.ByteWriter;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All the files of one state of a partition. Every version of a partition has the same base.
 *
 * @param rows the rows of the base, deleted ones included
 * @param mask which rows are deleted; null when none is
 * @param replacements values to read in place of the base's: for a field, at most one whole column and one patch over it
 */
public record PartitionVersion(
        StoredFile base, int rows, @Nullable StoredFile mask, int deletedRows, List<Replacement> replacements) {

    /** The field under which a scan gives row ids: the place of the partition in its list, times 2^32, plus the row. */
    public static final int ROW_ID_FIELD = -1;

    /** The same, for a scan that only fetches rows which another scan of that list has named. */
    public static final int FETCHED_ROW_ID_FIELD = -2;

    /** A file of one column: with a value for each row of the base, or else a {@link PatchFile}. */
    public record Replacement(int field, StoredFile file, boolean isPatch) {}

    public PartitionVersion {
        replacements = replacements.size() < 2
                ? replacements
                : replacements.stream()
                        .sorted(Comparator.comparing(Replacement::isPatch).thenComparingInt(Replacement::field))
                        .toList();
    }

    public static PartitionVersion of(StoredFile base, int rows) {
        return new PartitionVersion(base, rows, null, 0, List.of());
    }

    public int liveRows() {
        return rows - deletedRows;
    }

    public List<StoredFile> files() {
        List<StoredFile> files = new ArrayList<>(List.of(base));
        if (mask != null) {
            files.add(mask);
        }
        replacements.forEach(replacement -> files.add(replacement.file()));
        return files;
    }

    public long bytes() {
        return files().stream().mapToLong(StoredFile::bytes).sum();
    }

    /** The file with all of that column, but for what a patch changes. */
    public StoredFile fileOf(int field) {
        return Objects.requireNonNullElse(find(field, false), base);
    }

    public @Nullable StoredFile patchOf(int field) {
        return find(field, true);
    }

    private @Nullable StoredFile find(int field, boolean isPatch) {
        for (Replacement replacement : replacements) {
            if (replacement.field() == field && replacement.isPatch() == isPatch) {
                return replacement.file();
            }
        }
        return null;
    }

    /** A new patch supersedes the column's last, and a whole column supersedes both kinds. */
    public PartitionVersion with(Replacement newer) {
        List<Replacement> kept = new ArrayList<>(replacements);
        kept.removeIf(older -> older.field() == newer.field() && (older.isPatch() || !newer.isPatch()));
        kept.add(newer);
        return new PartitionVersion(base, rows, mask, deletedRows, List.copyOf(kept));
    }

    /** One column's statistics in this version, from those of its files. */
    public ColumnStats stats(int field, @Nullable Value absentValue, Function<String, FileStats> statsByKey) {
        ColumnStats stored = statsByKey.apply(fileOf(field).key()).column(field);
        ColumnStats stats = stored == null ? ColumnStats.constant(field, absentValue, rows) : stored;
        StoredFile patch = patchOf(field);
        if (patch != null) {
            return stats.patchedBy(
                    Objects.requireNonNull(statsByKey.apply(patch.key()).column(field)));
        }
        return mask == null ? stats : stats.inexact();
    }

    public byte[] toBytes() {
        ByteWriter out = new ByteWriter();
        write(out, base);
        out.writeUnsigned(rows);
        out.writeUnsigned(deletedRows);
        if (mask != null) {
            write(out, mask);
        }
        out.writeUnsigned(replacements.stream().filter(each -> !each.isPatch()).count());
        for (Replacement replacement : replacements) {
            out.writeUnsigned(replacement.field());
            write(out, replacement.file());
        }
        return out.toArray();
    }

    public static PartitionVersion fromBytes(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        StoredFile base = readFile(in);
        int rows = in.readCount();
        int deletedRows = in.readCount();
        StoredFile mask = deletedRows == 0 ? null : readFile(in);
        int wholeColumns = in.readCount();
        List<Replacement> replacements = new ArrayList<>();
        while (in.hasMore()) {
            replacements.add(new Replacement(in.readCount(), readFile(in), replacements.size() >= wholeColumns));
        }
        return new PartitionVersion(base, rows, mask, deletedRows, List.copyOf(replacements));
    }

    private static void write(ByteWriter out, StoredFile file) {
        out.writeBytes(Bytes.of(file.key()));
        out.writeUnsigned(file.bytes());
    }

    private static StoredFile readFile(ByteReader in) {
        return new StoredFile(in.readBytes().toString(), in.readUnsigned());
    }
}
