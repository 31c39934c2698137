/** Writes rows to files, whatever their format. */
@NullMarked
package dev.firn.engine.unload;

import org.jspecify.annotations.NullMarked;
