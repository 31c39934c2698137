/** FLATTEN: a row for each element or field of a variant. */
@NullMarked
package dev.firn.engine.flatten;

import org.jspecify.annotations.NullMarked;
