/** Table actors: each holds one table's partition index and queues its writers. They are caches; the store decides. */
@NullMarked
package dev.firn.metadata.table;

import org.jspecify.annotations.NullMarked;
