/** The versions of the catalog and of each table's partitions, and which of them can still be read. */
@NullMarked
package dev.firn.metadata.version;

import org.jspecify.annotations.NullMarked;
