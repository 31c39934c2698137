/** Single values: literals, statistics, and the arguments of functions. */
@NullMarked
package dev.firn.columnar.value;

import org.jspecify.annotations.NullMarked;
