/** Deletes what nothing can need any more: expired references, their files, orphans, and old records. */
@NullMarked
package dev.firn.metadata.purge;

import org.jspecify.annotations.NullMarked;
