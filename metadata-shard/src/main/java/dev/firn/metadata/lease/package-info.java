/** Leases, which tell what belongs to a living node, and the table locks and open transactions that hang on them. */
@NullMarked
package dev.firn.metadata.lease;

import org.jspecify.annotations.NullMarked;
