/** Reads partitions: skips blocks by their bounds, filters narrow values, and widens only the rows that are left. */
@NullMarked
package dev.firn.engine.scan;

import org.jspecify.annotations.NullMarked;
