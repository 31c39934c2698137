/** Functions that make up data: random values, distributions and sequences. */
@NullMarked
package dev.firn.functions.generation;

import org.jspecify.annotations.NullMarked;
