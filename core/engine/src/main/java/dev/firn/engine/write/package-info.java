/** Turns rows into new partitions, and changes to rows into new versions of partitions. */
@NullMarked
package dev.firn.engine.write;

import org.jspecify.annotations.NullMarked;
