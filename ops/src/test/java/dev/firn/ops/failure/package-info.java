/** Real processes under load, while they are killed, paused and cut off. */
@NullMarked
package dev.firn.ops.failure;

import org.jspecify.annotations.NullMarked;
