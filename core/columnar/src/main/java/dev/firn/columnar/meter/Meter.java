package dev.firn.columnar.meter;

import java.util.concurrent.atomic.LongAdder;

/**
 * A figure that any module can move, at the cost of one uncontended addition. The node publishes each as {@code
 * firn_<name>}: one whose name ends in TOTAL as a counter, which only grows, and any other as a gauge.
 */
public enum Meter {
    COMMITS_TOTAL("Commits made by this node"),
    COMMIT_CONFLICTS_TOTAL("Commits refused because another came first"),
    OBJECT_STORE_REQUESTS_TOTAL("Requests to the object store"),
    OBJECT_STORE_FAILURES_TOTAL("Requests to the object store that failed, after any retries"),
    OBJECT_STORE_READ_BYTES_TOTAL("Bytes read from the object store"),
    OBJECT_STORE_WRITTEN_BYTES_TOTAL("Bytes written to the object store"),
    TABLE_REQUESTS_PENDING("Messages that this node has sent to table actors' mailboxes and that await an answer"),
    STATEMENTS_QUEUED("Statements waiting for a place in a warehouse"),
    QUEUE_WAIT_MILLISECONDS_TOTAL("Time that statements spent waiting for a place in a warehouse"),
    RESULT_CACHE_HITS_TOTAL("Queries answered from the result cache"),
    RESULT_CACHE_MISSES_TOTAL("Queries that looked in the result cache and had to run"),
    WAREHOUSE_CACHE_BYTES("Bytes in this node's warehouse caches"),
    EXCHANGE_SENT_BYTES_TOTAL("Bytes of batches sent to other nodes"),
    EXCHANGE_RECEIVED_BYTES_TOTAL("Bytes of batches received from other nodes"),
    COMPACTION_BACKLOG_TABLES("Tables that this node has yet to compact"),
    COMPACTION_WRITTEN_BYTES_TOTAL("Bytes written by compaction"),
    RECLUSTERING_BACKLOG_TABLES("Tables that this node has yet to recluster"),
    RECLUSTERING_WRITTEN_BYTES_TOTAL("Bytes written by reclustering"),
    PURGED_FILES_TOTAL("Files purged from the object store");

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // Being shared and changing is what a meter is for.
    private final LongAdder value = new LongAdder();

    Meter(String description) {
        this.description = description;
    }

    /** A gauge goes down by a negative amount. */
    public void add(long amount) {
        value.add(amount);
    }

    public long value() {
        return value.sum();
    }

    public String description() {
        return description;
    }
}
