package dev.firn.engine.join;

import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.NumberedSource;

/** The build rows that a join gives by whether they matched, once all probing has ended. */
final class BuildRows extends NumberedSource {
    private static final int MORSEL_ROWS = 64 * Batch.MAX_ROWS;

    private final JoinShape shape;
    private final JoinTable table;

    BuildRows(JoinShape shape, JoinTable table) {
        super(Math.ceilDiv(table.rows.size(), MORSEL_ROWS));
        this.shape = shape;
        this.table = table;
    }

    @Override
    protected MorselReader openReader() {
        return (morsel, out) -> Probe.emitBuildRows(
                shape, table, morsel * MORSEL_ROWS, Math.min(table.rows.size(), (morsel + 1) * MORSEL_ROWS), out);
    }
}
