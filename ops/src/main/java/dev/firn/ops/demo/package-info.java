/** The tour that {@code firn demo} gives. */
@NullMarked
package dev.firn.ops.demo;

import org.jspecify.annotations.NullMarked;
