package dev.firn.columnar.encoding;

import dev.firn.columnar.vector.BytesVector;
import org.jspecify.annotations.Nullable;

/**
 * One dictionary for a column's few values in all the partitions that a scan reads. With it, codes survive sorts, joins
 * and groupings, which would have to spell the values out whenever the dictionary changed. Any thread may call it.
 */
public final class CommonDictionary {
    public static final int MAX_ENTRIES = 1024;

    private final TextDictionary all = new TextDictionary();
    private BytesVector entries = all.entries();

    /** {@code codes} holds the common code of each of a partition's own, or is null where they are the same. */
    public record Recoding(BytesVector dictionary, int @Nullable [] codes) {
        public int of(int ownCode) {
            return codes == null ? ownCode : codes[ownCode];
        }
    }

    /** All that it has taken in so far. */
    public synchronized BytesVector entries() {
        return all.entries();
    }

    /** Leaves a dictionary as it is that might not fit. */
    public synchronized Recoding recode(BytesVector own) {
        if (own.size() > MAX_ENTRIES || all.isFull()) {
            return new Recoding(own, null);
        }
        int[] codes = new int[own.size()];
        boolean same = true;
        for (int entry = 0; entry < codes.length; entry++) {
            if (all.size() > MAX_ENTRIES) {
                return new Recoding(own, null);
            }
            codes[entry] = all.codeOf(own, entry);
            same &= codes[entry] == entry;
        }
        entries = entries.size() == all.size() ? entries : all.entries();
        return new Recoding(entries, same ? null : codes);
    }
}
