/** Parquet, read and written. */
@NullMarked
package dev.firn.engine.format.parquet;

import org.jspecify.annotations.NullMarked;
