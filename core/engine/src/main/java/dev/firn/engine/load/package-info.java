/** Reads the files that COPY INTO loads. */
@NullMarked
package dev.firn.engine.load;

import org.jspecify.annotations.NullMarked;
