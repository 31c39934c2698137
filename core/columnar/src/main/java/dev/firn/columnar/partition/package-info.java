/** The micro-partition file, and the versions of a partition that masks and replacement columns make. */
@NullMarked
package dev.firn.columnar.partition;

import org.jspecify.annotations.NullMarked;
