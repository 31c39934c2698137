/** How well a table's partitions are sorted on some key. */
@NullMarked
package dev.firn.services.clustering;

import org.jspecify.annotations.NullMarked;
