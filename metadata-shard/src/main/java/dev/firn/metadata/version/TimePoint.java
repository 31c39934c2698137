package dev.firn.metadata.version;

import java.time.Instant;

/** The point that an AT or BEFORE clause names. */
public sealed interface TimePoint {
    /** A time in whole milliseconds stands for all of that millisecond, since that is how times are shown. */
    record Time(Instant time, boolean before) implements TimePoint {}

    /** A statement within a transaction stands for the transaction's commit. */
    record Statement(String id, boolean before) implements TimePoint {}
}
