/** The generated data sets, and loading them. */
@NullMarked
package dev.firn.ops.data;

import org.jspecify.annotations.NullMarked;
