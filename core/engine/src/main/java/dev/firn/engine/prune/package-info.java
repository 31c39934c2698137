/** Finds the partitions that a filter can match, from their statistics alone. */
@NullMarked
package dev.firn.engine.prune;

import org.jspecify.annotations.NullMarked;
