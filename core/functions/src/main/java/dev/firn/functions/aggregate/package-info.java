/** Aggregate functions. */
@NullMarked
package dev.firn.functions.aggregate;

import org.jspecify.annotations.NullMarked;
