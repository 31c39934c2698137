package dev.firn.engine.share;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Runs a query's shared and recursive results, and lets their scans find them. */
public final class SharedResults {
    private static final int MAX_ROUNDS = 100_000;

    private final QueryContext context;
    private final Map<Integer, StoredRows> byId = new ConcurrentHashMap<>();

    public SharedResults(QueryContext context) {
        this.context = context;
    }

    public Source with(int id, Source definition, Supplier<Source> body) {
        StoredRows rows = StoredRows.of(context, definition);
        byId.put(id, rows);
        return Sources.closing(body.get(), rows::close);
    }

    public Source scan(int id) {
        return Objects.requireNonNull(byId.get(id)).read();
    }

    /** {@code step} is opened anew for each round. */
    public Source recursive(int id, Source anchor, Supplier<Source> step) {
        List<StoredRows> rounds = new ArrayList<>();
        StoredRows last = StoredRows.of(context, anchor);
        while (!last.isEmpty()) {
            if (rounds.size() > MAX_ROUNDS) {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                        "A recursive CTE still gave rows after %d rounds. Check that its condition ends it."
                                .formatted(MAX_ROUNDS));
            }
            rounds.add(last);
            byId.put(id, last);
            last = StoredRows.of(context, step.get());
        }
        return StoredRows.concat(rounds);
    }
}
