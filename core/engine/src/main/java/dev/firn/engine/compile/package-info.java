/** Evaluates expressions over batches, in loops generated for the shapes and ranges that the batches turn out to have. */
@NullMarked
package dev.firn.engine.compile;

import org.jspecify.annotations.NullMarked;
