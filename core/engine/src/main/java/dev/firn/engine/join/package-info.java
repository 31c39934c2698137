/** Joins: a table is built from the right input, and the left is streamed past it. */
@NullMarked
package dev.firn.engine.join;

import org.jspecify.annotations.NullMarked;
