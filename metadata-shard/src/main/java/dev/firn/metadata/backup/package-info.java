/** Checks and copies both stores from outside the nodes, which may be running. */
@NullMarked
package dev.firn.metadata.backup;

import org.jspecify.annotations.NullMarked;
