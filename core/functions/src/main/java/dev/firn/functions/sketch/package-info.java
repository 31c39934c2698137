/** Approximate aggregates and bitmaps, whose states can be stored and combined later. */
@NullMarked
package dev.firn.functions.sketch;

import org.jspecify.annotations.NullMarked;
