/** Operators that depend on the order of rows: sort, top-n and limit. */
@NullMarked
package dev.firn.engine.sort;

import org.jspecify.annotations.NullMarked;
