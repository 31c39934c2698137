/** Which partitions to merge because they are small, and which to fold because they are worn. */
@NullMarked
package dev.firn.compactor.compaction;

import org.jspecify.annotations.NullMarked;
