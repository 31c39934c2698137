/** Spreads an optimised plan over several nodes, by adding exchanges. */
@NullMarked
package dev.firn.sql.rewrite.distribute;

import org.jspecify.annotations.NullMarked;
