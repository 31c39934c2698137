/** A table's clustering key, and the stretch of it that a partition covers. */
@NullMarked
package dev.firn.reclusterer.key;

import org.jspecify.annotations.NullMarked;
