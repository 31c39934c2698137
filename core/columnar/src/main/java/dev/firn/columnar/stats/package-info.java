/** What is known about a column's values without reading them. */
@NullMarked
package dev.firn.columnar.stats;

import org.jspecify.annotations.NullMarked;
