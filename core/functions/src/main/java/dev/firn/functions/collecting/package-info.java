/** Aggregates that keep values of any type: lists, arrays, objects, modes and the rows at extremes. */
@NullMarked
package dev.firn.functions.collecting;

import org.jspecify.annotations.NullMarked;
