/** {@code firn loadtest}: many sessions at a fixed rate, with every answer checked. */
@NullMarked
package dev.firn.ops.loadtest;

import org.jspecify.annotations.NullMarked;
