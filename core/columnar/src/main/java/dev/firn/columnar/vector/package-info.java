/** Columns in memory, as operators see them. */
@NullMarked
package dev.firn.columnar.vector;

import org.jspecify.annotations.NullMarked;
