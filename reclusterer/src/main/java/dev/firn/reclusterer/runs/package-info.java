/** A table seen as sorted runs, and which of them to merge. */
@NullMarked
package dev.firn.reclusterer.runs;

import org.jspecify.annotations.NullMarked;
