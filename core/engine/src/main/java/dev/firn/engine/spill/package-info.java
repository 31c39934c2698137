/** Batches put aside on local disk. */
@NullMarked
package dev.firn.engine.spill;

import org.jspecify.annotations.NullMarked;
