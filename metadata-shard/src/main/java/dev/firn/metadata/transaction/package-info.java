/** What a statement works with: a snapshot to read, and a transaction that gathers its writes and holds its locks. */
@NullMarked
package dev.firn.metadata.transaction;

import org.jspecify.annotations.NullMarked;
