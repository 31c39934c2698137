/** Keeps tables sorted on their clustering keys, by merging sorted runs in the background. */
@NullMarked
package dev.firn.reclusterer;

import org.jspecify.annotations.NullMarked;
