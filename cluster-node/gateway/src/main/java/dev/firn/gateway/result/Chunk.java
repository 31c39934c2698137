package dev.firn.gateway.result;

import dev.firn.services.api.ResultRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A range of a result's pages that travels as one piece.
 *
 * @param bytes roughly
 */
public record Chunk(int fromPage, int toPage, long rows, long bytes) {
    private static final long INLINE_BYTES = 256 << 10;
    private static final long MAX_BYTES = 4 << 20;

    /**
     * The first chunk goes in the reply itself, and may be empty. The others double in size, so that the first rows
     * arrive soon and the rest in few requests.
     */
    public static List<Chunk> cut(ResultRows result) {
        List<Chunk> chunks = new ArrayList<>();
        long limit = INLINE_BYTES;
        Chunk open = new Chunk(0, 0, 0, 0);
        for (int page = 0; page < result.pageCount(); page++) {
            long pageBytes = result.pageBytes(page);
            if (open.bytes + pageBytes > limit) {
                chunks.add(open);
                open = new Chunk(page, page, 0, 0);
                limit = Math.min(2 * limit, MAX_BYTES);
            }
            open = new Chunk(open.fromPage, page + 1, open.rows + result.pageRows(page), open.bytes + pageBytes);
        }
        chunks.add(open);
        return chunks;
    }

    /** Whether these pages exist and are no more than {@link #cut} would put together. */
    public static boolean isWithinLimit(ResultRows result, int fromPage, int toPage) {
        if (fromPage >= toPage || toPage > result.pageCount()) {
            return false;
        }
        return toPage - fromPage == 1
                || IntStream.range(fromPage, toPage)
                                .mapToLong(result::pageBytes)
                                .sum()
                        <= MAX_BYTES;
    }
}
